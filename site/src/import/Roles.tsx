// The columns that a layout needs, and which groups to compare.
import { useRef, useState } from "preact/hooks";
import { withLast } from "../compare/draft";
import { Reference } from "../compare/inputs/GroupParts";
import type { Picks, TableView } from "../compare/protocol";
import type { Form } from "../compare/useForm";
import { Disclosure } from "../ui/Disclosure";
import { SelectField } from "../ui/Field";
import { ColumnChips } from "./ColumnChips";
import { OutcomesDialog } from "./OutcomesDialog";

export interface TableProps {
  form: Form;
  table: TableView;
}

export const MOST_CHIPS = 30;
const LESSER_ROLES = ["adjust", "categorical", "cluster"] as const;

export function Roles({ form, table }: TableProps) {
  const { picks, pick } = form;
  const { layout, events = [], trials = [], columns = [] } = picks;

  const givenUp = useRef<Picks>({}).current;

  /** A column gives up a lesser role only while it has a main one, as when a pretest is looked at as the outcome. */
  function assign(change: Picks) {
    const next = { ...picks, ...change };
    const main = [next.outcome, next.group, next.columns, next.events, next.trials].flat();
    const lesser: Picks = {};
    for (const role of LESSER_ROLES) {
      const wanted = [...new Set([...(form.draft.picks[role] ?? []), ...(givenUp[role] ?? [])])];
      givenUp[role] = wanted.filter((name) => main.includes(name));
      if (wanted.length > 0) lesser[role] = wanted.filter((name) => !main.includes(name));
    }
    pick({ ...lesser, ...change });
  }

  const column = (label: string, value: unknown, onChange: (name: string) => void, none?: string) => (
    <SelectField
      label={label}
      value={value === "none" ? "" : String(value ?? "")}
      options={none || !value ? [{ value: "", label: none ?? "Choose…" }, ...table.columns] : table.columns}
      onChange={onChange}
    />
  );
  const group = column("Group column", picks.group, (name) =>
    assign({ group: name, groups: [], paired: null, id: null }),
  );
  const extras = (
    <Disclosure
      summary={
        layout === "long"
          ? "A row stands for several cases, or has an exposure"
          : "A row stands for several cases"
      }
      open={!!(picks.exposure || picks.counts_of) || (!!picks.frequency && picks.frequency !== "none")}
    >
      <div class="import-pickers">
        {column(
          "Number of cases",
          picks.frequency,
          (name) => pick({ frequency: name || "none" }),
          "One a row",
        )}
        {layout === "wide" &&
          column(
            "The cells count cases at each",
            picks.counts_of,
            (name) => pick({ counts_of: name }),
            "No: they are values",
          )}
        {layout === "long" &&
          column("Exposure, for counts", picks.exposure, (exposure) => pick({ exposure }), "None")}
      </div>
    </Disclosure>
  );

  if (layout === "wide")
    return (
      <>
        <div class="stack tight">
          <ColumnChips
            label="Columns to compare"
            value={columns}
            proposed={[]}
            columns={table.columns}
            onChange={(names) => assign({ columns: names })}
          />
          <Groups form={form} names={columns} onOrder={(names) => pick({ columns: names })} />
        </div>
        {extras}
      </>
    );
  if (layout === "counts" && events.length > 1)
    return (
      <>
        <div class="import-pickers">
          {events.flatMap((name, index) => [
            column(`Events in group ${index + 1}`, name, (next) =>
              pick({ events: events.with(index, next) }),
            ),
            column(`Trials in group ${index + 1}`, trials[index], (next) =>
              pick({ trials: trials.with(index, next) }),
            ),
          ])}
          {table.rows.length > 1 && (
            <SelectField
              label="Comparison"
              value={picks.row ?? ""}
              options={table.rows}
              onChange={(row) => pick({ row })}
            />
          )}
        </div>
        <Groups
          form={form}
          names={events}
          onOrder={(names) =>
            pick({ events: names, trials: names.map((name) => trials[events.indexOf(name)]) })
          }
        />
      </>
    );

  const levels = table.levels[picks.group ?? ""] ?? [];
  const groups = picks.groups ?? [];
  return (
    <>
      <div class="import-pickers">
        {layout === "counts" ? (
          <>
            {column("Events", events[0], (name) => assign({ events: [name] }))}
            {column("Trials", trials[0], (name) => assign({ trials: [name] }))}
          </>
        ) : (
          <Outcome form={form} table={table} onPick={assign} />
        )}
        {group}
      </div>
      {levels.length > 0 && (
        <div class="stack tight">
          <ColumnChips
            label="Groups to compare"
            value={groups}
            proposed={levels.length > MOST_CHIPS ? [] : levels}
            columns={levels}
            more="Another group…"
            // A group that joins must not become the reference.
            onChange={(names) =>
              pick({
                groups:
                  names.length > groups.length ? withLast(names, Math.max(0, groups.length - 1)) : names,
              })
            }
          />
          <Groups form={form} names={groups} onOrder={(names) => pick({ groups: names })} />
        </div>
      )}
      {layout === "long" && extras}
    </>
  );
}

function Groups({
  form,
  names,
  onOrder,
}: {
  form: Form;
  names: string[];
  onOrder: (names: string[]) => void;
}) {
  return (
    <div class="row">
      <Reference names={names} onChoose={(index) => onOrder(withLast(names, index))} />
      <p class="hint" aria-live="polite">
        {names.length === 2 && form.preview?.direction}
      </p>
    </div>
  );
}

const ONE_OUTCOME: Picks = { scale: null, reverse: [], item_range: [], least_items: null };

function Outcome({ form, table, onPick }: TableProps & { onPick: (change: Picks) => void }) {
  const [isChoosing, setChoosing] = useState(false);
  const { outcome = [], scale } = form.picks;
  const several = scale ? `The ${scale} of ${outcome.length} items` : `${outcome.length} outcomes`;
  const placeholder =
    outcome.length === 1 ? [] : [{ value: "", label: outcome.length ? several : "Choose…" }];
  return (
    <div class="stack tight">
      <SelectField
        label="Outcome column"
        value={outcome.length === 1 ? outcome[0] : ""}
        options={[...placeholder, ...table.columns]}
        onChange={(name) => name && onPick({ ...ONE_OUTCOME, outcome: [name] })}
      />
      {table.columns.length > 2 && (
        <button type="button" class="button quiet small several" onClick={() => setChoosing(true)}>
          {outcome.length > 1 ? "Change the items…" : "Several, or a scale…"}
        </button>
      )}
      {isChoosing && (
        <OutcomesDialog
          picks={form.picks}
          columns={table.columns.filter(({ value }) => value !== form.picks.group)}
          onAccept={(change) => onPick({ ...ONE_OUTCOME, ...change })}
          onClose={() => setChoosing(false)}
        />
      )}
    </div>
  );
}
