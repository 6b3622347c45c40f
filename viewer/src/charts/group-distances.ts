import { max } from "d3-array";
import { scaleLinear } from "d3-scale";
import { ACCENT } from "../color/palette";
import type { Grouping } from "../data/findings";
import { html, svg } from "../dom";
import { quantity } from "../format";
import { chartFrame } from "./frame";

export function groupDistances({ distances, groups, groupCount }: Grouping): HTMLElement | null {
  const pairs = distances.flatMap(({ data, ...pair }) =>
    data === null ? [] : [{ ...pair, data }],
  );
  if (pairs.length < 3) return null;
  const [x, y] = (["data", "map"] as const).map((space) =>
    scaleLinear().domain([0, 1.05 * (max(pairs, (pair) => pair[space]) || 1)]),
  );
  const chart = chartFrame(
    { scale: x, label: "Distance in the data" },
    { scale: y, label: "Distance in the map" },
    420,
    260,
  );
  for (const { a, b, data, map } of pairs) {
    const title = `${groups[a].name} and ${groups[b].name}: ${quantity(data)} in the data, ${quantity(map)} in the map`;
    chart.append(
      svg(
        "circle",
        { cx: x(data), cy: y(map), r: 3.5, fill: ACCENT, opacity: 0.6 },
        svg("title", {}, title),
      ),
    );
  }
  const shown = 1 + (max(pairs, ({ b }) => b) ?? 0);
  return html(
    "div",
    { "data-chart": "group-distances" },
    html("h3", {}, "Distances between groups"),
    chart,
    html(
      "p",
      { class: "note" },
      `A dot for each pair of ${shown < groupCount ? `the ${shown} largest ` : ""}groups. `,
      "They rise along a line where the map's distances can be compared.",
      pairs.some(({ estimated }) => estimated) && " Those in the data are estimates.",
    ),
  );
}
