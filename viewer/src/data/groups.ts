import type { LabelColumn } from "./labels";
import type { Report, ScoredMap } from "./report";

/** A share of a group's neighbour links below which a tear or a contact is not worth a word. */
const NOTABLE_SHARE = 0.01;
const NOTABLE_LINKS = 5;
/** A contact is real if the other space has at least this share of its links. */
const CONFIRMED_SHARE = 0.25;

export interface GroupReading {
  level: number;
  size: number;
  kept: number;
  /** The shares of its points that are clearly torn, and that clearly have false neighbours. */
  tornPoints: number;
  falsePoints: number;
  /** Whether true neighbours within the group are drawn far apart. */
  torn: boolean;
  /** Other groups, by where they border this one. */
  onlyInMap: number[];
  onlyInData: number[];
  inBoth: number[];
}

export function readGroups(
  report: Report,
  map: ScoredMap,
  column: LabelColumn,
  levels: number[],
): GroupReading[] {
  const { k, size, palette } = report;
  const { trueNeighbors, mapNeighbors, points } = map;
  const slotOf = new Int32Array(column.levels.length).fill(-1);
  const tallies = levels.map((level, slot) => {
    slotOf[level] = slot;
    return {
      // A rank beyond the group's size cannot come from shuffling within one patch.
      farRank: Math.max(2 * k, Math.min(column.sizes[level], size / 5)),
      dataLinks: new Uint32Array(levels.length),
      mapLinks: new Uint32Array(levels.length),
      kept: 0,
      farLinks: 0,
      tornPoints: 0,
      falsePoints: 0,
    };
  });
  const slots = Int32Array.from(column.codes, (code) => slotOf[code]);

  for (let row = 0; row < size; row++) {
    if (slots[row] < 0) continue;
    const tally = tallies[slots[row]];
    if (points.continuity[row] < palette.clearFaultScore) tally.tornPoints++;
    if (points.trustworthiness[row] < palette.clearFaultScore) tally.falsePoints++;
    for (let at = row * k; at < (row + 1) * k; at++) {
      if (trueNeighbors.rows[at] === row) break;
      const inData = slots[trueNeighbors.rows[at]];
      const inMap = slots[mapNeighbors.rows[at]];
      if (inData >= 0) tally.dataLinks[inData]++;
      if (inMap >= 0) tally.mapLinks[inMap]++;
      if (trueNeighbors.ranks[at] <= k) tally.kept++;
      if (inData === slots[row] && trueNeighbors.ranks[at] > tally.farRank) tally.farLinks++;
    }
  }

  return levels.map((level, slot) => {
    const tally = tallies[slot];
    const members = column.sizes[level];
    const notable = Math.max(NOTABLE_LINKS, NOTABLE_SHARE * members * k);
    const bordering = (test: (inData: number, inMap: number) => boolean): number[] =>
      levels.filter((_, other) => {
        const [inData, inMap] = [tally.dataLinks[other], tally.mapLinks[other]];
        return other !== slot && Math.max(inData, inMap) >= notable && test(inData, inMap);
      });
    return {
      level,
      size: members,
      kept: tally.kept / (members * k),
      tornPoints: tally.tornPoints / members,
      falsePoints: tally.falsePoints / members,
      torn: tally.farLinks >= notable,
      onlyInMap: bordering((inData, inMap) => inData < CONFIRMED_SHARE * inMap),
      onlyInData: bordering((inData, inMap) => inMap < CONFIRMED_SHARE * inData),
      inBoth: bordering((a, b) => Math.min(a, b) >= CONFIRMED_SHARE * Math.max(a, b)),
    };
  });
}
