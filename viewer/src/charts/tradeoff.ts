import { extent } from "d3-array";
import { scaleLog } from "d3-scale";
import { ACCENT, INK, seriesColor } from "../color/palette";
import type { Manifest, ScoreName } from "../data/manifest";
import type { Report, ScoredMap } from "../data/report";
import { fill, html, svg } from "../dom";
import { quantity } from "../format";
import type { App, Store } from "../state";
import { type Axis, chartFrame, line } from "./frame";

/** Both planes show each fault's size on a logarithmic axis, where good maps do not crowd. */
interface Plane {
  label: string;
  /** Whether a fault's size is what its score lacks of 1. */
  shortfall: boolean;
  best: string;
  axes: [ScoreName, string][];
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
      ["falseStress", "False-neighbour stress"],
      ["tearStress", "Tear stress"],
    ],
  },
];

function axisFor(faults: number[], label: string, shortfall: boolean): Axis {
  const [low = 1e-3, high = 0.1] = extent(faults.filter((fault) => fault > 0));
  const margin = Math.max(1.05, (high / low) ** 0.1);
  const domain = [low / margin, high * margin];
  const scale = scaleLog()
    .domain(shortfall ? domain.reverse() : domain)
    .clamp(true);
  const isNamed = scale.tickFormat(7);
  const ticks = scale.ticks(7).filter((tick) => isNamed(tick) !== "");
  const format = (fault: number): string => String(Number((1 - fault).toFixed(9)));
  return { scale, label, ticks, format: shortfall ? format : quantity };
}

function lambdaOf(map: ScoredMap): string {
  return `λ = ${quantity(map.tradeoff ?? Number.NaN)}`;
}

function curveOf({ maps }: Report): ScoredMap[] {
  return maps.filter((map) => map.tradeoff !== null);
}

function choose(store: Store, map: ScoredMap): void {
  store.set({ shown: [map, ...store.state.shown.slice(1)], active: 0 });
}

function curveChart(
  { report, store }: App,
  plane: Plane,
  suggested: ScoredMap,
  holder: Element,
): SVGElement {
  const { clientWidth: width, clientHeight: height } = holder;
  const faultOf = ({ scores }: ScoredMap, side: number): number => {
    const { value } = scores[plane.axes[side][0]];
    return plane.shortfall ? 1 - value : value;
  };
  const axes = plane.axes.map(([, label], side) =>
    axisFor(
      report.maps.map((map) => faultOf(map, side)),
      label,
      plane.shortfall,
    ),
  );
  const chart = chartFrame(axes[0], axes[1], width, height);
  const placeOf = (map: ScoredMap): number[] =>
    axes.map(({ scale }, side) => scale(faultOf(map, side)));
  const dot = (map: ScoredMap, kind: string, r: number, fill: string): SVGElement => {
    const [cx, cy] = placeOf(map);
    const onclick = (): void => (map.tradeoff === null ? undefined : choose(store, map));
    return svg("circle", { class: kind, cx, cy, r, fill, onclick }, svg("title", {}, map.name));
  };
  const taken: number[][] = [];
  const caption = (map: ScoredMap, text: string, color: string): SVGElement => {
    const [cx, cy] = placeOf(map);
    const side = cx > width / 2 ? -1 : 1;
    let y = cy + (map === store.state.shown[0] || cy > height - 80 ? -6 : 14);
    while (taken.some(([x0, y0]) => Math.abs(x0 - cx) < 70 && Math.abs(y0 - y) < 15)) y += 15;
    taken.push([cx, y]);
    const anchor = side < 0 ? "end" : "start";
    return svg(
      "text",
      { class: "caption", x: cx + 14 * side, y, "text-anchor": anchor, fill: color },
      text,
    );
  };

  const curve = curveOf(report);
  const [current, ...others] = store.state.shown;
  const captioned = new Set([current, curve[0], curve[curve.length - 1]]);
  chart.append(
    line(curve.map(placeOf), "#aab4c2"),
    dot(suggested, "suggested", 10, "none"),
    ...curve.map((map) => dot(map, "step", 4, INK)),
    ...others.map((map, index) => dot(map, "other", 5.5, seriesColor(index + 1))),
    dot(current, "current", 7, ACCENT),
    ...[...captioned].map((map) => caption(map, lambdaOf(map), map === current ? ACCENT : INK)),
    ...others.map((map, index) => caption(map, map.name, seriesColor(index + 1))),
  );
  return chart;
}

/** Moves the first panel along a sweep's curve. */
export function tradeoffSlider({ report, store }: App): HTMLElement {
  const curve = curveOf(report);
  const slider = html("input", {
    id: "tradeoff",
    type: "range",
    max: curve.length - 1,
    "aria-label": "Trade-off λ",
    oninput: () => choose(store, curve[slider.valueAsNumber]),
  });
  store.watch(["shown"], ({ shown: [current] }) => {
    slider.valueAsNumber = curve.indexOf(current);
    slider.ariaValueText = lambdaOf(current);
  });
  return html("div", { class: "slider" }, "Fewer false neighbours", slider, "Fewer tears");
}

export function tradeoffCard(app: App, sweep: NonNullable<Manifest["sweep"]>): HTMLElement {
  const suggested = app.report.maps[sweep.suggested];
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
    fill(
      note,
      `The best maps lie at the ${plane.best}; the axes are logarithmic. `,
      `The ring marks ${lambdaOf(suggested)}, which has ${sweep.rule}.`,
      suggested.scores.estimated && " All these scores are estimates.",
    );
    if (holder.clientWidth > 0) fill(holder, curveChart(app, plane, suggested, holder));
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
