import { useEffect, useRef, useState } from "preact/hooks";
import { onScreen } from "../course/onScreen";
import type { Imported } from "../import/ImportData";
import type { Offer } from "../runtime/protocol";
import { OpenSaved } from "../takeaway/OpenSaved";
import { Segmented } from "../ui/Choices";
import { visibleBand } from "../ui/visibleBand";
import { AnswerPanel } from "./answer/AnswerPanel";
import { catalogue, PRIOR_ANSWERS, questionsOf } from "./catalogue";
import { DataPanel, useHasTwoColumns } from "./DataPanel";
import { type Desk, workOf } from "./desk";
import { answersWhere, changeBetween, EMPTY_DRAFT, hasData, withOption } from "./draft";
import { DataStep } from "./inputs/DataStep";
import { Examples } from "./inputs/Examples";
import { OutcomeStep } from "./inputs/OutcomeStep";
import { PriorStep } from "./inputs/PriorStep";
import { RunBar } from "./inputs/RunBar";
import { Settings } from "./inputs/Settings";
import { StudyStep } from "./inputs/StudyStep";
import { UndoNotice } from "./inputs/UndoNotice";
import { type Locks, withinLocks } from "./locks";
import { recall, useRemembered } from "./memory";
import type { Draft } from "./protocol";
import { useAnalysis } from "./useAnalysis";
import { useForm } from "./useForm";
import { useWorkspace } from "./useWorkspace";
import "./compare.css";

const STORAGE_KEY = "compare";
const OUTPUTS = [
  { value: "answer", label: "The answer" },
  { value: "data", label: "The data" },
];

export interface CompareToolProps {
  /** The draft to start from, and to start again from. Read once: give the tool a `key` to change it. */
  preset?: Draft;
  lock?: Locks;
  /** Lines about where the preset's data came from. */
  credit?: string[];
  /** Leaves out the title, for a page that has its own. */
  untitled?: boolean;
}

export function CompareTool({ preset = EMPTY_DRAFT, lock = {}, credit = [], untitled }: CompareToolProps) {
  const [recalled] = useState(() => recall(STORAGE_KEY));
  const lockedPrior = answersWhere(preset.answers, (name) => !!lock.prior && PRIOR_ANSWERS.has(name));
  const given = hasData(preset) ? lockedPrior : preset.answers;
  const start = [workOf(preset, credit)];
  const workspace = useWorkspace(recalled ?? { desk: start, kept: [] }, given);
  const { desk, kept, work } = workspace;
  const { draft, source } = work;
  const [showsBlanks, setShowsBlanks] = useState(false);
  const [arrival, setArrival] = useState<{ selector: string } | null>(null);
  const [runRequest, setRunRequest] = useState<object | null>(null);
  const [savedFile, setSavedFile] = useState<File | null>(null);
  const [prefersData, setPrefersData] = useState(false);
  // By label, so that the same row stays open through a new run.
  const [path, setPath] = useState(recalled?.path ?? []);
  const hasTwoColumns = useHasTwoColumns();
  const root = useRef<HTMLDivElement>(null);
  const latestDraft = useRef(draft);
  latestDraft.current = draft;
  onScreen.compare = { draft, source };

  const analysis = useAnalysis(draft);
  const form = useForm({ draft, edit: workspace.edit, refusal: analysis.problem, showsBlanks });
  const isAnswered = analysis.answered !== null && !analysis.isStale;
  const answeredDrafts = useRef(new WeakSet<Draft>()).current;
  if (isAnswered) answeredDrafts.add(draft);
  useRemembered(STORAGE_KEY, { desk, kept, wasAnswered: isAnswered, path });

  /** For a change that brings other data, of which the answer on screen says nothing. */
  function afresh(change: () => void) {
    change();
    setShowsBlanks(false);
    setPath([]);
    analysis.clear();
  }

  function open(next: Desk, notice: string) {
    afresh(() => workspace.replace(next, notice));
    setRunRequest({});
  }

  function startAgain() {
    answeredDrafts.delete(preset);
    afresh(() => workspace.startAgain(start));
  }

  function openSaved([opened]: Desk, notice: string) {
    const allowed = withinLocks(opened.draft, preset, lock);
    const remark = lock.data || lock.prior ? " What is locked stays as your instructor set it." : "";
    open([workOf(allowed, lock.data ? credit : opened.source)], notice + remark);
  }

  function importTable({ file, columns }: Imported) {
    const { outcome = [], columns: groups = [], events = [] } = form.picks;
    const isSameTable =
      draft.entry === "table" &&
      draft.file?.name === file.name &&
      [...outcome, ...groups, ...events].every((name) => columns.includes(name));
    if (isSameTable)
      return workspace.edit((old) => ({ ...old, file }), "Read the table again, with your choices.");
    // A table is a new analysis: answers about other data, in other units, must not carry over unseen.
    const { paired, ...answers } = hasData(draft) ? given : draft.answers;
    const picks = paired ? { paired: true } : {};
    const notice = hasData(draft)
      ? "The table replaced your earlier data and answers."
      : "Imported the table.";
    afresh(() =>
      workspace.replace([workOf({ ...EMPTY_DRAFT, entry: "table", file, picks, answers })], notice),
    );
  }

  function followAdvice({ option, value, label }: Offer) {
    const model = catalogue.models.find(({ name }) => option === "model" && name === value);
    const names = new Set(model && questionsOf(model).map(({ name }) => name));
    const isLeftBehind = (name: string) =>
      !!model && !names.has(name) && questionsOf(form.model).some((question) => question.name === name);
    workspace.edit((old) => {
      const answers = answersWhere(old.answers, (name) => !isLeftBehind(name));
      return withOption({ ...old, answers }, option, value);
    }, `Followed the advice: ${label}.`);
    setRunRequest({});
  }

  const mayFollow = ({ option }: Offer) => (PRIOR_ANSWERS.has(option) ? !lock.prior : !lock.data);

  async function run() {
    setPrefersData(false);
    const startedFrom = document.activeElement;
    const outcome = await analysis.run(draft);
    if (outcome === "dropped") return;
    setShowsBlanks(outcome === "refused");
    // Someone who went on typing during a long run, or is about to, keeps their place.
    const focused = document.activeElement;
    const hasMovedOn = focused !== startedFrom && focused?.matches("input, textarea, select");
    if (hasMovedOn || latestDraft.current !== draft) return;
    setArrival({ selector: outcome === "refused" ? ":is(.problems, .field) .problem" : ".answer" });
  }

  // Work that had an answer comes back with it, after a reload or Undo.
  useEffect(() => {
    const wasAnswered =
      answeredDrafts.has(draft) || (recalled?.wasAnswered && draft === recalled.desk[0].draft);
    if (wasAnswered && !analysis.answered) void analysis.run(draft);
  }, [draft]);

  useEffect(() => {
    if (runRequest) void run();
  }, [runRequest]);

  useEffect(() => {
    const target = arrival && root.current?.querySelector<HTMLElement>(arrival.selector);
    if (target) bringIntoView(target);
  }, [arrival]);

  // A locked prior that one kind of outcome had no use for holds again for the next.
  useEffect(() => {
    const wanted = form
      .questions("prior")
      .filter(({ name }) => name in lockedPrior && !(name in draft.answers));
    for (const { name } of wanted) form.answer(name, lockedPrior[name]);
  }, [form.preview]);

  // Not a <form>: a sandboxed frame may not submit one.
  function runOnEnter({ key, target, ctrlKey, metaKey, isComposing }: KeyboardEvent) {
    if (key !== "Enter" || isComposing || !(target instanceof Element)) return;
    if (ctrlKey || metaKey || target.matches("input[type=text]")) void run();
  }

  const hasPanel = hasTwoColumns && hasData(draft) && !!(form.table ?? form.preview?.dataFigure);
  const showsData = hasPanel && (analysis.answered ? prefersData : !analysis.progress);
  const isAtStart = desk.length === 1 && kept.length === 0 && changeBetween(preset, draft) === "none";
  return (
    <div ref={root} class="compare" data-stage={isAnswered ? "answered" : hasData(draft) ? "ready" : "empty"}>
      <div class="compare-title">
        {!untitled && (
          <>
            <h1>Compare groups</h1>
            <p class="lede">Which is higher, by how much, and how sure can you be?</p>
          </>
        )}
        <OpenSaved work={isAtStart ? workOf(EMPTY_DRAFT) : work} handed={savedFile} onOpen={openSaved} />
      </div>
      {preset === EMPTY_DRAFT && <Examples onLoad={open} />}
      <div class="compare-columns">
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears Enter from the fields inside */}
        <div class="compare-inputs" data-reading={String(form.isReading)} onKeyDown={runOnEnter}>
          <DataStep
            form={form}
            isLocked={lock.data}
            showsFigures={!hasTwoColumns}
            source={source}
            hasTable={desk.some((each) => each.draft.entry === "table")}
            onShow={workspace.show}
            onImport={importTable}
            onSaved={setSavedFile}
            onReset={isAtStart ? null : startAgain}
          >
            <UndoNotice
              notice={workspace.notice}
              kept={kept}
              onUndo={() => afresh(workspace.undo)}
              onDismiss={workspace.dismissUndo}
              onBringBack={(earlier) => afresh(() => workspace.replace(earlier, "Brought back your work."))}
            />
          </DataStep>
          <StudyStep form={form} showsFigures={!hasTwoColumns} isLocked={lock.data} />
          <OutcomeStep form={form} isLocked={lock.data} />
          <PriorStep form={form} isLocked={lock.prior} />
          <Settings form={form} isPriorLocked={lock.prior} includesReport={analysis.answered === null} />
          <RunBar
            form={form}
            progress={analysis.progress}
            onRun={run}
            onCancel={analysis.cancel}
            onShowAnswer={isAnswered ? () => setArrival({ selector: ".answer" }) : null}
          />
        </div>
        <div
          class="compare-outputs stack tight"
          data-shows={showsData ? "data" : analysis.answered ? "answer" : "nothing"}
        >
          {hasPanel && analysis.answered && (
            <div class="no-print">
              <Segmented
                label="Show"
                hideLabel
                value={showsData ? "data" : "answer"}
                options={OUTPUTS}
                onChange={(shown) => setPrefersData(shown === "data")}
              />
            </div>
          )}
          {showsData && <DataPanel form={form} />}
          <AnswerPanel
            form={form}
            analysis={analysis}
            source={source}
            opened={{ path, setPath }}
            advice={{ mayFollow, follow: followAdvice }}
            onRun={run}
          />
        </div>
      </div>
    </div>
  );
}

/** An answer is scrolled to the top unless its sentence and figure are in view already. */
function bringIntoView(target: HTMLElement): void {
  const band = visibleBand();
  const top = target.getBoundingClientRect().top - band.top;
  const bottom = (target.querySelector(".figure-stage") ?? target).getBoundingClientRect().bottom - band.top;
  // The run bar may cover the foot of the form.
  const isInView = top >= 0 && bottom < band.height - 70;
  if (!isInView) target.scrollIntoView({ block: target.matches(".answer") ? "start" : "center" });
  target.focus({ preventScroll: true });
}
