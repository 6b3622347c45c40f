import { extent } from "d3-array";
import { scaleLog } from "d3-scale";
import { type ScoredMap, scoreOf } from "../data/report";
import { fill, html, svg } from "../dom";
import { quantities } from "../format";
import type { App } from "../state";
import { type Caption, placeCaptions } from "./captions";
import { bindDotClicks } from "./dot-clicks";
import { type Axis, chartFrame } from "./frame";

/** Both planes show each fault's size on a logarithmic axis, where good maps do not crowd. */
interface Plane {
  label: string;
  /** Whether a fault's size is what its score lacks of 1. */
  shortfall: boolean;
  best: string;
  axes: [score: string, label: string][];
}

const PLANES: Plane[] = [
  {
    label: "Ranks",
    shortfall: true,
    best: "top right",
    axes: [
      ["trustworthiness", "Trustworthiness (fewer false neighbours →)"],
      ["continuity", "Continuity (fewer tears →)"],
    ],
  },
  {
    label: "Stresses",
    shortfall: false,
    best: "bottom left",
    axes: [
      ["false_neighbor_stress", "False-neighbour stress"],
      ["tear_stress", "Tear stress"],
    ],
  },
];

function faultOf({ axes, shortfall }: Plane, map: ScoredMap, side: number): number {
  const { value } = scoreOf(map, axes[side][0]);
  return shortfall ? 1 - value : value;
}

/** A logarithm has no place for no fault, so that gets one of its own, beyond the others. */
function axisFor(faults: number[], label: string, shortfall: boolean): Axis & { none?: number } {
  const [low = 1e-3, high = 0.1] = extent(faults.filter((fault) => fault > 0));
  const margin = Math.max(1.05, (high / low) ** 0.1);
  const logarithmic = scaleLog().domain([low / margin, high * margin]);
  const isNamed = logarithmic.tickFormat(7);
  const ticks = logarithmic.ticks(7).filter((tick) => isNamed(tick) !== "");
  const none = faults.some((fault) => fault <= 0) ? [low / margin ** 3] : [];
  const domain = [(none[0] ?? low) / margin ** (none.length > 0 ? 0.5 : 1), high * margin];
  const texts = shortfall
    ? ticks.map((fault) => `${Number((1 - fault).toFixed(14))}`)
    : quantities(ticks);
  return {
    scale: scaleLog().domain(shortfall ? domain.reverse() : domain),
    label,
    ticks: [...none, ...ticks],
    format: (tick) => texts[ticks.indexOf(tick)] ?? (shortfall ? "1" : "0"),
    none: none[0],
  };
}

/** What a sweep or a ranking draws with. */
export interface Pen {
  placeOf(map: ScoredMap): number[];
  dot(map: ScoredMap, kind: string, radius: number, color: string): SVGElement;
  /** Handles a click that means `map`, whatever dots lie near. */
  opener(map: ScoredMap): (event: Event) => void;
  caption(map: ScoredMap, text: string, color: string): void;
}

function planeChart(
  { report, store }: App,
  plane: Plane,
  { clientWidth: width, clientHeight: height }: Element,
  draw: (pen: Pen) => SVGElement[],
): SVGElement {
  const axes = plane.axes.map(([, label], side) =>
    axisFor(
      report.maps.map((map) => faultOf(plane, map, side)),
      label,
      plane.shortfall,
    ),
  );
  const chart = chartFrame(axes[0], axes[1], width, height);
  const placeOf = (map: ScoredMap): number[] =>
    axes.map(({ scale, none = 0 }, side) => scale(Math.max(none, faultOf(plane, map, side))));
  const opener = (map: ScoredMap) => (event: Event) => {
    event.stopPropagation();
    store.show(map);
  };
  const captions: Caption[] = [];
  const marks = draw({
    placeOf,
    dot: (map, kind, r, fill) => {
      const [cx, cy] = placeOf(map);
      return svg("circle", { class: kind, cx, cy, r, fill }, svg("title", {}, map.name));
    },
    opener,
    caption: (map, text, color) =>
      captions.push({ at: placeOf(map), text, color, onclick: opener(map) }),
  });
  const dots = report.maps.map((map) => ({ map, at: placeOf(map) }));
  bindDotClicks(chart, dots, (map) => store.show(map));
  const room = axes.map(({ scale }) => extent(scale.range()) as number[]);
  chart.append(...marks, ...placeCaptions(captions, report.maps.map(placeOf), room));
  return chart;
}

/** All maps of the page, by the sizes of their two faults. */
export function tradeoffCard(
  app: App,
  advice: string,
  draw: (pen: Pen) => SVGElement[],
): HTMLElement {
  const holder = html("div", { class: "curve" });
  const note = html("p", { class: "note" });
  let plane = PLANES[0];
  const tabs = PLANES.map((each) => {
    const onclick = (): void => {
      plane = each;
      render();
    };
    return html("button", { onclick }, each.label);
  });
  const render = (): void => {
    for (const [index, tab] of tabs.entries()) tab.ariaPressed = String(PLANES[index] === plane);
    const hasPerfect = app.report.maps.some((map) =>
      plane.axes.some((_, side) => faultOf(plane, map, side) <= 0),
    );
    fill(
      note,
      `The best maps lie at the ${plane.best}; the axes are logarithmic${hasPerfect ? ", with a place of its own for a perfect score" : ""}. ${advice}`,
      app.report.maps[0].estimated && " All these scores are estimates.",
    );
    if (holder.clientWidth > 0) fill(holder, planeChart(app, plane, holder, draw));
  };
  app.store.watch(["shown"], render);
  new ResizeObserver(render).observe(holder);

  const head = html(
    "div",
    { class: "section-head" },
    html("h2", {}, "The trade-off between the faults"),
    html("div", { class: "tabs" }, ...tabs),
  );
  return html("section", { class: "card tradeoff" }, head, holder, note);
}
