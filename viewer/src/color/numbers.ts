import { extent, ticks } from "d3-array";
import type { Report, ScoredMap } from "../data/report";
import { quantities, quantity } from "../format";
import { memoize } from "../memoize";
import { blankColoring, type Coloring, type LegendItem, type Scheme } from "./coloring";
import { AMOUNT, colorAlong, RAMP_TOP, UNKNOWN } from "./palette";

export const LEVELS = ticks(0, 1, 10);
export const NO_VALUE: LegendItem = { color: UNKNOWN, label: "No value" };

/** Levels are cut off at -1 and 1, and those farthest from 0 come out on top. */
export function byLevel(
  { size }: Report,
  levelOf: (row: number) => number,
  colorOf: (level: number) => number,
): Coloring {
  const coloring = blankColoring(size);
  for (let row = 0; row < size; row++) {
    const level = Math.max(-1, Math.min(1, levelOf(row)));
    coloring.colors[row] = Number.isNaN(level) ? UNKNOWN : colorOf(level);
    coloring.priority[row] = RAMP_TOP * Math.abs(level);
  }
  return coloring;
}

/** `own` gives a map's values, where the maps do not all share `values`. */
export function numberScheme(
  report: Report,
  range: number,
  title: string,
  values: Float64Array,
  own?: (map: ScoredMap) => Float64Array,
): Scheme {
  const [low = 0, top = 0] = extent(values);
  const span = (top - low) * range;
  const colorOf = colorAlong(AMOUNT);
  const paint = memoize((shown: Float64Array) =>
    byLevel(report, (row) => (shown[row] - low) / (span || 1), colorOf),
  );
  const ends = quantities([low, low + span]);
  const high = ends[1] + (range < 1 ? " or more" : "");
  const ramp = { colors: LEVELS.map(colorOf), low: ends[0], high };
  const unknown = values.some(Number.isNaN) ? [NO_VALUE] : [];
  const constant = values.includes(low)
    ? [{ color: colorOf(0), label: `All ${quantity(low)}` }]
    : [];
  return {
    adjustable: span > 0,
    legend:
      span > 0 ? { title, ramp, items: unknown } : { title, items: [...constant, ...unknown] },
    color: (map) => paint(own?.(map) ?? values),
  };
}
