import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Draft, HeldFile } from "../compare/protocol";
import { useSettled } from "../compare/timing";
import { call } from "../runtime/client";
import { detach, hold, release } from "../runtime/heldFiles";
import { problemOf, useRuntime } from "../runtime/hooks";
import type { Problem } from "../runtime/protocol";
import { announce } from "../ui/announce";
import { ProblemNote } from "../ui/Field";
import { FilePicker } from "../ui/FilePicker";
import { PasteDialog } from "./PasteDialog";
import { useFileDrop } from "./useFileDrop";
import "./import.css";

export interface Imported {
  file: HeldFile;
  columns: string[];
}

interface ImportDataProps {
  draft: Draft;
  onImport(imported: Imported): void;
  /** For a saved analysis, which people drop or pick here too. It must not change. */
  onSaved(file: File): void;
}

const PROGRESS_AFTER_MS = 200;
const SAVED_FORMAT = '"priorwise-analysis"';

/** The reader loads while the user finds or drags the file. A failure comes again, and is shown, on reading. */
function prepare(): void {
  call("tables.prepare", null).catch(() => {});
}

/** The ways to bring in a table. Nothing reaches `onImport` unless it holds one. */
export function ImportData({ draft, onImport, onSaved }: ImportDataProps) {
  const [isPasting, setPasting] = useState(false);
  const [typed, setTyped] = useState("");
  const [progress, setProgress] = useState<number | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);
  const zone = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const reading = useRef<AbortController | null>(null);
  const latestOnImport = useRef(onImport);
  latestOnImport.current = onImport;
  const isSlow = useSettled(progress !== null, PROGRESS_AFTER_MS);
  const runtime = useRuntime();

  // A refusal says that nothing has been changed.
  useEffect(() => setProblem(null), [draft]);

  async function read(content: Blob, kind: HeldFile["kind"], name: string) {
    reading.current?.abort();
    reading.current = new AbortController();
    const { signal } = reading.current;
    const file: HeldFile = { id: hold(content), kind, name, size: content.size };
    setPasting(false);
    setProblem(null);
    setProgress(0);
    try {
      const columns = await call("tables.open", file, { signal, onProgress: (_, done) => setProgress(done) });
      await detach(file.id);
      signal.throwIfAborted();
      latestOnImport.current({ file, columns });
      announce(`Imported ${name}.`);
    } catch (error) {
      release(file.id);
      if (signal.aborted) return;
      const found = problemOf(error);
      setProblem({ ...found, message: `${name}: ${found.message} Nothing has been changed.` });
    }
    setProgress(null);
  }

  function cancel() {
    reading.current?.abort();
    setProgress(null);
  }

  const openFile = useCallback(async (file: File) => {
    // One that cannot be read, such as a folder, is explained by `read`.
    const opening = file.name.endsWith(".json") ? await file.slice(0, 200).text().catch(String) : "";
    if (opening.includes(SAVED_FORMAT)) onSaved(file);
    else await read(file, "file", file.name);
  }, []);
  const isDragging = useFileDrop(zone, openFile);

  useEffect(() => {
    if (isDragging) prepare();
  }, [isDragging]);

  const preparing = (action: () => void) => () => {
    prepare();
    action();
  };

  return (
    <div class="stack tight no-print">
      <div
        ref={zone}
        class={isDragging ? "import-zone dragging" : "import-zone"}
        aria-busy={progress !== null}
      >
        <button type="button" class="button small" onClick={preparing(() => picker.current?.click())}>
          Import a file
        </button>
        <button type="button" class="button small" onClick={preparing(() => setPasting(true))}>
          Paste a table
        </button>
        <p class="hint">{isDragging ? "Drop it anywhere." : "CSV, Excel, OpenDocument or SPSS"}</p>
        {progress !== null && isSlow && (
          <div class="import-progress">
            <p class="hint" role="status">
              {runtime.status === "ready" ? "Reading it on your device…" : runtime.message}
            </p>
            <progress aria-label="Reading the data" value={progress} />
            <button type="button" class="button quiet small" onClick={cancel}>
              Cancel the import
            </button>
          </div>
        )}
        <FilePicker input={picker} label="Data file" onFile={openFile} />
      </div>
      <ProblemNote problem={problem} />
      {isPasting && (
        <PasteDialog
          text={typed}
          onInput={setTyped}
          onRead={(text) => void read(new Blob([text]), "pasted", "Pasted cells")}
          onClose={() => setPasting(false)}
        />
      )}
    </div>
  );
}
