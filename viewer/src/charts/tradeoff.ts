import { extent } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import { ACCENT, INK, seriesColor } from "../color/palette";
import type { Manifest, ScoreName } from "../data/manifest";
import type { ScoredMap } from "../data/report";
import { fill, html, svg } from "../dom";
import { quantity } from "../format";
import type { App } from "../state";
import { type Axis, chartFrame, line } from "./frame";

interface Plane {
  label: string;
  logarithmic: boolean;
  best: string;
  axes: [ScoreName, string][];
}

const PLANES: Plane[] = [
  {
    label: "Ranks",
    logarithmic: false,
    best: "top right",
    axes: [
      ["trustworthiness", "Trustworthiness (fewer false neighbours →)"],
      ["continuity", "Continuity (fewer tears →)"],
    ],
  },
  {
    label: "Stresses",
    logarithmic: true,
    best: "bottom left",
    axes: [
      ["falseStress", "False-neighbour stress"],
      ["tearStress", "Tear stress"],
    ],
  },
];

const WIDTH = 480;
const HEIGHT = 400;

function axisFor(values: number[], label: string, logarithmic: boolean): Axis {
  if (logarithmic) {
    const [low = 0.1, high = 1] = extent(values.filter((value) => value > 0));
    const scale = scaleLog()
      .domain([low / 1.5, high * 1.5])
      .nice()
      .clamp(true);
    const named = scale.tickFormat(5);
    return { scale, label, ticks: scale.ticks(5).filter((tick) => named(tick) !== "") };
  }
  const [low = 0, high = 1] = extent(values);
  const margin = Math.max(0.08 * (high - low), 1e-3);
  const scale = scaleLinear().domain([low - margin, high + margin]);
  return { scale, label, ticks: scale.ticks(5).filter((tick) => tick <= 1) };
}

function lambdaOf(map: ScoredMap): string {
  return `λ = ${quantity(map.tradeoff ?? Number.NaN)}`;
}

function curveChart(
  { report: { maps }, store }: App,
  plane: Plane,
  suggested: ScoredMap,
  choose: (map: ScoredMap) => void,
): SVGElement {
  const [x, y] = plane.axes.map(([name, label]) =>
    axisFor(
      maps.map((map) => map.scores[name].value),
      label,
      plane.logarithmic,
    ),
  );
  const chart = chartFrame(x, y, WIDTH, HEIGHT);
  const placeOf = (map: ScoredMap): number[] =>
    [x, y].map(({ scale }, side) => scale(Math.max(map.scores[plane.axes[side][0]].value, 1e-300)));
  const dot = (map: ScoredMap, kind: string, r: number, color: string): SVGElement => {
    const [cx, cy] = placeOf(map);
    const onclick = (): void => (map.tradeoff === null ? undefined : choose(map));
    return svg(
      "circle",
      { class: kind, cx, cy, r, fill: color, onclick },
      svg("title", {}, map.name),
    );
  };
  const taken: number[][] = [];
  const caption = (map: ScoredMap, text: string): SVGElement => {
    const [cx, cy] = placeOf(map);
    const side = cx > WIDTH / 2 ? -1 : 1;
    let at = cy + (cy < HEIGHT - 80 ? 18 : -10);
    while (taken.some(([x0, y0]) => Math.abs(x0 - cx) < 90 && Math.abs(y0 - at) < 14)) at += 14;
    taken.push([cx, at]);
    const anchor = side < 0 ? "end" : "start";
    return svg("text", { class: "caption", x: cx + 9 * side, y: at, "text-anchor": anchor }, text);
  };

  const curve = maps.filter((map) => map.tradeoff !== null);
  const [current, ...others] = store.state.shown;
  const captioned = new Set([current, curve[0], curve[curve.length - 1]]);
  chart.append(
    line(curve.map(placeOf), "#8d99ab"),
    dot(suggested, "suggested", 10, "none"),
    ...curve.map((map) => dot(map, "step", 4, INK)),
    ...others.map((map, index) => dot(map, "other", 5.5, seriesColor(index + 1))),
    dot(current, "current", 7, ACCENT),
    ...[...captioned].map((map) => caption(map, lambdaOf(map))),
    ...others.map((map) => caption(map, map.name)),
  );
  return chart;
}

/** A sweep's curve, and the slider that moves the first panel along it. */
export function tradeoffCard(app: App, sweep: NonNullable<Manifest["sweep"]>): HTMLElement {
  const { report, store } = app;
  const curve = report.maps.filter((map) => map.tradeoff !== null);
  const suggested = report.maps[sweep.suggested];
  const choose = (map: ScoredMap): void =>
    store.set({ shown: [map, ...store.state.shown.slice(1)], active: 0 });

  const slider = html("input", {
    id: "tradeoff",
    type: "range",
    max: curve.length - 1,
    "aria-label": "Trade-off λ",
    oninput: () => choose(curve[slider.valueAsNumber]),
  });
  const value = html("output");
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
    const [current] = store.state.shown;
    slider.valueAsNumber = curve.indexOf(current);
    slider.ariaValueText = lambdaOf(current);
    fill(value, lambdaOf(current));
    for (const [index, tab] of tabs.entries()) tab.ariaPressed = String(PLANES[index] === plane);
    fill(holder, curveChart(app, plane, suggested, choose));
    fill(
      note,
      `The best maps lie at the ${plane.best}. The ring marks ${lambdaOf(suggested)}, `,
      `which has ${sweep.rule}.`,
      current.scores.estimated && " All these scores are estimates.",
    );
  };
  store.watch(["shown"], render);

  const head = html(
    "div",
    { class: "section-head" },
    html("h2", {}, "The trade-off between the two faults"),
    html("div", { class: "tabs" }, ...tabs),
  );
  const ends = [html("span", {}, "Fewer false neighbours"), value, html("span", {}, "Fewer tears")];
  return html(
    "section",
    { class: "card tradeoff", "data-chart": "tradeoff" },
    head,
    html("div", { class: "slider" }, slider, ...ends),
    holder,
    note,
  );
}
