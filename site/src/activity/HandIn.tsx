import { useState } from "preact/hooks";
import { call } from "../runtime/client";
import { Callout } from "../ui/Callout";
import { TextField } from "../ui/Field";
import { Confirmed } from "./Confirmed";
import { DownloadWork } from "./DownloadWork";
import { EarlierCopies } from "./EarlierCopies";
import { FileButton } from "./FileButton";
import { WHERE_KEPT } from "./Keeping";
import { PastedWork } from "./PastedWork";
import type { Activity } from "./protocol";
import type { WorkState } from "./useWork";
import { answeredIn, emptyWork, replacedBy, type Work, withFile } from "./work";

export function HandIn({ activity, state }: { activity: Activity; state: WorkState }) {
  const { work, notebook } = state;
  const leftToDo = state.marks.value?.leftToDo ?? [];
  const [outcome, setOutcome] = useState("");

  async function reopen(text: string) {
    setOutcome("");
    const file = await call<Work>("activity.reopen", { source: activity.source, text });
    notebook.edit((last) => withFile(last, file), "open");
    const kept = replacedBy(file, notebook.work.value).length;
    const opened = `Answers opened: ${answeredIn(file).length - kept}.`;
    setOutcome(kept ? `${opened} Answers kept because those here are newer: ${kept}.` : opened);
  }

  function clear() {
    setOutcome("");
    notebook.edit(() => emptyWork(activity.id), "clear");
  }

  return (
    <div class="stack">
      {leftToDo.length > 0 && (
        <Callout tone="warning">
          {leftToDo.map((sentence) => (
            <p key={sentence}>{sentence}</p>
          ))}
        </Callout>
      )}
      <p>
        {state.keptBy !== "course" && "To hand in, download your work and give the file to your instructor. "}
        The file holds every question, your answer and its mark. You can open it here again, on any device, to
        carry on.
      </p>
      <TextField
        label="Your name"
        help="It goes in the file, so that your instructor knows whose work it is."
        value={work.name}
        onInput={(name) => notebook.edit((last) => ({ ...last, name }))}
      />
      <DownloadWork activity={activity} state={state} label="Download my work" look="primary" />
      <p class="hint">{WHERE_KEPT[state.keptBy]}</p>
      <FileButton name="work" onText={reopen}>
        Open saved work
      </FileButton>
      <PastedWork onText={reopen} />
      <p class="activity-outcome" role="status">
        {outcome}
      </p>
      {(work.name || answeredIn(work).length > 0) && (
        <Confirmed
          label="Clear my answers"
          warning={`This empties every answer${state.keptBy === "course" ? ", and sets your score in the course to zero" : ""}. You can bring them back from “Earlier copies”.`}
          onConfirm={clear}
        />
      )}
      <EarlierCopies state={state} />
    </div>
  );
}
