/** One worker's life, from its download to its end. */

import { canFetch, fractionLoaded, inflatedPart, loadPart } from "./parts";
import { bytesOf } from "./pieces";
import type { FromWorker, PartName, ToWorker } from "./worker/messages";

/** In the order in which the worker needs them. */
const START_UP_PARTS = ["worker", "interpreter", "stdlib", "numpy", "package"];
/** A failure to instantiate WebAssembly raises nothing, so only the clock can tell. */
const START_UP_LIMIT_MS = 90_000;
const PULSE_MS = 500;
const MISSED_PULSE_LIMIT = 10;

export type Ending = "download" | "start-up" | "crash";

export interface Call {
  name: string;
  payload: unknown;
  attachment: Blob | undefined;
}

export interface SessionEvents {
  onDownload(fraction: number): void;
  onMessage(message: Exclude<FromWorker, { type: "fatal" | "need" }>): void;
  onEnd(ending: Ending, detail: string): void;
}

export class Session {
  isReady = false;
  private isOver = false;
  private worker: Worker | undefined;
  private readonly pulse = new MessageChannel();
  /** Never counts up until a first echo shows that this browser gives one. */
  private missedPulses = Number.NEGATIVE_INFINITY;
  private startUpTimer: number | undefined;
  private pulseTimer: number | undefined;

  constructor(private readonly events: SessionEvents) {
    this.pulse.port1.onmessage = () => {
      this.missedPulses = 0;
    };
    this.pulse.port1.postMessage(0);
    void this.start();
  }

  /** Rejects if the attachment cannot be read. Its bytes are handed over, since a copy would stall the page. */
  async call({ name, payload, attachment: blob }: Call): Promise<void> {
    const attachment = blob ? await bytesOf(blob) : null;
    this.send({ type: "call", name, payload, attachment }, attachment ? [attachment.buffer] : []);
  }

  stop(): void {
    this.isOver = true;
    this.worker?.terminate();
    this.pulse.port1.close();
    clearTimeout(this.startUpTimer);
    clearInterval(this.pulseTimer);
  }

  private async start(): Promise<void> {
    const report = () => this.events.onDownload(fractionLoaded(START_UP_PARTS));
    const downloads = Promise.all(START_UP_PARTS.map((name) => loadPart(name, report))).then(
      () => this.limitStartUp(),
      (error) => this.end("download", error),
    );
    try {
      const address = await workerAddress();
      if (this.isOver) return;
      this.worker = new Worker(address, { type: "module" });
      this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
      this.worker.onerror = (event) => this.fail(event.message);
      this.send({ type: "pulse", port: this.pulse.port2 }, [this.pulse.port2]);
      for (const name of START_UP_PARTS.slice(1)) await this.handOver(name);
    } catch (error) {
      await downloads;
      this.fail(error);
    }
  }

  private async handOver(name: PartName): Promise<void> {
    const bytes = (await loadPart(name)).slice();
    this.send({ type: "part", name, bytes }, [bytes.buffer]);
  }

  private limitStartUp(): void {
    if (!this.isOver) this.startUpTimer = setTimeout(() => this.fail("timed out"), START_UP_LIMIT_MS);
  }

  private receive(message: FromWorker): void {
    if (this.isOver) return;
    if (message.type === "ready") {
      this.isReady = true;
      clearTimeout(this.startUpTimer);
      this.watchPulse();
    }
    if (message.type === "fatal") this.fail(message.detail);
    else if (message.type === "need") {
      this.handOver(message.name).catch(() => this.send({ type: "part", name: message.name, bytes: null }));
    } else this.events.onMessage(message);
  }

  /** A browser that kills a worker says nothing. Counting beats, not time, lets a sleeping laptop pass. */
  private watchPulse(): void {
    this.pulseTimer = setInterval(() => {
      if (++this.missedPulses > MISSED_PULSE_LIMIT) this.fail("the worker stopped answering");
      else this.pulse.port1.postMessage(0);
    }, PULSE_MS);
  }

  private send(message: ToWorker, transfer: Transferable[] = []): void {
    this.worker?.postMessage(message, transfer);
  }

  private fail(cause: unknown): void {
    this.end(this.isReady ? "crash" : "start-up", cause);
  }

  private end(ending: Ending, cause: unknown): void {
    if (this.isOver) return;
    this.stop();
    this.events.onEnd(ending, String(cause));
  }
}

let blobAddress: string | undefined;

/** A worker from either kind of address obeys the page's content security policy. One from a file would not. */
async function workerAddress(): Promise<string> {
  if (blobAddress) return blobAddress;
  const script = await inflatedPart("worker");
  if (canFetch) {
    blobAddress = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    return blobAddress;
  }
  // Slower, but in a page with no origin Chromium starts no other kind. Escaping little keeps it short.
  return `data:text/javascript,${new TextDecoder().decode(script).replace(/[%#?\t\n\r]/g, encodeURIComponent)}`;
}
