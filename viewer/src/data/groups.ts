import { range } from "d3-array";
import type { LabelColumn } from "./labels";
import type { NeighborList, Report, ScoredMap } from "./report";

/** A share of a group's neighbour links below which a tear or a contact is not worth a word. */
const NOTABLE_SHARE = 0.02;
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
  /** Other groups, by where they border this one, closest first. */
  onlyInMap: number[];
  onlyInData: number[];
  inBoth: number[];
}

/** For each group, how many of its points' neighbours lie in each group. */
function countLinks(
  slots: Int32Array,
  groups: number,
  list: NeighborList,
  k: number,
): Uint32Array[] {
  const links = range(groups).map(() => new Uint32Array(groups));
  for (let row = 0; row < slots.length; row++) {
    if (slots[row] < 0) continue;
    for (let at = row * k; at < (row + 1) * k; at++) {
      const other = list.rows[at];
      if (other !== row && slots[other] >= 0) links[slots[row]][slots[other]]++;
    }
  }
  return links;
}

export function readGroups(
  { k, size, palette }: Report,
  { trueNeighbors, mapNeighbors, points }: ScoredMap,
  column: LabelColumn,
  levels: number[],
): GroupReading[] {
  const slotOf = new Int32Array(column.levels.length).fill(-1);
  for (const [slot, level] of levels.entries()) slotOf[level] = slot;
  const slots = new Int32Array(size).map((_, row) => slotOf[column.codes[row]]);
  const dataLinks = countLinks(slots, levels.length, trueNeighbors, k);
  const mapLinks = countLinks(slots, levels.length, mapNeighbors, k);

  const tallies = levels.map((level, slot) => {
    // Shuffling within one patch gives no rank beyond the patch's points, strangers included.
    const purity = mapLinks[slot][slot] / (column.sizes[level] * k);
    const farRank = Math.max(2 * k, Math.min(column.sizes[level] / purity, size / 3));
    return { farRank, farLinks: 0, kept: 0, tornPoints: 0, falsePoints: 0 };
  });
  for (let row = 0; row < size; row++) {
    if (slots[row] < 0) continue;
    const tally = tallies[slots[row]];
    if (points.continuity[row] < palette.clearFaultScore) tally.tornPoints++;
    if (points.trustworthiness[row] < palette.clearFaultScore) tally.falsePoints++;
    for (let at = row * k; at < (row + 1) * k && trueNeighbors.rows[at] !== row; at++) {
      const rank = trueNeighbors.ranks[at];
      if (rank <= k) tally.kept++;
      if (rank > tally.farRank && slots[trueNeighbors.rows[at]] === slots[row]) tally.farLinks++;
    }
  }

  return levels.map((level, slot) => {
    const tally = tallies[slot];
    const members = column.sizes[level];
    const notable = Math.max(NOTABLE_LINKS, NOTABLE_SHARE * members * k);
    const strength = (other: number): number =>
      Math.max(dataLinks[slot][other], mapLinks[slot][other]);
    const contacts = range(levels.length)
      .filter((other) => other !== slot && strength(other) >= notable)
      .sort((a, b) => strength(b) - strength(a));
    const holds = (links: Uint32Array[], other: number): boolean =>
      links[slot][other] >= CONFIRMED_SHARE * strength(other);
    const bordering = (inData: boolean, inMap: boolean): number[] =>
      contacts
        .filter((other) => holds(dataLinks, other) === inData && holds(mapLinks, other) === inMap)
        .map((other) => levels[other]);
    return {
      level,
      size: members,
      kept: tally.kept / (members * k),
      tornPoints: tally.tornPoints / members,
      falsePoints: tally.falsePoints / members,
      torn: tally.farLinks >= notable,
      onlyInMap: bordering(false, true),
      onlyInData: bordering(true, false),
      inBoth: bordering(true, true),
    };
  });
}
