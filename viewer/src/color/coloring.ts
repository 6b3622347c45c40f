import type { LabelColumn } from "../data/labels";
import type { ScoredMap } from "../data/report";
import type { Pixel } from "./palette";

/** The shapes that tell the two faults apart without colour: a cross and a ring. */
export const FALSE_MARK = 1;
export const TORN_MARK = 2;

/** The mark of a fault that is over half full and clearly the greater. Black needs none. */
export function markFor(falseness: number, tear: number): number {
  if (Math.max(falseness, tear) <= 0.5 || Math.abs(falseness - tear) < 0.25) return 0;
  return falseness > tear ? FALSE_MARK : TORN_MARK;
}

export interface Coloring {
  colors: Uint32Array;
  /** Where points overlap, the one with the highest is seen. */
  priority: Uint8Array;
  /** The mark of each point, or 0. */
  marks?: Uint8Array;
}

export interface LegendItem {
  color: Pixel;
  mark?: number;
  label: string;
  detail?: string;
}

/** Drawn twice: beside the maps, and into an exported picture. */
export interface Legend {
  title: string;
  ramp?: { colors: Pixel[]; low: string; high: string };
  items: LegendItem[];
  note?: string;
}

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
  /** Each row's, for a feature. */
  values?: Float64Array;
  /** The value that a point's colour stands for. */
  textOf(map: ScoredMap, row: number): string;
  /** `range` multiplies the scale's default range. */
  scheme(range: number): Scheme;
  /** For whole numbers: the same as groups if this is a ramp, or the reverse. */
  flipped?(): ColorChoice | null;
}

export function blankColoring(size: number): Coloring {
  return { colors: new Uint32Array(size), priority: new Uint8Array(size) };
}
