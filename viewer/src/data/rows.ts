import { type Numbers, readEach, readNumbers, readStrings } from "./blocks";
import type { DataEntry } from "./manifest";

/** The embedded data, as rows of features or as the lower triangle of a matrix. */
export interface Rows {
  size: number;
  columns: number;
  columnNames: string[];
  values: Numbers;
  sparse: Record<"rowStarts" | "columnOf", Numbers> | null;
}

export async function loadRows(entry: DataEntry, size: number): Promise<Rows> {
  const [values, columnNames, sparse] = await Promise.all([
    readNumbers(entry.values),
    readStrings(entry.columnNames),
    entry.layout === "sparse"
      ? readEach({ rowStarts: entry.rowStarts, columnOf: entry.columnOf })
      : null,
  ]);
  return { size, columns: entry.columns, columnNames, values, sparse };
}

/** Where a row's stored values begin. They end where the next row's begin. */
export function rowStart(rows: Rows, row: number): number {
  return rows.sparse ? rows.sparse.rowStarts[row] : row * rows.columns;
}
