import type { ScaleContinuousNumeric } from "d3-scale";
import { type Child, html, svg } from "../dom";
import { quantity } from "../format";

export interface Axis {
  scale: ScaleContinuousNumeric<number, number>;
  label: string;
  ticks?: number[];
  format?: (tick: number) => string;
}

const MARGIN = { left: 58, right: 16, top: 10, bottom: 42 };

/** The axis's ticks, without those whose labels would touch. */
function ticksOf({ scale, ticks = scale.ticks(5) }: Axis, room: number): number[] {
  let last = Infinity;
  return ticks.filter((tick) => {
    if (Math.abs(scale(tick) - last) < room) return false;
    last = scale(tick);
    return true;
  });
}

/** Sets the scales' ranges, and returns a chart with its grid and axes, ready for marks. */
export function chartFrame(x: Axis, y: Axis, width: number, height: number): SVGElement {
  const [left, right] = [MARGIN.left, width - MARGIN.right];
  const [bottom, top] = [height - MARGIN.bottom, MARGIN.top];
  x.scale.range([left, right]);
  y.scale.range([bottom, top]);
  const across = ticksOf(x, 38).flatMap((tick) => [
    svg("path", { class: "grid", d: `M${x.scale(tick)},${top}V${bottom}` }),
    svg(
      "text",
      { x: x.scale(tick), y: bottom + 16, "text-anchor": "middle" },
      (x.format ?? quantity)(tick),
    ),
  ]);
  const up = ticksOf(y, 20).flatMap((tick) => [
    svg("path", { class: "grid", d: `M${left},${y.scale(tick)}H${right}` }),
    svg(
      "text",
      { x: left - 7, y: y.scale(tick) + 4, "text-anchor": "end" },
      (y.format ?? quantity)(tick),
    ),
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
