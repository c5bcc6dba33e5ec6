import { useMemo, useState } from "preact/hooks";
import type { Subject } from "../compare/protocol";
import { Disclosure } from "../ui/Disclosure";
import { ProblemNote } from "../ui/Field";
import { Icon } from "../ui/Icon";
import { CopyTexts } from "./CopyTexts";
import type { FileKind } from "./files";
import { ShareDialog } from "./ShareDialog";
import { useDownloads } from "./useDownloads";
import "./takeaway.css";

/** Every way to take away the answer to `draft`. Nothing is computed until it is asked for. */
export function TakeAway({ draft, source, outcome = null, isOfMany }: Subject & { isOfMany: boolean }) {
  const subject = useMemo(() => ({ draft, source, outcome }), [draft, source, outcome]);
  const downloads = useDownloads(subject);
  const [isSharing, setSharing] = useState(false);
  const downloading = (kind: FileKind) => ({
    "aria-busy": downloads.busy.includes(kind),
    onClick: () => downloads.start(kind),
  });

  return (
    <section class="takeaway stack no-print" aria-labelledby="takeaway-title">
      <h3 id="takeaway-title">Take it away</h3>
      <ul class="takeaway-ways">
        <li>
          <button type="button" class="button primary" {...downloading("word")}>
            <Icon name="download" /> Download for Word
          </button>
          <p class="hint">Methods and results in APA style, with tables, figures and references.</p>
        </li>
        <li>
          <button type="button" class="button" {...downloading("report")}>
            <Icon name="download" /> Download the report
          </button>
          <p class="hint">A web page of the same, with all the checks.</p>
        </li>
        <li>
          <button type="button" class="button" {...downloading("everything")}>
            <Icon name="download" /> Download everything
          </button>
          <p class="hint">A zip of both, with figures, numbers, your data, and Python and R scripts.</p>
        </li>
        <li>
          <button type="button" class="button" {...downloading("save")}>
            Save analysis
          </button>
          <p class="hint">
            The columns in use and your answers, to open later. Closing the tab clears your work.
          </p>
        </li>
        <li>
          <button type="button" class="button" onClick={() => setSharing(true)}>
            Share a link…
          </button>
          <p class="hint">Whoever opens it gets your data and the same numbers.</p>
        </li>
      </ul>
      <Disclosure summary="Copy text and tables for a paper, or download the numbers">
        <CopyTexts subject={subject} />
        <div class="row">
          <button type="button" class="button small" {...downloading("summary")}>
            <Icon name="download" /> Summary (CSV)
          </button>
          {!isOfMany && (
            <button type="button" class="button small" {...downloading("draws")}>
              <Icon name="download" /> Draws (CSV)
            </button>
          )}
        </div>
      </Disclosure>
      {downloads.busy.length > 0 && (
        <div class="row takeaway-progress">
          <p class="hint">{downloads.status}</p>
          <button type="button" class="button quiet small" onClick={downloads.cancel}>
            Cancel the download
          </button>
        </div>
      )}
      <ProblemNote problem={downloads.problem} />
      {isSharing && (
        <ShareDialog
          subject={subject}
          onSave={() => downloads.start("save")}
          onClose={() => setSharing(false)}
        />
      )}
    </section>
  );
}
