import type { Report, ScoredMap } from "../data/report";
import { percent, quantity } from "../format";
import {
  blankColoring,
  FALSE_MARK,
  type LegendItem,
  markFor,
  type Scheme,
  TORN_MARK,
} from "./coloring";
import { byLevel, LEVELS } from "./numbers";
import { faultColors, RAMP_TOP } from "./palette";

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

function scaleNote({ palette: { faultRange, usualFaultRange } }: Report, range: number): string {
  const [full, usual] = [faultRange * range, quantity(1 - usualFaultRange)];
  const end =
    full > 1
      ? `even a score of 0 gets only ${percent(1 / full)} of the full colour`
      : `colour is full at a score of ${quantity(1 - full)}`;
  const note = `Darker is worse. In every map, ${end}.`;
  if (full <= usualFaultRange) return note;
  return range === 1
    ? `${note} This scale is fitted: on the usual one, which ends at ${usual}, much of the map would be black.`
    : `${note} This scale was set by hand, and the usual one ends at ${usual}.`;
}

export function faultScheme(
  report: Report,
  range: number,
  falseness: boolean,
  tears: boolean,
): Scheme {
  const colorOf = faultColors(report).twoWay;
  const full = report.palette.faultRange * range;
  const isWide = full > report.palette.usualFaultRange;
  const items: (LegendItem | false)[] = [
    falseness && tears
      ? {
          color: colorOf(0, 0),
          label: isWide ? "Least misleading" : "Faithful",
          detail: isWide ? "Only pure white is faithful" : "Drawn among points like it",
        }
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
      note: scaleNote(report, range),
    },
    color: twoWay(
      report,
      falseness ? (map, row) => (1 - map.points.trustworthiness[row]) / full : NONE,
      tears ? (map, row) => (1 - map.points.continuity[row]) / full : NONE,
    ),
  };
}

export type PressureName = keyof typeof PRESSURES;

export const PRESSURES = {
  false_neighbor_pressure: { label: "False-neighbour pressure", pairs: "in the map" },
  tear_pressure: { label: "Tear pressure", pairs: "in the data" },
  pressure: { label: "Pressure of both kinds", pairs: "in the map or in the data" },
};

const WHITE_YET_PRESSED =
  " A dense island that the map blows up can have the highest tear pressure, and yet be white among the faults: those judge only who its neighbours are, and not how far.";

export function pressureScheme(report: Report, range: number, name: PressureName): Scheme {
  const { twoWay: mixed, gray } = faultColors(report);
  const colorOf = {
    false_neighbor_pressure: (level: number) => mixed(level, 0),
    tear_pressure: (level: number) => mixed(0, level),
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
      note: `The sum of squared errors in a point's distances to those near it ${pairs}. One square-root scale serves all maps and pressures.${name === "false_neighbor_pressure" ? "" : WHITE_YET_PRESSED}`,
    },
    color: (map) => byLevel(report, (row) => Math.sqrt(map.points[name][row]) / range, colorOf),
  };
}
