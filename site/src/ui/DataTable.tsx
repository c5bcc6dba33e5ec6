import { useId, useState } from "preact/hooks";
import { Term } from "./Term";
import type { Table } from "./table";
import "./data-table.css";

interface DataTableProps {
  table: Table;
  /** An attribute, such as "data-quantity", that carries each row's key. */
  keyAttribute?: string;
  /** Any more wait behind a button. */
  mostRows?: number;
  /** What pressing a row's label does, by the row's key. */
  openings?: Map<string, () => void> | undefined;
}

const PHONE_LETTERS = 38;
const WRAPPED_LABEL = 20;

/** Whether a phone lacks room for the rows' names beside their numbers. */
function isCrowded({ columns, rows }: Table): boolean {
  const longest = (texts: string[]) => Math.max(0, ...texts.map((text) => text.length));
  const letters = columns.reduce(
    (sum, { label }, index) => sum + longest([...label.split(" "), ...rows.map(({ cells }) => cells[index])]),
    Math.min(WRAPPED_LABEL, longest(rows.map(({ label }) => label))),
  );
  return columns.length > 2 && letters > PHONE_LETTERS;
}

export function DataTable({
  table,
  keyAttribute = "data-row",
  mostRows = Infinity,
  openings,
}: DataTableProps) {
  const id = useId();
  const [showsAll, setShowsAll] = useState(false);
  const isLong = table.rows.length > mostRows + 2;
  return (
    <div
      class={isCrowded(table) ? "data-table crowded" : "data-table"}
      style={{ "--columns": table.columns.length }}
    >
      <p class="data-table-title" id={id}>
        {table.title}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll a wide table */}
      <section class="data-table-scroll" tabIndex={0} aria-labelledby={id}>
        <table aria-labelledby={id}>
          <thead>
            <tr>
              {table.corner ? <th scope="col">{table.corner}</th> : <td />}
              {table.columns.map((column) => (
                <th key={column.label} scope="col">
                  <Term meaning={column.help}>{column.label}</Term>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.slice(0, isLong && !showsAll ? mostRows : undefined).map((row) => (
              <tr key={row.key} {...{ [keyAttribute]: row.key }}>
                <th scope="row">
                  {openings?.has(row.key) ? (
                    <button type="button" class="row-link" onClick={openings.get(row.key)}>
                      {row.label}
                    </button>
                  ) : (
                    <Term meaning={row.help}>{row.label}</Term>
                  )}
                </th>
                {row.cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {isLong && (
        <div>
          <button type="button" class="button quiet small" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Show fewer rows" : `Show all ${table.rows.length} rows`}
          </button>
        </div>
      )}
      {table.note && <p class="hint">{table.note}</p>}
    </div>
  );
}
