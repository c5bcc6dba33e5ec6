import { FigureView } from "../figures/FigureView";
import { useLatestCall } from "../runtime/hooks";
import { isOnWeb, linkTo } from "../shell/route";
import { Callout } from "../ui/Callout";
import { DataTable } from "../ui/DataTable";
import { Disclosure } from "../ui/Disclosure";
import { deliver } from "../ui/deliver";
import { PlanInput } from "./PlanInput";
import type { PlanField } from "./protocol";
import { FORM, isShown, toParams } from "./saved";
import { replacePlan, usePlan } from "./usePlan";
import "./plan.css";

export function PlanTool({ params }: { params: URLSearchParams }) {
  const { settings, notes, isChanged, linkMessage, change, undo } = usePlan(params);
  const { value: answer, problem, pending } = useLatestCall("plan.answer", settings);
  const isCurrent = !problem && !pending;
  const headline =
    problem?.message ?? answer?.headline ?? "The answer appears once the statistics engine is ready.";

  const inputs = (fields: PlanField[]) =>
    fields
      .filter((field) => isShown(field, settings))
      .map((field) => (
        <PlanInput
          key={field.name}
          field={field}
          settings={settings}
          problem={problem?.field === field.name ? problem : null}
          onInput={(value) => change(field.name, value)}
        />
      ));
  // Nothing that bears on the answer stays folded away.
  const isInUse = (field: PlanField) =>
    isShown(field, settings) && settings[field.name] !== FORM.start[field.name];
  const copy = (what: string, text: string) => deliver({ kind: "copy", what, text });

  return (
    <div class="plan stack">
      <div class="row plan-head">
        <div class="page-title">
          <h1>Plan a study</h1>
          <p class="lede">Find how many participants, or classes, you need to tell two groups apart.</p>
        </div>
        <div class="row no-print">
          {undo && (
            <button type="button" class="button small" onClick={undo}>
              Bring back my earlier plan
            </button>
          )}
          <button type="button" class="button small" onClick={() => replacePlan({})}>
            Start again
          </button>
        </div>
      </div>
      {linkMessage && (
        <Callout tone="warning">
          <p>{linkMessage}</p>
        </Callout>
      )}
      {notes.length > 0 && (
        <Callout>
          <p>
            <strong>{isChanged ? "Before your changes:" : "Filled in from your analysis."}</strong>{" "}
            {notes.join(" ")}
          </p>
        </Callout>
      )}
      <div class="plan-panes">
        <div class="plan-form card stack loose">
          {FORM.sections.map(({ title, isFolded, fields }) =>
            isFolded ? (
              <Disclosure key={title} summary={title} open={fields.some(isInUse)}>
                {inputs(fields)}
              </Disclosure>
            ) : (
              <section key={title} class="stack">
                <h2>{title}</h2>
                {inputs(fields)}
              </section>
            ),
          )}
          <p class="plan-glance no-print" aria-hidden="true">
            {headline}
          </p>
        </div>
        <section
          class="plan-answer card stack"
          aria-label="Answer"
          data-state={isCurrent ? "current" : "stale"}
        >
          <p class={problem || !answer ? "hint" : "plan-headline"} role="status">
            {headline}
          </p>
          {answer && !problem && (
            <>
              {answer.isMet ? (
                <p>{answer.details}</p>
              ) : (
                <Callout tone="warning">
                  <p>{answer.details}</p>
                </Callout>
              )}
              <FigureView figure={answer.figure} />
              {answer.cautions.map((caution) => (
                <Callout key={caution}>
                  <p>{caution}</p>
                </Callout>
              ))}
            </>
          )}
        </section>
      </div>
      {answer && !problem && (
        <div class="plan-takeaway card">
          <DataTable table={answer.goals} />
          <section class="stack tight">
            {answer.isMet && <h2>For your proposal</h2>}
            <p>{answer.paragraph}</p>
            <div class="row no-print">
              {answer.isMet && (
                <button
                  type="button"
                  class="button small"
                  onClick={() => copy("the paragraph", answer.paragraph)}
                >
                  Copy the paragraph
                </button>
              )}
              {isOnWeb && (
                <button
                  type="button"
                  class="button small"
                  onClick={() => copy("the link", linkTo("/plan", toParams(settings)))}
                >
                  Copy a link to this plan
                </button>
              )}
            </div>
          </section>
        </div>
      )}
    </div>
  );
}
