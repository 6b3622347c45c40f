import { bisectLeft, bisectRight } from "d3-array";
import type { Feature, FeatureTable, Nonzeros } from "./features";

/** As the library's `explain` gives it, which the page cannot call. */
export interface Contrast {
  feature: Feature;
  auc: number;
  meanInside: number;
  meanOutside: number;
}

export const INSIDE = 0;
export const OUTSIDE = 1;
const NEITHER = 2;
/** How long the work may go on before the page gets to answer the pointer. */
const SLICE_MS = 12;

export interface Sides {
  sideOf: Uint8Array;
  sizes: [number, number];
}

/** A row that is in both selections counts for the first. */
export function sidesOf(size: number, rows: number[], against: number[] | null): Sides {
  const sideOf = new Uint8Array(size).fill(against ? NEITHER : OUTSIDE);
  for (const row of against ?? []) sideOf[row] = OUTSIDE;
  for (const row of rows) sideOf[row] = INSIDE;
  const sizes = [0, 0, 0];
  for (let row = 0; row < size; row++) sizes[sideOf[row]]++;
  return { sideOf, sizes: [sizes[INSIDE], sizes[OUTSIDE]] };
}

function contrastOf({ rows, values }: Nonzeros, { sideOf, sizes }: Sides) {
  const held: number[][] = [[], []];
  const [sums, counts] = [[0, 0], [...sizes]];
  for (let at = 0; at < rows.length; at++) {
    const side = sideOf[rows[at]];
    if (side === NEITHER) continue;
    if (Number.isNaN(values[at])) {
      counts[side]--;
    } else {
      sums[side] += values[at];
      held[side].push(values[at]);
    }
  }
  // The Mann-Whitney statistic: the shorter list is sorted, and the other looked up in it.
  const [few, many] = held[INSIDE].length <= held[OUTSIDE].length ? [0, 1] : [1, 0];
  const sorted = Float64Array.from(held[few]).sort();
  const zeros = counts[few] - sorted.length;
  const twiceBelow = (value: number): number =>
    bisectLeft(sorted, value) + bisectRight(sorted, value) + zeros * (Math.sign(value) + 1);
  let wins = (counts[many] - held[many].length) * twiceBelow(0);
  for (const value of held[many]) wins += twiceBelow(value);
  const most = 2 * counts[INSIDE] * counts[OUTSIDE];
  return {
    auc: (many === INSIDE ? wins : most - wins) / most,
    meanInside: sums[INSIDE] / counts[INSIDE],
    meanOutside: sums[OUTSIDE] / counts[OUTSIDE],
  };
}

/** The strongest first. Null if `signal` was aborted meanwhile. */
export async function contrasts(
  { features }: FeatureTable,
  sides: Sides,
  signal: AbortSignal,
): Promise<Contrast[] | null> {
  const found: Contrast[] = [];
  let since = -Infinity;
  for (const feature of features) {
    if (performance.now() - since > SLICE_MS) {
      await new Promise((resume) => setTimeout(resume));
      since = performance.now();
    }
    const nonzeros = await feature.read();
    if (signal.aborted) return null;
    found.push({ feature, ...contrastOf(nonzeros, sides) });
  }
  const strength = ({ auc }: Contrast): number => Math.abs(auc - 0.5);
  return found
    .filter(({ auc }) => !Number.isNaN(auc))
    .sort((a, b) => strength(b) - strength(a) || a.feature.column - b.feature.column);
}
