import { max, min } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import { AMOUNT, css, RAMP_TOP, seriesColor } from "../color/palette";
import type { ScoredMap } from "../data/report";
import { byId, fill, html, svg } from "../dom";
import { count, counted } from "../format";
import type { App } from "../state";
import { chartCard, chartFrame, line } from "./frame";

const WIDTH = 330;
const HEIGHT = 270;

const CURVES = {
  trustworthiness: ["Trustworthiness", "Higher means fewer false neighbours"],
  continuity: ["Continuity", "Higher means fewer tears"],
};

function qualityCard(maps: ScoredMap[], name: keyof typeof CURVES, k: number): HTMLElement {
  const [label, meaning] = CURVES[name];
  const longest = Math.max(2, k, ...maps.flatMap(({ curve }) => curve.k));
  const lowest = min(maps.flatMap(({ curve }) => [...curve.trustworthiness, ...curve.continuity]));
  const x = scaleLog().domain([1, longest]);
  const y = scaleLinear()
    .domain([Math.min(0.99, lowest ?? 0), 1])
    .nice(5);
  const ticks = longest < 100 ? [1, 2, 5, 10, 20, 50] : [1, 10, 100, 1e3, 1e4, 1e5, 1e6];
  const chart = chartFrame(
    { scale: x, label: "Neighbours judged by, k", ticks: ticks.filter((tick) => tick <= longest) },
    { scale: y, label },
    WIDTH,
    HEIGHT,
  );
  chart.append(
    svg("path", { class: "guide", d: `M${x(k)},${y.range()[0]}V${y(1)}` }),
    svg("text", { x: x(k) + 5, y: y.range()[0] - 6 }, `k = ${k}`),
    ...maps.map(({ curve }, index) =>
      line(
        curve.k.map((at, step) => [x(at), y(curve[name][step])]),
        seriesColor(index),
      ),
    ),
  );
  const keys = maps.map((map, index) =>
    html("span", { class: "key", style: `--color: ${seriesColor(index)}` }, map.name),
  );
  const sampled = maps[0].curve.sampledPoints;
  return chartCard(
    name,
    `${label} at every scale`,
    chart,
    html("p", { class: "keys" }, ...keys),
    html(
      "p",
      { class: "note" },
      `${meaning}, from the nearest point to half the data.`,
      sampled > 0 && ` Estimated from ${counted(sampled, "random point")}.`,
    ),
  );
}

function shepardCard({ name, shepard, shepardCounts }: ScoredMap): HTMLElement {
  const { bins, dataExtent, mapExtent, pairs, sampled } = shepard;
  const x = scaleLinear().domain([0, dataExtent]);
  const y = scaleLinear().domain([0, mapExtent]);
  const chart = chartFrame(
    { scale: x, label: "Distance in the data" },
    { scale: y, label: "Distance in the map" },
    WIDTH,
    HEIGHT,
  );
  const width = (x(dataExtent) - x(0)) / bins;
  const height = (y(0) - y(mapExtent)) / bins;
  const fullest = max(shepardCounts) ?? 1;
  // One path for each shade, as thousands of rectangles would slow the slider of a sweep.
  const shades = 24;
  const paths = new Array<string>(shades + 1).fill("");
  for (const [bin, held] of shepardCounts.entries()) {
    if (held === 0) continue;
    const corner = [x(0) + (bin % bins) * width, y(0) - Math.floor(bin / bins) * height];
    paths[Math.ceil(shades * Math.sqrt(held / fullest))] +=
      `M${corner}h${width}v${-height}h${-width}z`;
  }
  for (const [shade, d] of paths.entries()) {
    const color = css(AMOUNT[Math.round(RAMP_TOP * (0.1 + (0.9 * shade) / shades))]);
    if (d) chart.append(svg("path", { class: "density", d, fill: color }));
  }
  return chartCard(
    "shepard",
    `Distances in ${name}`,
    chart,
    html(
      "p",
      { class: "note" },
      `A Shepard diagram of ${sampled ? `${count(pairs)} random` : `all ${count(pairs)}`} pairs, `,
      "darker where there are more. A faithful map gives a thin rising line. ",
      "Tears lie above it and false neighbours below.",
    ),
  );
}

export function showCharts({ report, store }: App): void {
  store.watch(["shown"], ({ shown }) => {
    fill(
      byId("charts"),
      qualityCard(shown, "trustworthiness", report.k),
      qualityCard(shown, "continuity", report.k),
      ...shown.map(shepardCard),
    );
  });
}
