import { useEffect, useRef, useState } from "preact/hooks";
import { type Desk, hasOwnData, type Work, workOf } from "../compare/desk";
import { changeBetween } from "../compare/draft";
import type { Draft, HeldFile } from "../compare/protocol";
import { call } from "../runtime/client";
import { detach, hold } from "../runtime/heldFiles";
import { problemOf } from "../runtime/hooks";
import { dropParams, useRoute } from "../shell/route";
import { Callout } from "../ui/Callout";
import { Dialog } from "../ui/Dialog";
import { FilePicker } from "../ui/FilePicker";
import { LINK_PARAMETER } from "./ShareDialog";
import "./takeaway.css";

interface OpenSavedProps {
  /** What opening would replace. */
  work: Work;
  /** A file that arrived by another door. */
  handed: File | null;
  onOpen: (desk: Desk, notice: string) => void;
}

type Offered = Work & { notice: string };

/** Opens a chosen file, or the link in the address. It asks before replacing work of the user's own. */
export function OpenSaved({ work, handed, onOpen }: OpenSavedProps) {
  const input = useRef<HTMLInputElement>(null);
  const [isReading, setReading] = useState(false);
  const [refusal, setRefusal] = useState("");
  const [offered, setOffered] = useState<Offered | null>(null);
  const latestRequest = useRef<HeldFile | null>(null);
  const lastOpened = useRef<Draft | null>(null);
  const { path, params } = useRoute();
  const link = path === "/compare" ? params.get(LINK_PARAMETER) : null;

  async function read(request: HeldFile) {
    latestRequest.current = request;
    setReading(true);
    setRefusal("");
    setOffered(null);
    const outcome = await call("exports.open", request).catch(problemOf);
    if ("draft" in outcome) await detach(request.id);
    if (latestRequest.current !== request) return;
    setReading(false);
    if ("draft" in outcome)
      setOffered({
        ...workOf(outcome.draft, outcome.source),
        notice: `Opened ${request.link ? "the shared analysis" : request.name}.`,
      });
    else setRefusal(outcome.message);
  }

  function settle(replacement: Offered | null) {
    setOffered(null);
    // Left in the address, the link would show the data to the next user, and undo later edits on a reload.
    if (link !== null) dropParams(params);
    if (!replacement) return;
    lastOpened.current = replacement.draft;
    const { notice, ...opened } = replacement;
    onOpen([opened], notice);
  }

  function choose(file: File) {
    void read({ id: hold(file), kind: "saved", name: file.name, size: file.size });
  }

  useEffect(() => {
    if (handed) choose(handed);
  }, [handed]);

  useEffect(() => {
    if (link !== null) void read({ id: "", kind: "saved", name: "Shared analysis", size: 0, link });
  }, [link]);

  // Judged once the analysis has been read, since the user may have typed in the meantime.
  const isAtRisk =
    offered !== null &&
    hasOwnData(work) &&
    ![lastOpened.current, offered.draft].some((kept) => kept && changeBetween(kept, work.draft) === "none");
  useEffect(() => {
    if (offered && !isAtRisk) settle(offered);
  }, [offered, isAtRisk]);

  return (
    <div class="open-saved no-print">
      <button type="button" class="button small" aria-busy={isReading} onClick={() => input.current?.click()}>
        {isReading ? "Opening the analysis…" : "Open a saved analysis"}
      </button>
      <FilePicker input={input} name="saved-analysis" accept=".json,application/json" onFile={choose} />
      {refusal && (
        <Dialog
          title="Could not open the analysis"
          onClose={() => {
            setRefusal("");
            settle(null);
          }}
        >
          <Callout tone="error">
            <p>{refusal}</p>
          </Callout>
          <p>Nothing on this page was changed.</p>
        </Dialog>
      )}
      {isAtRisk && (
        <Dialog
          title="Replace your work?"
          onClose={() => settle(null)}
          actions={
            <>
              <button type="button" class="button primary" onClick={() => settle(offered)}>
                Open the analysis
              </button>
              <button type="button" class="button" onClick={() => settle(null)}>
                Keep my work
              </button>
            </>
          }
        >
          <p>
            This analysis would take the place of the data and answers now on the page. <strong>Undo</strong>{" "}
            brings them back, until you close the tab.
          </p>
        </Dialog>
      )}
    </div>
  );
}
