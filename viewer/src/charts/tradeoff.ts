import { extent } from "d3-array";
import { scaleLog } from "d3-scale";
import { type ScoredMap, scoreOf } from "../data/report";
import { fill, html, svg } from "../dom";
import { quantity } from "../format";
import type { App } from "../state";
import { type Caption, placeCaptions } from "./captions";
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

/** What a sweep or a ranking draws with. */
export interface Pen {
  placeOf(map: ScoredMap): number[];
  dot(map: ScoredMap, kind: string, radius: number, color: string): SVGElement;
  caption(map: ScoredMap, text: string, color: string): void;
}

function planeChart(
  { report, store }: App,
  plane: Plane,
  { clientWidth: width, clientHeight: height }: Element,
  draw: (pen: Pen) => SVGElement[],
): SVGElement {
  const faultOf = (map: ScoredMap, side: number): number => {
    const { value } = scoreOf(map, plane.axes[side][0]);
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
  const captions: Caption[] = [];
  const marks = draw({
    placeOf,
    dot: (map, kind, r, fill) => {
      const [cx, cy] = placeOf(map);
      const onclick = (): void => store.show(map);
      return svg("circle", { class: kind, cx, cy, r, fill, onclick }, svg("title", {}, map.name));
    },
    caption: (map, text, color) => captions.push({ at: placeOf(map), text, color }),
  });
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
    fill(
      note,
      `The best maps lie at the ${plane.best}; the axes are logarithmic. ${advice}`,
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
