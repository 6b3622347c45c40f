import type { FindingsEntry } from "./findings";

/** What src/report/page writes. A `BlockId` names an array that blocks.ts unpacks. */
export type BlockId = string;

export interface Score {
  name: string;
  title: string;
  meaning: string;
  value: number;
  text: string;
  estimated: boolean;
  /** The two ends of an estimate's 95% interval, or none. */
  interval: string[];
}

/** A value for each point, stored over `factor`. Values that are `groups` measure nothing. */
export interface ColumnEntry {
  name: string;
  unit: string;
  meaning: string;
  groups: boolean;
  factor: number;
  values: BlockId;
}

export interface MapEntry {
  name: string;
  /** λ, for the maps on a sweep's curve. */
  tradeoff: number | null;
  axes: string[];
  /** What the map's own file calls them. */
  axisNames: string[] | null;
  coordinates: BlockId;
  scores: Score[];
  /** The linear map with as many axes. */
  yardstick: { name: string; scores: Score[] } | null;
  stabilitySummary: string;
  estimated: boolean;
  sigma: number;
  verdict: Record<"headline" | "advice" | "falseNeighbors" | "tears" | "distances", string>;
  findings: FindingsEntry | null;
  /** The columns that every map has, and those that only some have. */
  points: ColumnEntry[];
  columns: ColumnEntry[];
  /** For a mended map: the place of its source among the maps, and the far moves, farthest first. */
  moves: { from: number; far: BlockId; farShare: number } | null;
  worst: number[];
  /** `listed` for each point, nearest first, each with its rank in the other space. */
  trueNeighbors: Record<"rows" | "ranks", BlockId>;
  /** Left out of a very large page. */
  mapNeighbors: Record<"rows" | "ranks", BlockId> | null;
  /** How many of its k true neighbours each point keeps. */
  kept: BlockId;
  curve: { k: number[]; trustworthiness: number[]; continuity: number[]; sampledPoints: number };
  shepard: {
    bins: number;
    /** A row of data distances for each map distance. */
    counts: BlockId;
    dataExtent: number;
    mapExtent: number;
    pairs: number;
    sampled: boolean;
  };
}

export type Metric =
  | "euclidean"
  | "manhattan"
  | "cosine"
  | "correlation"
  | "jaccard"
  | "hamming"
  | "bray-curtis"
  | "precomputed"
  | "geodesic";

export type DataEntry = { values: BlockId; columns: number; columnNames: BlockId } & (
  | { layout: "dense" | "triangle" }
  | { layout: "sparse"; rowStarts: BlockId; columnOf: BlockId }
);

export interface FeaturesEntry {
  noun: "word" | "feature";
  count: number;
  /** The most variable columns first, in compressed sparse form. */
  batches: Record<"names" | "columns" | "starts" | "rowSteps" | "values", BlockId>[];
}

export interface Manifest {
  title: string;
  size: number;
  metric: Metric;
  k: number;
  /** How many neighbours a point's lists hold: k, or fewer in a very large page. */
  listed: number;
  /** Whether the points' scores and ranks were rounded, as they are in such a page. */
  isRounded: boolean;
  /** Pressures are stored as multiples of this, which is also where their colour is full. */
  pressureUnit: number;
  palette: {
    steps: number;
    twoWay: BlockId;
    gray: BlockId;
    /** Wider than the usual one where it was fitted to the maps. */
    faultRange: number;
    usualFaultRange: number;
    clearFaultScore: number;
  };
  ids: BlockId;
  labels: { name: string; levels: BlockId; codes: BlockId; isCategory: boolean; isText: boolean }[];
  /** Whether free text was left out. */
  lacksText: boolean;
  features: FeaturesEntry[];
  maps: MapEntry[];
  sweep: { suggested: number; rule: string } | null;
  /** Given where the maps are those of a comparison, best first. */
  ranking: { rule: string; failures: { method: string; reason: string }[] } | null;
  data: DataEntry | null;
  /** Whether the data is absent on request, and not for its size. */
  dataWithheld: boolean;
  notes: string[];
}
