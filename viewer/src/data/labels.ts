import { range } from "d3-array";
import type { Numbers } from "./blocks";

/** Whole numbers with no more values than this name groups, as clusters and digits do. */
const MAX_NUMBERED_GROUPS = 60;
const BLANK = /^\s*(|na|nan|n\/a|null|none)\s*$/i;
const NUMBER = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

export function isNumber(text: string): boolean {
  return NUMBER.test(text);
}

export class LabelColumn {
  readonly sizes: Uint32Array;
  /** Each level as a number, where this column measures something. Null where it names groups. */
  readonly numbers: number[] | null = null;
  /** The same where all are whole, so that the column can be read either way. */
  readonly wholeNumbers: number[] | null = null;

  constructor(
    readonly name: string,
    readonly levels: string[],
    readonly codes: Numbers,
    isCategory = false,
  ) {
    this.sizes = new Uint32Array(levels.length);
    for (let row = 0; row < codes.length; row++) this.sizes[codes[row]]++;

    if (!levels.every((level) => isNumber(level) || BLANK.test(level))) return;
    const numbers = levels.map((level) => (isNumber(level) ? Number(level) : Number.NaN));
    const mostlyDistinct = levels.length > Math.min(MAX_NUMBERED_GROUPS, codes.length / 2);
    if (!numbers.some((value) => value % 1)) this.wholeNumbers = numbers;
    if (!isCategory && (mostlyDistinct || !this.wholeNumbers)) this.numbers = numbers;
  }

  textOf(row: number): string {
    return this.levels[this.codes[row]];
  }

  nameOf(level: number): string {
    return this.levels[level] || "(blank)";
  }

  /** The `count` largest groups, in the order of their names. */
  largest(count: number): number[] {
    const collator = new Intl.Collator("en", { numeric: true });
    return range(this.levels.length)
      .sort((a, b) => this.sizes[b] - this.sizes[a])
      .slice(0, count)
      .sort((a, b) => collator.compare(this.levels[a], this.levels[b]));
  }

  rowsOf(level: number): number[] {
    return rowsWhere(this.codes.length, (row) => this.codes[row] === level);
  }
}

export function rowsWhere(size: number, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < size; row++) if (test(row)) rows.push(row);
  return rows;
}
