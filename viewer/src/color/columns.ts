import { extent, quantile } from "d3-array";
import type { Report, ScoredMap } from "../data/report";
import { percent, quantities } from "../format";
import { blankColoring, type Scheme } from "./coloring";
import { byLevel, LEVELS, NO_VALUE, numberScheme } from "./numbers";
import { colorAlong, GROUP_COLORS, NEARNESS, TWO_SIDED, UNKNOWN } from "./palette";

function valuesOf({ size }: Report, map: ScoredMap, name: string): Float64Array {
  return Float64Array.from(map.columns.get(name)?.values ?? { length: size });
}

/** A column from a map's method. Maps without it are grey. */
export function methodScheme(report: Report, range: number, name: string, title: string): Scheme {
  const own = (map: ScoredMap): Float64Array => valuesOf(report, map, name);
  const [{ groups, meaning, unit }] = report.maps.flatMap((map) => map.columns.get(name) ?? []);
  if (!groups) {
    const ends = report.maps.flatMap((map) => extent(own(map)).map(Number));
    const all = Float64Array.from([...ends, ...unknownItems(report, name).map(() => Number.NaN)]);
    const scheme = numberScheme(report, range, unit ? `${title} (${unit})` : title, all, own);
    return { ...scheme, legend: { ...scheme.legend, note: meaning } };
  }
  const colorOf = (group: number): number => GROUP_COLORS[group % GROUP_COLORS.length] ?? UNKNOWN;
  const note = `${meaning} A colour for each, repeating after ${GROUP_COLORS.length}.`;
  const isGrey = (map: ScoredMap): boolean => !own(map).every((group) => group >= 0);
  const items = report.maps.some(isGrey) ? [NO_VALUE] : [];
  return {
    adjustable: false,
    legend: { title, items, note },
    color: (map) => ({
      ...blankColoring(report.size),
      colors: Uint32Array.from(own(map), colorOf),
    }),
  };
}

function unknownItems(report: Report, name: string): Scheme["legend"]["items"] {
  return report.maps.some((map) => valuesOf(report, map, name).some(Number.isNaN))
    ? [NO_VALUE]
    : [];
}

function stabilityScheme(report: Report, range: number): Scheme {
  const colorOf = colorAlong(NEARNESS);
  const full = Math.min(1, range);
  return {
    adjustable: true,
    legend: {
      title: "Stability from run to run",
      ramp: {
        colors: LEVELS.map(colorOf),
        low: "100%",
        high: percent(1 - full) + (full < 1 ? " or less" : ""),
      },
      items: unknownItems(report, "stability"),
      note: "The share of a point's map neighbours that two runs agree on, estimated from a few runs. Dark points owe their place to chance.",
    },
    color: (map) => {
      const shares = valuesOf(report, map, "stability");
      return byLevel(report, (row) => (1 - shares[row]) / full, colorOf);
    },
  };
}

const LEAST_AREA_FACTOR = 1.5;

function areaScheme(report: Report, range: number): Scheme {
  const logRatios = (map: ScoredMap): Float64Array => valuesOf(report, map, "area_distortion");
  const usual = report.maps.map((map) => quantile(logRatios(map), 0.95, Math.abs) ?? 0);
  const full = range * Math.max(Math.log(LEAST_AREA_FACTOR), quantile(usual, 0.5) ?? 0);
  const [, factor] = quantities([1, Math.exp(full)], 2);
  const colorOf = colorAlong(TWO_SIDED);
  return {
    adjustable: true,
    legend: {
      title: "Area distortion",
      ramp: {
        colors: LEVELS.map(colorOf),
        low: `Squeezed ${factor}×`,
        high: `Stretched ${factor}×`,
      },
      items: unknownItems(report, "area_distortion"),
      note: "The area of the triangles around a point, in the map against the data. White is true to scale.",
    },
    color: (map) => {
      const values = logRatios(map);
      return byLevel(
        report,
        (row) => values[row] / full,
        (level) => colorOf((level + 1) / 2),
      );
    },
  };
}

/** The columns that are diagnostics, each on a scale of its own. */
export const DIAGNOSTIC_SCHEMES = new Map([
  ["stability", stabilityScheme],
  ["area_distortion", areaScheme],
]);
