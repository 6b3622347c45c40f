import type { Pixel } from "./palette";

/** The shapes that tell the two faults apart without colour: a cross, a ring, or both. */
export const FALSE_MARK = 1;
export const TORN_MARK = 2;

export interface Coloring {
  colors: Uint32Array;
  /** Where points overlap, the one with the highest is seen. */
  priority: Uint8Array;
  /** The marks of each point, as bits. */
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

export function blankColoring(size: number): Coloring {
  return { colors: new Uint32Array(size), priority: new Uint8Array(size) };
}
