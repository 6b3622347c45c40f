import { quantile } from "d3-array";
import type { Report } from "../data/report";
import { quantities } from "../format";
import { memoize } from "../memoize";
import { shortNames } from "../short-names";
import {
  blankColoring,
  type Coloring,
  FALSE_MARK,
  type Legend,
  type LegendItem,
  TORN_MARK,
} from "./coloring";
import { FALSE_INK, NEARNESS, pixel, RAMP_TOP, TORN_INK, UNKNOWN } from "./palette";

/** Every point shaded by how near it is to one point in the data. The same in every map. */
export interface Proximity {
  coloring: Coloring;
  /** The rows that are shaded at all, where they are few. */
  shaded?: number[];
  legend: Legend;
}

/** The shading ends here, so that an outlier does not use up the scale. */
const FAR_QUANTILE = 0.9;
const QUANTILE_SAMPLE = 2000;
const SECOND_STEP_SHADE = Math.round(0.5 * RAMP_TOP);

const FAULT_ITEMS: LegendItem[] = [
  { color: pixel(FALSE_INK), mark: FALSE_MARK, label: "False neighbour: near only in the map" },
  { color: pixel(TORN_INK), mark: TORN_MARK, label: "Torn away: near only in the data" },
];

function shade({ colors, priority }: Coloring, row: number, step: number): void {
  colors[row] = NEARNESS[step];
  priority[row] = step;
}

function byDistance(distances: Float64Array, point: number, name: string): Proximity {
  const size = distances.length;
  const stride = Math.ceil(size / QUANTILE_SAMPLE);
  const sample: number[] = [];
  let near = Infinity;
  for (let row = 0; row < size; row++) {
    if (row === point) continue;
    if (distances[row] < near) near = distances[row];
    if (row % stride === 0) sample.push(distances[row]);
  }
  if (near === Infinity) near = 0;
  const far = quantile(sample, FAR_QUANTILE) ?? near;
  const perUnit = RAMP_TOP / (far - near || Number.MIN_VALUE * 1e20);

  const coloring = blankColoring(size);
  let missing = false;
  for (let row = 0; row < size; row++) {
    const steps = Math.round(Math.max(0, distances[row] - near) * perUnit);
    if (Number.isNaN(steps)) {
      missing = true;
      coloring.colors[row] = UNKNOWN;
    } else {
      shade(coloring, row, Math.max(0, RAMP_TOP - steps));
    }
  }
  const colors = [...NEARNESS].filter((_, step) => step % 15 === 0).reverse();
  const [low, high] = quantities([near, far]);
  return {
    coloring,
    legend: {
      title: `Distance to ${name} in the data`,
      ramp: { colors, low: `alike: ${low}`, high: `unlike: ${high} or more` },
      items: missing
        ? [...FAULT_ITEMS, { color: UNKNOWN, label: "Distance unknown" }]
        : FAULT_ITEMS,
      note: "In a faithful map, the dark cells lie together around the point.",
    },
  };
}

/** One for all hovers, as clearing a million points for each would take too long. */
const sparseShading = memoize((size: number) => {
  const coloring = blankColoring(size);
  coloring.colors.fill(NEARNESS[0]);
  return { coloring, shaded: [] as number[] };
});

function byNeighborLists(
  { maps, size, listed: k }: Report,
  point: number,
  name: string,
): Proximity {
  const neighborsOf = (row: number) => maps[0].trueNeighbors.rows.subarray(row * k, (row + 1) * k);
  const shading = sparseShading(size);
  const { coloring } = shading;
  for (const row of shading.shaded) shade(coloring, row, 0);
  const first = [...neighborsOf(point), point];
  const second = first.flatMap((neighbor) => [...neighborsOf(neighbor)]);
  for (const row of second) shade(coloring, row, SECOND_STEP_SHADE);
  for (const row of first) shade(coloring, row, RAMP_TOP);
  shading.shaded = [...second, ...first];
  const items = [
    { color: NEARNESS[RAMP_TOP], label: `Its ${k} nearest` },
    { color: NEARNESS[SECOND_STEP_SHADE], label: "Their nearest" },
    ...FAULT_ITEMS,
  ];
  const note = "This page holds neighbour lists, not the data, so it has no distances.";
  return {
    ...shading,
    legend: { title: `Neighbours of ${name} in the data`, items, note },
  };
}

export function proximityTo(report: Report, point: number): Proximity {
  const [name] = shortNames([report.idOf(point)], 24);
  return report.data
    ? byDistance(report.data.distancesFrom(point), point, name)
    : byNeighborLists(report, point, name);
}
