import { type Lockfile, loadPyodide } from "pyodide";
import type { PyCallable, PyProxy } from "pyodide/ffi";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { ZSTDDecoder } from "zstddec";
import { fromBase64 } from "./base64";
import type { Bytes, CallMessage, PartName } from "./messages";
import { unpack } from "./packs";

type Progress = (stage: string, fraction: number) => void;

export interface Python {
  answer(call: CallMessage, progress: Progress): [string, Bytes | null];
  install(part: Bytes): void;
}

const SITE_PACKAGES = `/lib/python${info.python.split(".", 2).join(".")}/site-packages`;

const ENTRY = `
import gc

# What the imports make lives for ever, so no collection need look at it.
gc.disable()
import numpy
from priorwise.bridge import parts
gc.freeze()
gc.enable()

def answer(name, payload, progress, attachment):
    data = None if attachment is None else attachment.to_bytes()
    return parts.answer(name, payload, data, lambda stage, fraction: progress(stage, float(fraction)))

answer`;

/** Starts Python from the parts that the page hands over. Each is used as soon as it arrives. */
export async function startPython(part: (name: PartName) => Promise<Bytes>): Promise<Python> {
  // The page's policy lets the worker fetch nothing, so what these libraries fetch is served from memory.
  const zstd = new ZSTDDecoder();
  self.fetch = async (address) => new Response(fromBase64(String(address).split(",")[1]));
  await zstd.init();
  const expand = (bytes: Bytes) => zstd.decode(bytes) as Bytes;
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(expand(await part("interpreter")), { headers: { "Content-Type": "application/wasm" } })
      : new Response(expand(await part("stdlib")));
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "memory://runtime/",
    lockFileContents: { info, packages: {} } as Lockfile,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  const install = (bytes: Bytes) => unpack(pyodide.FS, SITE_PACKAGES, expand(bytes));
  for (const name of ["numpy", "package"]) install(await part(name));
  const answer: PyCallable = pyodide.runPython(ENTRY);

  return {
    install,
    answer({ name, payload, attachment }, progress) {
      const reply: PyProxy = answer(name, JSON.stringify(payload), progress, attachment ?? undefined);
      const [json, bytes] = reply.toJs() as [string, Bytes | undefined];
      reply.destroy();
      return [json, bytes ?? null];
    },
  };
}
