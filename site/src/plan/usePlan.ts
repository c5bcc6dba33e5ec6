import { useEffect, useState } from "preact/hooks";
import { useStore } from "../runtime/hooks";
import { isSameJson } from "../runtime/sameJson";
import { Store } from "../runtime/store";
import { dropParams } from "../shell/route";
import { tabStorage } from "../ui/storage";
import type { Settings } from "./protocol";
import { fromParams, linkFault, VERSION } from "./saved";

const KEY = "plan";

interface Work {
  settings: Settings;
  /** Where the settings came from, if from an analysis. */
  notes: string[];
  /** Whether the settings have moved on from what `notes` describe. */
  isChanged: boolean;
}

/** A store, since the Compare tool fills it in too. `replaced` is what Undo would bring back. */
const plan = new Store<Work & { replaced?: Work }>(restored());
plan.subscribe(({ replaced, ...work }) => tabStorage.write(KEY, { v: VERSION, ...work }));

function restored(): Work {
  const { settings, notes, isChanged }: Record<string, unknown> = { ...(tabStorage.read(KEY) as object) };
  return {
    settings: fromParams(settings),
    notes: Array.isArray(notes) ? notes.map(String) : [],
    isChanged: !!isChanged,
  };
}

export function replacePlan(given: unknown, notes: string[] = [], isChanged = false): void {
  const [{ replaced, ...last }, settings] = [plan.value, fromParams(given)];
  const hasWork = [fromParams({}), settings].every((other) => !isSameJson(other, last.settings));
  const earlier = hasWork ? last : replaced;
  const isOther = earlier && !isSameJson(earlier.settings, settings);
  plan.set({ settings, notes, isChanged, ...(isOther && { replaced: earlier }) });
}

export function usePlan(params: URLSearchParams) {
  const { settings, notes, isChanged, replaced } = useStore(plan);
  const [linkMessage, setLinkMessage] = useState("");

  useEffect(() => {
    if (!params.toString()) return;
    const fault = linkFault(params);
    setLinkMessage(fault?.message ?? "");
    if (fault?.isFatal) return;
    replacePlan(Object.fromEntries(params));
    // Left in the address, they would undo the user's changes at the next reload.
    dropParams(params);
  }, [params]);

  function change(name: string, value: string): void {
    setLinkMessage("");
    const { settings, notes } = plan.value;
    plan.set({
      ...plan.value,
      settings: { ...settings, [name]: value },
      notes: name === "model" ? [] : notes,
      isChanged: true,
    });
  }

  const undo = replaced && (() => replacePlan(replaced.settings, replaced.notes, replaced.isChanged));
  return { settings, notes, isChanged, linkMessage, change, undo };
}
