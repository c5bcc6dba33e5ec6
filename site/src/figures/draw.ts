// Lays a figure out as one SVG: legend, then each panel as an Observable plot, then the shared x axis.
import * as Plot from "@observablehq/plot";
import { type Domain, domainOf, everyNth, ticksOf } from "./axes";
import { addLegend } from "./legend";
import { markOf, type Paint } from "./marks";
import type { Axis, Figure, Layer, Panel } from "./spec";
import { addLines, FONT_FAMILY, FONT_SIZE, LINE_HEIGHT, STRONG, svgElement, textWidth, wrap } from "./text";
import { addXAxis } from "./xAxis";

/** Where the plotting area lies in the SVG, for whatever is laid over it. */
export interface Frame {
  width: number;
  height: number;
  left: number;
  right: number;
  toPixel: (x: number) => number;
  panels: { top: number; bottom: number; toPixel: (y: number) => number }[];
}

export interface Drawing {
  svg: SVGSVGElement;
  frame: Frame;
}

const TICK_GAP = 8;
const PANEL_PADDING = 9;
const SHORT_PANEL = 170;
const TALL_PANEL = 600;

/** Colours that follow the page's theme without a redraw. */
const themePaint: Paint = (token) => `var(--${token})`;

interface DrawOptions {
  paint?: Paint;
  /** Pixels left clear above the first panel. */
  headroom?: number;
}

export function drawFigure(
  figure: Figure,
  width: number,
  { paint = themePaint, headroom = 0 }: DrawOptions = {},
): Drawing {
  const svg = svgElement("svg", { "font-family": FONT_FAMILY, "font-size": FONT_SIZE });
  const layers = figure.panels.flatMap((panel) => panel.layers);
  const xDomain = domainOf(figure.x, layers, "x");
  const panels = figure.panels.map((panel) => measurePanel(panel, width));
  const endLabels = ticksOf(figure.x, xDomain, 4).map((tick) => textWidth(tick.label));
  const overhang = (labelWidth = 0) => Math.min(Math.max(labelWidth / 2, 8), 18);
  const left = Math.ceil(Math.max(overhang(endLabels[0]), ...panels.map((panel) => panel.labelWidth)));
  const right = width - Math.ceil(overhang(endLabels.at(-1)));
  const x = scaleOf(figure.x, xDomain, [left, right]);
  const frame: Frame = { width, height: 0, left, right, toPixel: Plot.scale({ x }).apply, panels: [] };

  let top = addLegend(svg, figure, width, 0, paint);
  for (const { panel, domain, ticks } of panels) {
    top += addLines(svg, wrap(panel.title ?? "", width, 2, STRONG), {
      x: 0,
      top,
      fill: paint("ink"),
      font: STRONG,
    });
    top += addLines(svg, wrap(panel.y.label, width, 2), { x: 0, top, fill: paint("muted") }) + PANEL_PADDING;
    if (frame.panels.length === 0) top += headroom;
    // The axis at the foot would be out of sight.
    if (panel.height > TALL_PANEL)
      top +=
        addXAxis(svg, { ...figure.x, label: "" }, xDomain, frame, top - PANEL_PADDING, paint, "above") -
        PANEL_PADDING -
        4;
    const bottom = top + panel.height;
    const y = scaleOf(panel.y, domain, [bottom, top]);
    const toPixel = Plot.scale({ y }).apply;

    for (const { value, lines } of ticks) {
      const at = toPixel(value);
      svg.append(svgElement("path", { d: `M${left} ${at}H${right}`, stroke: paint("grid") }));
      const labelTop = at - (lines.length * LINE_HEIGHT) / 2;
      addLines(svg, lines, { x: left - TICK_GAP, top: labelTop, fill: paint("muted"), anchor: "end" });
    }
    svg.append(svgElement("path", { d: `M${left} ${bottom}H${right}`, stroke: paint("edge") }));

    const plot = Plot.plot({
      width,
      height: bottom,
      marginTop: top,
      marginBottom: 0,
      marginLeft: left,
      marginRight: width - right,
      x,
      y,
      marks: panel.layers.map((layer) =>
        markOf(layer, paint, leaves(layer, "x", xDomain) || leaves(layer, "y", domain)),
      ),
    });
    // Only the marks are kept, in a group that restores the anchor which Plot's text inherits.
    const marks = svg.appendChild(svgElement("g", { "text-anchor": "middle" }));
    marks.append(...[...plot.children].filter((child) => child.tagName !== "style"));
    frame.panels.push({ top, bottom, toPixel });
    top = bottom + PANEL_PADDING + 3;
  }

  top -= PANEL_PADDING + 3;
  frame.height = Math.ceil(top + addXAxis(svg, figure.x, xDomain, frame, top, paint));
  svg.setAttribute("viewBox", `0 0 ${width} ${frame.height}`);
  return { svg, frame };
}

function scaleOf(axis: Axis, domain: Domain, range: [number, number]): Plot.ScaleOptions {
  return { type: axis.scale ?? "linear", domain, range, axis: null };
}

function leaves(layer: Layer, dimension: "x" | "y", domain: Domain): boolean {
  const isOutside = (value: number) => (value - domain[0]) * (value - domain[1]) > 0;
  return [layer[dimension], layer[`${dimension}2`]].some((values) => values?.some(isOutside));
}

function measurePanel(wanted: Panel, width: number) {
  const domain = domainOf(wanted.y, wanted.layers, "y");
  const isOfRows = wanted.y.ticks?.some(({ value, label }) => value === -1 || /\p{L}/u.test(label));
  const { height, ticks } = (isOfRows ? namedRows : numberedTicks)(wanted, domain, width);
  const labelWidth = Math.max(
    0,
    ...ticks.flatMap((tick) => tick.lines.map((line) => textWidth(line) + TICK_GAP + 1)),
  );
  return { panel: { ...wanted, height }, domain, ticks, labelWidth };
}

/** Every row keeps its whole name, so the panel grows where names must wrap. */
function namedRows(panel: Panel, domain: Domain, width: number) {
  const ticks = ticksOf(panel.y, domain, 0).map(({ value, label }) => ({
    value,
    lines: wrap(label, width * 0.38, 3),
  }));
  const lines = Math.max(0, ...ticks.map((tick) => tick.lines.length));
  return {
    height: Math.max(panel.height, ticks.length * (lines * LINE_HEIGHT + (lines > 1 ? 8 : 2))),
    ticks,
  };
}

function numberedTicks(panel: Panel, domain: Domain, width: number) {
  // On a phone, a tall figure would push the sliders that move it off the screen.
  const height = Math.min(panel.height, Math.max(SHORT_PANEL, Math.round(width / 2)));
  const all = ticksOf(panel.y, domain, Math.max(2, height / 45));
  const kept = everyNth(all, Math.ceil((all.length * FONT_SIZE) / (height + FONT_SIZE)));
  return { height, ticks: kept.map(({ value, label }) => ({ value, lines: wrap(label, width / 3, 1) })) };
}
