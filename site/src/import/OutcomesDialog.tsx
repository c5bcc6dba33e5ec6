import { useRef, useState } from "preact/hooks";
import type { Option, Picks } from "../compare/protocol";
import { Segmented } from "../ui/Choices";
import { Dialog } from "../ui/Dialog";
import { ProblemNote, TextField } from "../ui/Field";

const USES = [
  { value: "", label: "Compare each" },
  { value: "mean", label: "Score their mean" },
  { value: "sum", label: "Score their sum" },
];

interface OutcomesDialogProps {
  picks: Picks;
  columns: Option[];
  onAccept(change: Picks): void;
  onClose(): void;
}

/** Several columns, each to be compared, or as the items of one score. */
export function OutcomesDialog({ picks, columns, onAccept, onClose }: OutcomesDialogProps) {
  // A lone outcome is often a guess. Ticked out of sight, it would slip into the scale.
  const [chosen, setChosen] = useState(picks.outcome && picks.outcome.length > 1 ? picks.outcome : []);
  const [scale, setScale] = useState(picks.scale ?? "");
  const [reverse, setReverse] = useState(picks.reverse ?? []);
  const [ends, setEnds] = useState([picks.item_range?.[0] ?? "", picks.item_range?.[1] ?? ""]);
  const [least, setLeast] = useState(picks.least_items ?? "");
  const [search, setSearch] = useState("");
  const [isRefused, setRefused] = useState(false);
  const lastTicked = useRef("");
  const found = columns.filter(({ label }) => label.toLowerCase().includes(search.trim().toLowerCase()));
  const names = found.map(({ value }) => value);
  const fewest = scale ? 2 : 1;

  const set = (list: string[], items: string[], isIn: boolean) =>
    columns.map(({ value }) => value).filter((name) => (items.includes(name) ? isIn : list.includes(name)));

  function tick(name: string, isTicked: boolean, isRun: boolean) {
    const [from, to] = [names.indexOf(lastTicked.current), names.indexOf(name)].sort((a, b) => a - b);
    setChosen(set(chosen, isRun && from >= 0 ? names.slice(from, to + 1) : [name], isTicked));
    lastTicked.current = name;
  }

  function accept() {
    if (chosen.length < fewest) return setRefused(true);
    const scoring = {
      scale,
      reverse: reverse.filter((name) => chosen.includes(name)),
      item_range: ends.some(Boolean) ? ends : [],
      least_items: least,
    };
    onAccept({ outcome: chosen, ...(scale && scoring) });
    onClose();
  }

  const message = `Tick at least ${fewest === 1 ? "one column" : "two columns"}.`;
  const actions = (
    <>
      <ProblemNote
        problem={isRefused && chosen.length < fewest ? { message, field: null, remedies: [] } : null}
      />
      <button type="button" class="button primary" onClick={accept}>
        Use {chosen.length} {chosen.length === 1 ? "column" : "columns"}
      </button>
    </>
  );
  return (
    <Dialog title="Several outcomes, or a scale" actions={actions} onClose={onClose}>
      <Segmented label="What to do with them" hideLabel value={scale} options={USES} onChange={setScale} />
      <div class="stack tight">
        <div class="row outcome-search">
          <input
            type="search"
            class="input"
            aria-label="Find columns"
            placeholder="Find columns"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
          <button type="button" class="button small" onClick={() => setChosen(set(chosen, names, true))}>
            Tick all shown
          </button>
          <button type="button" class="button quiet small" onClick={() => setChosen([])}>
            Clear
          </button>
        </div>
        <ul class="outcome-list">
          {found.map(({ value, label }) => (
            <li key={value}>
              <label>
                <input
                  type="checkbox"
                  checked={chosen.includes(value)}
                  onClick={(event) => tick(value, event.currentTarget.checked, event.shiftKey)}
                />
                {label}
              </label>
              {scale && chosen.includes(value) && (
                <button
                  type="button"
                  class="chip"
                  aria-label={`Reverse ${value}`}
                  aria-pressed={reverse.includes(value)}
                  onClick={() => setReverse(set(reverse, [value], !reverse.includes(value)))}
                >
                  Reverse
                </button>
              )}
            </li>
          ))}
        </ul>
        <p class="hint for-mouse">Shift-click ticks a run of columns.</p>
      </div>
      {scale && (
        <div class="import-pickers">
          {["Lowest possible answer", "Highest possible answer"].map((label, index) => (
            <TextField
              key={label}
              label={label}
              value={ends[index]}
              onInput={(text) => setEnds(ends.with(index, text))}
            />
          ))}
          <TextField
            label="Fewest items answered"
            help="A person with fewer gets no score. The notes on the data state the rule in use."
            inputMode="numeric"
            value={least}
            onInput={setLeast}
          />
        </div>
      )}
    </Dialog>
  );
}
