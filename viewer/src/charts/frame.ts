import type { ScaleContinuousNumeric } from "d3-scale";
import { type Child, html, svg } from "../dom";
import { quantities } from "../format";

export interface Axis {
  scale: ScaleContinuousNumeric<number, number>;
  label: string;
  ticks?: number[];
  format?: (tick: number) => string;
}

const MARGIN = { left: 58, right: 16, top: 10, bottom: 42 };
const DIGIT_WIDTH = 7;
const LINE_HEIGHT = 14;
/** From the chart's left edge, for the title and the gaps beside the ticks' labels. */
const TITLE_ROOM = 26;

interface Tick {
  at: number;
  text: string;
}

/** The axis's ticks, without those whose labels would touch. */
function ticksOf(axis: Axis, lengthOf: (text: string) => number): Tick[] {
  const { scale, ticks = scale.ticks(5), format } = axis;
  const texts = format ? ticks.map(format) : quantities(ticks);
  const kept: Tick[] = [];
  for (const [place, text] of texts.entries()) {
    const at = scale(ticks[place]);
    const touches = (other: Tick): boolean =>
      Math.abs(at - other.at) < (lengthOf(text) + lengthOf(other.text)) / 2 + 8;
    if (!kept.some(touches)) kept.push({ at, text });
  }
  return kept;
}

function widthOf(text: string): number {
  return DIGIT_WIDTH * text.length;
}

/** Sets the scales' ranges, and returns a chart with its grid and axes, ready for marks. */
export function chartFrame(x: Axis, y: Axis, width: number, height: number): SVGElement {
  const [bottom, top] = [height - MARGIN.bottom, MARGIN.top];
  y.scale.range([bottom, top]);
  const levels = ticksOf(y, () => LINE_HEIGHT);
  const left = Math.max(MARGIN.left, ...levels.map(({ text }) => TITLE_ROOM + widthOf(text)));
  const right = width - MARGIN.right;
  x.scale.range([left, right]);
  const across = ticksOf(x, widthOf).flatMap(({ at, text }) => {
    const within = Math.min(at, width - widthOf(text) / 2);
    return [
      svg("path", { class: "grid", d: `M${at},${top}V${bottom}` }),
      svg("text", { class: "tick", x: within, y: bottom + 16, "text-anchor": "middle" }, text),
    ];
  });
  const up = levels.flatMap(({ at, text }) => [
    svg("path", { class: "grid", d: `M${left},${at}H${right}` }),
    svg("text", { class: "tick", x: left - 7, y: at + 4, "text-anchor": "end" }, text),
  ]);
  const title = (label: string, transform: string): SVGElement =>
    svg("text", { class: "axis-title", "text-anchor": "middle", transform }, label);
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img" },
    svg("desc", {}, `${y.label} against ${x.label}`),
    ...across,
    ...up,
    svg("path", { class: "axis", d: `M${left},${top}V${bottom}H${right}` }),
    title(x.label, `translate(${(left + right) / 2},${height - 5})`),
    title(y.label, `translate(12,${(top + bottom) / 2}) rotate(-90)`),
  );
}

export function line(points: number[][], color: string): SVGElement {
  return svg("polyline", { class: "series", points: points.join(" "), stroke: color });
}

export function chartCard(kind: string, title: string, ...content: Child[]): HTMLElement {
  return html("section", { class: "card", "data-chart": kind }, html("h2", {}, title), ...content);
}
