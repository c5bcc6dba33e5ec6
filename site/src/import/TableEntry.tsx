import { useRef, useState } from "preact/hooks";
import { Problems } from "../compare/inputs/Problems";
import type { Layout, Picks } from "../compare/protocol";
import type { Form } from "../compare/useForm";
import { Dialog } from "../ui/Dialog";
import { SelectField } from "../ui/Field";
import { Filters } from "./Filters";
import { OutcomeLevels } from "./OutcomeLevels";
import { PreviewGrid } from "./PreviewGrid";
import { ReadingOptions } from "./ReadingOptions";
import { Roles } from "./Roles";
import { useLastRead } from "./useLastRead";

const LAYOUTS: { value: Layout; label: string }[] = [
  { value: "long", label: "A row for each case" },
  { value: "wide", label: "A column for each group" },
  { value: "counts", label: "Counts of events" },
];
const ROWS_IN_THE_FORM = 4;

interface TableEntryProps {
  form: Form;
  isLocked: boolean | undefined;
  showsGrid: boolean;
}

/** The table that stays loaded: its columns in their roles, and the controls that change those. */
export function TableEntry({ form, isLocked, showsGrid }: TableEntryProps) {
  const [isEnlarged, setEnlarged] = useState(false);
  const { draft, table, picks } = form;
  const isRead = draft.file?.kind === "file" || draft.file?.kind === "pasted";
  const lastRead = useLastRead(form);
  // Each layout has its own roles, which wait for the user to come back to it.
  const earlier = useRef(new Map<string, Picks>()).current;
  const arrangement = (layout = "long") => JSON.stringify([draft.file?.id, table?.sheet, layout]);

  function arrange(layout: string) {
    earlier.set(arrangement(picks.layout), draft.picks);
    const next = { ...earlier.get(arrangement(layout)), layout: layout as Layout, where: picks.where ?? {} };
    form.edit((old) => ({ ...old, picks: next }));
  }

  return (
    <div class="table-entry stack">
      <div class="stack tight">
        <div class="row import-source">
          <p>
            <strong>{draft.file?.name}</strong>{" "}
            <span class="hint">{table?.shape ?? (form.isReading ? "Reading…" : "")}</span>
          </p>
          <button type="button" class="button quiet small" onClick={() => setEnlarged(true)}>
            {isRead ? "How it was read" : "See more"}
          </button>
        </div>
        {table && showsGrid && <PreviewGrid grid={table.grid} rows={ROWS_IN_THE_FORM} />}
      </div>
      {table && (
        <fieldset class="stack" disabled={isLocked}>
          <div class="import-pickers">
            {table.sheets.length > 1 && (
              <SelectField
                label="Sheet"
                value={String(draft.reading.sheet ?? table.sheet)}
                options={table.sheets.map((name) => ({ value: name, label: name }))}
                onChange={(sheet) => form.edit((old) => ({ ...old, reading: { sheet } }))}
              />
            )}
            {isRead && (
              <SelectField
                label="The table has"
                value={picks.layout ?? "long"}
                options={LAYOUTS}
                onChange={arrange}
              />
            )}
          </div>
          <Roles key={arrangement(picks.layout)} form={form} table={table} />
          <OutcomeLevels form={form} table={table} />
          <Filters form={form} table={table} />
        </fieldset>
      )}
      {isEnlarged && (
        <Dialog title={draft.file?.name ?? ""} wide onClose={() => setEnlarged(false)}>
          {lastRead && <PreviewGrid grid={lastRead.grid} />}
          {isRead && <ReadingOptions form={form} table={lastRead} />}
          <Problems form={form} place="data" isCopy />
        </Dialog>
      )}
    </div>
  );
}
