import { useId } from "preact/hooks";
import type { Problem } from "../runtime/protocol";
import { isSameJson } from "../runtime/sameJson";
import { Segmented } from "../ui/Choices";
import { ProblemNote } from "../ui/Field";
import { Slider } from "../ui/Slider";
import type { PlanField, Settings } from "./protocol";

interface PlanInputProps {
  field: PlanField;
  settings: Settings;
  problem: Problem | null;
  onInput: (value: string) => void;
}

export function PlanInput(props: PlanInputProps) {
  const { field, settings, problem, onInput } = props;
  const value = settings[field.name];
  if (!field.options) return <NumberInput {...props} />;
  const isOffered = problem || field.options.some((option) => option.value === value);
  return (
    <Segmented
      label={field.label}
      help={field.help}
      options={field.options}
      value={isOffered ? value : field.options[0].value}
      problem={problem}
      onChange={onInput}
    />
  );
}

/** Only a thumb's place hangs on this rough reading. Python reads the value itself. */
function roughly(value: string): number {
  const plain = value
    .replace("−", "-")
    .replace(/,(?=\d{3})/g, "")
    .replace(",", ".");
  return Number.parseFloat(plain) || 0;
}

/** A slider's reach follows what is typed, but holds still while it is slid. A range's two ends share one. */
const reaches = new Map<string, { scale: number; values: string[] }>();

function NumberInput({ field, settings, problem, onInput }: PlanInputProps) {
  const id = useId();
  const value = settings[field.name];
  const [least, most, step] = field.slider ?? [0, 1, 1];
  const stem = field.name.replace(/_(from|to)$/, "");
  const names = stem === field.name ? [stem] : [`${stem}_from`, `${stem}_to`];
  const values = names.map((name) => settings[name]);
  const reach = reaches.get(names[0]) ?? { scale: 1, values: [] };
  const largest = Math.max(...values.map((each) => Math.abs(roughly(each))));
  if (field.hasUnits && largest && !isSameJson(values, reach.values))
    reach.scale = 10 ** Math.ceil(Math.log10((1.5 * largest) / most));
  reach.values = values;
  reaches.set(names[0], reach);

  function slide(position: number) {
    const slid = String(Number((position * reach.scale).toPrecision(6)));
    reach.values = values.with(names.indexOf(field.name), slid);
    onInput(slid);
  }

  return (
    <div class="plan-number">
      <label class="field-label" for={id}>
        {field.label}
      </label>
      <input
        id={id}
        class="input"
        type="text"
        inputMode={least < 0 ? "text" : "decimal"}
        autocomplete="off"
        value={value}
        aria-invalid={!!problem}
        aria-describedby={`${id}-help ${id}-problem`}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {field.slider && (
        <Slider
          label={`${field.label} slider`}
          min={least}
          max={most}
          step={step}
          value={roughly(value) / reach.scale}
          valueText={value}
          onInput={slide}
        />
      )}
      <ProblemNote id={`${id}-problem`} problem={problem} />
      {field.help && (
        <p class="hint" id={`${id}-help`}>
          {field.help}
        </p>
      )}
    </div>
  );
}
