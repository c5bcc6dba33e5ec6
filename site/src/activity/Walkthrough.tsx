import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Lab } from "../lab/useLab";
import { ProblemNote, SelectField } from "../ui/Field";
import { tabStorage } from "../ui/storage";
import { HandIn } from "./HandIn";
import { KeepACopy, MissingWork } from "./Keeping";
import { PartView } from "./PartView";
import { Prose } from "./Prose";
import type { Activity, Part } from "./protocol";
import { useOwnPrior } from "./useOwnPrior";
import { HostContext, useWork } from "./useWork";
import { answeredIn, timeOf, type Work } from "./work";

interface WalkthroughProps {
  activity: Activity;
  lab: Lab;
  onShowLab: () => void;
  /** Shown under the introduction. */
  children: ComponentChildren;
}

/** An activity a page at a time: its introduction, each part, then handing in. */
export function Walkthrough({ activity, lab, onShowLab, children }: WalkthroughProps) {
  const host = useContext(HostContext);
  const state = useWork(activity);
  const marks = state.marks.value;
  const last = activity.parts.length + 1;
  const pageKey = `activity.page.${activity.id}`;
  const [page, setPage] = useState(() =>
    Math.min(
      host.page ?? (Number(tabStorage.read(pageKey) ?? lastWorkedPage(activity, state.work)) || 0),
      last,
    ),
  );
  const part = activity.parts[page - 1];
  const ownPrior = useOwnPrior(lab, state, activity, part);
  const top = useRef<HTMLDivElement>(null);
  const wasTurned = useRef(false);

  useLayoutEffect(() => {
    if (!wasTurned.current) return;
    wasTurned.current = false;
    top.current?.scrollIntoView({ block: "nearest" });
    top.current?.focus({ preventScroll: true });
  }, [page]);

  function goTo(next: number, byButton = true) {
    wasTurned.current = byButton;
    setPage(next);
    tabStorage.write(pageKey, next);
    host.onPage?.(next);
  }

  const isDone = ({ questions }: Part) =>
    questions.every(({ id }) => ["right", "written"].includes(marks?.marks[id]?.status ?? ""));
  const titles = activity.parts.map(
    (each, index) => `${index + 1}. ${each.title}${isDone(each) ? " ✓" : ""}`,
  );
  const pages = ["Introduction", ...titles, "Hand in"];

  return (
    <div class="stack">
      <div ref={top} class="stack tight activity-top" tabIndex={-1}>
        <h2>{activity.title}</h2>
        <progress aria-label="Questions answered" max={marks?.required || 1} value={marks?.answered ?? 0} />
        <p class="hint activity-progress">
          {marks?.summary ?? "Answers are checked once the calculator has loaded."}
        </p>
        <SelectField
          label={<span class="visually-hidden">Part</span>}
          value={`${page}`}
          options={pages.map((label, index) => ({ value: `${index}`, label }))}
          onChange={(value) => goTo(Number(value), false)}
        />
      </div>
      <ProblemNote problem={state.marks.problem} />
      {page < last && <MissingWork state={state} />}
      {page === 0 && <KeepACopy activity={activity} state={state} />}
      {page === 0 && <Introduction activity={activity} />}
      {part && (
        <PartView
          key={page}
          activity={activity}
          part={part}
          lab={lab}
          ownPrior={ownPrior}
          state={state}
          onShowLab={onShowLab}
        />
      )}
      {part && <KeepACopy activity={activity} state={state} />}
      {page === last && <HandIn activity={activity} state={state} />}
      <div class="row activity-turns">
        {page > 0 && (
          <button type="button" class="button" onClick={() => goTo(page - 1)}>
            Previous
          </button>
        )}
        {page < last && (
          <button type="button" class="button primary" onClick={() => goTo(page + 1)}>
            {page === 0 ? "Start" : page === last - 1 ? "Hand in" : "Next part"}
          </button>
        )}
      </div>
      {page === 0 && activity.credit && <p class="hint">{activity.credit}</p>}
      {page === 0 && children}
    </div>
  );
}

/** Where a student who returns another day carries on. With no answers, that is the introduction. */
function lastWorkedPage({ parts }: Activity, work: Work): number {
  const latest = answeredIn(work)
    .sort((a, b) => timeOf(work, a) - timeOf(work, b))
    .at(-1);
  return parts.findIndex(({ questions }) => questions.some(({ id }) => id === latest)) + 1;
}

function Introduction({ activity }: { activity: Activity }) {
  return (
    <div class="stack">
      <Prose text={activity.introduction} />
      {activity.outcomes.length > 0 && (
        <div class="stack tight">
          <h3 class="eyebrow">You will learn to</h3>
          <ul>
            {activity.outcomes.map((outcome, index) => (
              <li key={index}>{outcome}</li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
