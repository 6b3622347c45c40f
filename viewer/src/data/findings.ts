import { type Numbers, readEach, readNumbers } from "./blocks";
import { LabelColumn } from "./labels";
import type { BlockId } from "./manifest";

export type Kind =
  | "real-gap"
  | "false-gap"
  | "hidden-gap"
  | "split-group"
  | "false-contact"
  | "real-contact"
  | "wrong-order"
  | "wrong-size"
  | "no-inner-order"
  | "doubtful-labels";

export interface Finding {
  kind: Kind;
  fault: boolean;
  text: string;
  subjects: string[];
  size: number;
  /** As in `--json`. A finding on a gap has that gap's histogram. */
  evidence: { counts_a?: number[]; counts_b?: number[]; links?: number; valley?: number };
  /** From each of its rows to the next. */
  rowSteps: BlockId;
  joins: [number, number][];
  marked: number[];
}

export interface Group {
  name: string;
  size: number;
  pieces: number;
  dataSpread: number | null;
  mapSpread: number;
  innerOrder: number | null;
  estimated: boolean;
  features: string[];
}

export interface GroupingEntry {
  /** Empty where the groups are the map's islands. */
  column: string;
  /** From 1, with 0 for none. */
  groupOf: BlockId;
  findings: Finding[];
  /** The lists below hold the first of so many. */
  groupCount: number;
  doubtCount: number;
  groups: Group[];
  distances: { a: number; b: number; data: number | null; map: number; estimated: boolean }[];
  doubts: { row: number; label: string; suggested: string; support: number }[];
}

export interface FindingsEntry {
  overview: string;
  islands: number;
  clusters: number;
  islandOf: BlockId;
  clusterOf: BlockId;
  groupings: GroupingEntry[];
}

export type Grouping = Omit<GroupingEntry, "groupOf"> & { groupOf: Numbers };

export interface Findings {
  overview: string;
  islands: LabelColumn;
  clusters: LabelColumn;
  groupings: Grouping[];
}

function numbered(noun: string, count: number, codes: Numbers): LabelColumn {
  const names = Array.from({ length: count }, (_, set) => `${noun} ${set}`);
  return new LabelColumn(noun, ["", ...names], codes);
}

export async function loadFindings(entry: FindingsEntry): Promise<Findings> {
  const { islandOf, clusterOf } = await readEach({
    islandOf: entry.islandOf,
    clusterOf: entry.clusterOf,
  });
  return {
    overview: entry.overview,
    islands: numbered("island", entry.islands, islandOf),
    clusters: numbered("cluster", entry.clusters, clusterOf),
    groupings: await Promise.all(
      entry.groupings.map(async (each) => ({ ...each, groupOf: await readNumbers(each.groupOf) })),
    ),
  };
}

/** That of `column`, or else the first. */
export function groupingOf(findings: Findings, column: LabelColumn | null): Grouping {
  return findings.groupings.find((each) => each.column === column?.name) ?? findings.groupings[0];
}

/** "#3 audio, sound" where words or features tell the island from the rest, and else "island 3". */
export function islandName(name: string, groups: Group[]): string {
  const features = groups.find((group) => group.name === name)?.features.slice(0, 2) ?? [];
  return features.length > 0 ? `${name.replace("island ", "#")} ${features.join(", ")}` : name;
}

export async function rowsOf({ rowSteps }: Finding): Promise<number[]> {
  const rows = Array.from(await readNumbers(rowSteps));
  for (let at = 1; at < rows.length; at++) rows[at] += rows[at - 1];
  return rows;
}
