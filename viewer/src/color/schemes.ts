import { extent, ticks } from "d3-array";
import type { LabelColumn } from "../data/labels";
import type { PressureName } from "../data/manifest";
import { methodColumnNames, type Report, type ScoredMap } from "../data/report";
import { columnValues } from "../data/rows";
import { counted, quantity } from "../format";
import { memoize } from "../memoize";
import {
  blankColoring,
  type Coloring,
  FALSE_MARK,
  type Legend,
  type LegendItem,
  markFor,
  TORN_MARK,
} from "./coloring";
import { AMOUNT, faultColors, GROUP_COLORS, RAMP_TOP, UNKNOWN } from "./palette";

/** One way to colour every map, on one scale. */
export interface Scheme {
  legend: Legend;
  adjustable: boolean;
  color(map: ScoredMap): Coloring;
}

export interface ColorChoice {
  heading: string;
  label: string;
  /** The column, where this choice colours by group. */
  groups?: LabelColumn;
  /** `range` multiplies the scale's default range. */
  scheme(range: number): Scheme;
}

const LEVELS = ticks(0, 1, 10);
const NO_VALUE: LegendItem = { color: UNKNOWN, label: "No value" };

type LevelOf = (map: ScoredMap, row: number) => number;
const NONE: LevelOf = () => 0;

function twoWay(report: Report, falsenessOf: LevelOf, tearOf: LevelOf): Scheme["color"] {
  const colorOf = faultColors(report).twoWay;
  return (map) => {
    const { colors, priority } = blankColoring(report.size);
    const marks = new Uint8Array(report.size);
    for (let row = 0; row < report.size; row++) {
      const falseness = Math.max(0, falsenessOf(map, row));
      const tear = Math.max(0, tearOf(map, row));
      colors[row] = colorOf(Math.min(1, falseness), Math.min(1, tear));
      // Keeps rising past full colour, so that the very worst still come out on top.
      priority[row] = RAMP_TOP * (1 - 1 / (1 + falseness + tear));
      marks[row] = markFor(Math.min(1, falseness), Math.min(1, tear));
    }
    return { colors, priority, marks };
  };
}

function faultScheme(report: Report, range: number, falseness: boolean, tears: boolean): Scheme {
  const colorOf = faultColors(report).twoWay;
  const full = report.palette.faultRange * range;
  const items: (LegendItem | false)[] = [
    falseness && tears
      ? { color: colorOf(0, 0), label: "Faithful", detail: "Drawn among points like it" }
      : { color: colorOf(0, 0), label: falseness ? "No false neighbours" : "Not torn" },
    falseness && {
      color: colorOf(0.8, 0),
      mark: FALSE_MARK,
      label: "False neighbours",
      detail: "Drawn close to points unlike it",
    },
    tears && {
      color: colorOf(0, 0.8),
      mark: TORN_MARK,
      label: "Torn",
      detail: "Drawn far from points like it",
    },
    falseness &&
      tears && {
        color: colorOf(0.9, 0.9),

        label: "Both",
        detail: "Grey to black: both faults at once",
      },
  ];
  return {
    adjustable: true,
    legend: {
      title: "Where the map misleads",
      items: items.filter((item) => item !== false),
      note: `Darker is worse. In every map, colour is full at a score of ${quantity(1 - full)}.`,
    },
    color: twoWay(
      report,
      falseness ? (map, row) => (1 - map.points.trustworthiness[row]) / full : NONE,
      tears ? (map, row) => (1 - map.points.continuity[row]) / full : NONE,
    ),
  };
}

const PRESSURES: Record<PressureName, { label: string; pairs: string }> = {
  falsePressure: { label: "False-neighbour pressure", pairs: "in the map" },
  tearPressure: { label: "Tear pressure", pairs: "in the data" },
  pressure: { label: "Pressure of both kinds", pairs: "in the map or in the data" },
};

function pressureScheme(report: Report, range: number, name: PressureName): Scheme {
  const { twoWay: mixed, gray } = faultColors(report);
  const colorOf = {
    falsePressure: (level: number) => mixed(level, 0),
    tearPressure: (level: number) => mixed(0, level),
    pressure: gray,
  }[name];
  const { label, pairs } = PRESSURES[name];
  return {
    adjustable: true,
    legend: {
      title: label,
      ramp: {
        colors: LEVELS.map(colorOf),
        low: "0",
        high: `${quantity(report.pressureUnit * range ** 2)} or more`,
      },
      items: [],
      note: `The sum of squared errors in a point's distances to those near it ${pairs}. One square-root scale serves all maps and pressures.`,
    },
    color: (map) => byLevel(report, (row) => Math.sqrt(map.points[name][row]) / range, colorOf),
  };
}

function byLevel(
  { size }: Report,
  levelOf: (row: number) => number,
  colorOf: (level: number) => number,
): Coloring {
  const coloring = blankColoring(size);
  for (let row = 0; row < size; row++) {
    const level = Math.min(1, levelOf(row));
    coloring.colors[row] = Number.isNaN(level) ? UNKNOWN : colorOf(level);
    coloring.priority[row] = RAMP_TOP * level;
  }
  return coloring;
}

/** `own` gives a map's values, where the maps do not all share `values`. */
function numberScheme(
  report: Report,
  range: number,
  title: string,
  values: Float64Array,
  own?: (map: ScoredMap) => Float64Array,
): Scheme {
  const [low = 0, top = 0] = extent(values);
  const span = (top - low) * range;
  const colorOf = (level: number): number => AMOUNT[Math.round(level * RAMP_TOP)];
  const paint = memoize((shown: Float64Array) =>
    byLevel(report, (row) => (shown[row] - low) / (span || 1), colorOf),
  );
  const high = quantity(low + span) + (range < 1 ? " or more" : "");
  return {
    adjustable: true,
    legend: {
      title,
      ramp: { colors: LEVELS.map(colorOf), low: quantity(low), high },
      items: values.some(Number.isNaN) ? [NO_VALUE] : [],
    },
    color: (map) => paint(own?.(map) ?? values),
  };
}

/** A column from a map's method. Maps without it are grey. */
function methodScheme(report: Report, range: number, name: string, title: string): Scheme {
  const own = (map: ScoredMap): Float64Array =>
    Float64Array.from(map.columns.get(name)?.values ?? { length: report.size });
  if (!report.maps.some((map) => map.columns.get(name)?.groups)) {
    const all = Float64Array.from(report.maps.flatMap((map) => extent(own(map)).map(Number)));
    return numberScheme(report, range, title, all, own);
  }
  const colorOf = (group: number): number => GROUP_COLORS[group % GROUP_COLORS.length] ?? UNKNOWN;
  const note = `A colour for each, repeating after ${GROUP_COLORS.length}.`;
  const items = report.maps.every((map) => map.columns.has(name)) ? [] : [NO_VALUE];
  return {
    adjustable: false,
    legend: { title, items, note },
    color: (map) => ({
      ...blankColoring(report.size),
      colors: Uint32Array.from(own(map), colorOf),
    }),
  };
}

function groupScheme(report: Report, column: LabelColumn): Scheme {
  const levels = column.largest(GROUP_COLORS.length);
  const colorOf = new Uint32Array(column.levels.length).fill(UNKNOWN);
  const items: LegendItem[] = levels.map((level, place) => {
    colorOf[level] = GROUP_COLORS[place];
    return { color: colorOf[level], label: column.nameOf(level) };
  });
  const others = column.levels.length - levels.length;
  if (others > 0) items.push({ color: UNKNOWN, label: counted(others, "smaller group") });
  const coloring = blankColoring(report.size);
  for (let row = 0; row < report.size; row++) coloring.colors[row] = colorOf[column.codes[row]];
  return { adjustable: false, legend: { title: column.name, items }, color: () => coloring };
}

export function colorChoices(report: Report): Map<string, ColorChoice> {
  const choices = new Map<string, ColorChoice>();
  const faults = [
    ["faults", "Both faults", true, true],
    ["false", "False neighbours", true, false],
    ["tears", "Tears", false, true],
  ] as const;
  for (const [key, label, falseness, tears] of faults) {
    const scheme = (range: number): Scheme => faultScheme(report, range, falseness, tears);
    choices.set(key, { heading: "Faults", label, scheme });
  }
  for (const name of Object.keys(PRESSURES) as PressureName[]) {
    const scheme = (range: number): Scheme => pressureScheme(report, range, name);
    choices.set(name, { heading: "Pressures", label: PRESSURES[name].label, scheme });
  }
  for (const name of methodColumnNames(report.maps)) {
    const label = name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
    const scheme = (range: number): Scheme => methodScheme(report, range, name, label);
    choices.set(`method-${name}`, { heading: "From the method", label, scheme });
  }
  for (const [index, column] of report.labels.entries()) {
    const { name, numbers, codes } = column;
    const scheme = (range: number): Scheme =>
      numbers
        ? numberScheme(
            report,
            range,
            name,
            Float64Array.from(codes, (code) => numbers[code]),
          )
        : groupScheme(report, column);
    const groups = numbers ? undefined : column;
    choices.set(`label-${index}`, { heading: "Labels", label: name, groups, scheme });
  }
  const rows = report.data?.rows;
  rows?.columnNames.forEach((label, index) => {
    const scheme = (range: number): Scheme =>
      numberScheme(report, range, label, columnValues(rows, index));
    choices.set(`column-${index}`, { heading: "Columns of the data", label, scheme });
  });
  return choices;
}
