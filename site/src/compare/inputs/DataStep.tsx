import type { ComponentChildren } from "preact";
import { FigureView } from "../../figures/FigureView";
import { ImportData, type Imported } from "../../import/ImportData";
import { TableEntry } from "../../import/TableEntry";
import { Callout } from "../../ui/Callout";
import { Segmented } from "../../ui/Choices";
import type { DataForm } from "../protocol";
import type { Form } from "../useForm";
import { SuccessesEntry, SummaryEntry } from "./CountEntries";
import { GroupActions } from "./GroupParts";
import { LevelsEntry } from "./LevelsEntry";
import { Problems } from "./Problems";
import { QuestionField } from "./QuestionField";
import { Step } from "./Step";
import { ValuesEntry } from "./ValuesEntry";
import "./data.css";

const ENTRIES: { value: DataForm; label: string }[] = [
  { value: "table", label: "Table" },
  { value: "values", label: "Raw values" },
  { value: "successes", label: "Yes/no counts" },
  { value: "levels", label: "Counts by level" },
  { value: "summary", label: "Mean, SD, n" },
];
/** Answers about how the data are read, which stand with the data. */
export const DATA_QUESTIONS = ["decimal", "missing", "counts_are"];

interface DataStepProps {
  form: Form;
  isLocked: boolean | undefined;
  /** False where the data have a panel of their own. */
  showsFigures: boolean;
  source: string[];
  hasTable: boolean;
  onShow: (entry: DataForm) => void;
  onImport: (imported: Imported) => void;
  onSaved: (file: File) => void;
  /** Null while there is nothing to go back from. */
  onReset: (() => void) | null;
  /** Stands above the data. */
  children: ComponentChildren;
}

export function DataStep(props: DataStepProps) {
  const { form, isLocked, showsFigures, source, hasTable, onShow, onImport, onSaved, onReset, children } =
    props;
  const { draft, preview } = form;
  const isOfMany = draft.entry === "table" && !form.picks.scale && (form.picks.outcome?.length ?? 0) > 1;
  const isGuessed = Object.keys(draft.picks).length === 0;
  const notes = preview?.notes ?? [];
  const reset = onReset && (
    <button type="button" class="button quiet small" onClick={onReset}>
      Start again
    </button>
  );
  return (
    <Step number={1} title="Your data" isLocked={isLocked} action={reset}>
      {children}
      {source.length > 0 && (
        <div class="source">
          {source.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      )}
      {!isLocked && <ImportData draft={draft} onImport={onImport} onSaved={onSaved} />}
      {!isLocked && (
        <div class="entry-choice no-print">
          <Segmented
            label="What form are your data in?"
            hideLabel
            value={draft.entry}
            options={ENTRIES.filter(({ value }) => hasTable || value !== "table")}
            onChange={(entry) => onShow(entry as DataForm)}
          />
        </div>
      )}
      {form.table && isGuessed && (
        <Callout>
          <p>The columns’ roles are a first guess. Check the outcome and the groups before you run.</p>
        </Callout>
      )}
      {draft.entry === "table" ? (
        <TableEntry form={form} showsGrid={showsFigures} isLocked={isLocked} />
      ) : (
        <fieldset class="stack tight" disabled={isLocked && draft.entry !== "values"}>
          {draft.entry === "values" && <ValuesEntry form={form} isLocked={isLocked} />}
          {draft.entry === "successes" && <SuccessesEntry form={form} />}
          {draft.entry === "summary" && <SummaryEntry form={form} />}
          {draft.entry === "levels" && <LevelsEntry form={form} />}
          {!isLocked && (
            <div class="row data-actions no-print">
              <GroupActions form={form} />
            </div>
          )}
        </fieldset>
      )}
      <Problems form={form} place="data" />
      <fieldset class="stack tight" disabled={isLocked}>
        {form
          .questions("design")
          .filter(({ name }) => DATA_QUESTIONS.includes(name))
          .map((question) => (
            <QuestionField key={question.name} form={form} question={question} />
          ))}
        <label class="inline-choice" hidden={isOfMany && !draft.answers.outcome_name}>
          What was measured
          <input
            type="text"
            class="input"
            autocomplete="off"
            placeholder={preview?.defaults.outcome_name || "e.g. Reading score"}
            value={String(draft.answers.outcome_name ?? "")}
            onInput={(event) => form.answer("outcome_name", event.currentTarget.value)}
          />
        </label>
      </fieldset>
      {notes.length > 0 && (
        <ul class="notes hint">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {showsFigures && preview?.dataFigure && <FigureView figure={preview.dataFigure} />}
    </Step>
  );
}
