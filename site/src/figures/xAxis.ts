import { type Domain, everyNth, ticksOf } from "./axes";
import type { Frame } from "./draw";
import type { Paint } from "./marks";
import type { Axis, Tick } from "./spec";
import { addLines, svgElement, textWidth, wrap } from "./text";

const NARROWEST_WORD = 18;

/** Adds the x axis below `top`, and returns the height that it takes. */
export function addXAxis(
  svg: SVGElement,
  axis: Axis,
  domain: Domain,
  frame: Frame,
  top: number,
  paint: Paint,
  side: "above" | "below" = "below",
) {
  const span = frame.right - frame.left;
  const all = ticksOf(axis, domain, Math.max(3, span / 85));
  const roomFor = (ticks: Tick[]) => {
    const pixels = ticks.map((tick) => frame.toPixel(tick.value));
    return (
      Math.min(span, ...pixels.slice(1).map((pixel, index) => Math.abs(pixel - (pixels[index] ?? 0)))) - 6
    );
  };
  // Numbers must be read whole, so crowded ones are thinned. Words wrap, then take turns on two rows.
  const hasWords = all.some(({ label }) => /\p{L}{2}/u.test(label));
  const widest = Math.max(
    ...all.flatMap(({ label }) => (hasWords ? label.split(" ") : label)).map((part) => textWidth(part)),
  );
  const needed = hasWords ? Math.min(widest, NARROWEST_WORD) : widest;
  let ticks = all;
  for (let stride = 2; ticks.length > 1 && roomFor(ticks) < needed; stride++) ticks = everyNth(all, stride);
  const rows =
    hasWords && ticks.length > 1 && roomFor(ticks) < widest
      ? [0, 1].map((row) => ticks.filter((_, index) => index % 2 === row))
      : [ticks];

  const room = roomFor(rows[0]);
  let labelHeight = 0;
  for (const row of rows) {
    const rowTop = top + labelHeight;
    const heights = row.map(({ value, label }) => {
      const at = frame.toPixel(value);
      const lines = wrap(label, room, 3);
      const half = Math.max(...lines.map((line) => textWidth(line)), 0) / 2;
      const x = Math.min(Math.max(at, half), frame.width - half);
      if (side === "below")
        svg.append(svgElement("path", { d: `M${at} ${top}V${rowTop + 4}`, stroke: paint("edge") }));
      return addLines(svg, lines, { x, top: rowTop + 6, fill: paint("muted"), anchor: "middle" });
    });
    labelHeight += Math.max(0, ...heights);
  }

  const lines = wrap(axis.label, span, 3);
  const placement = { x: frame.left + span / 2, top: top + labelHeight + 10, fill: paint("ink") };
  return labelHeight + 11 + addLines(svg, lines, { ...placement, anchor: "middle" });
}
