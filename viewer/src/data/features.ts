import { once } from "../memoize";
import { type Numbers, readEach, readNumbers, readStrings } from "./blocks";
import type { FeaturesEntry } from "./manifest";
import { type Rows, rowStart } from "./rows";

/** A feature's values other than zero, by rising row. */
export interface Nonzeros {
  rows: Numbers;
  values: Numbers;
}

export interface Feature {
  name: string;
  /** Its place in the table that the page was made from. */
  column: number;
  read(): Promise<Nonzeros>;
}

export interface FeatureTable {
  noun: "word" | "feature";
  features: Feature[];
  /** How many had any value, of which the page may hold only the most variable. */
  count: number;
  isNamed: boolean;
}

type Columns = Nonzeros & { starts: Numbers };

function featureIn(columns: () => Promise<Columns>, place: number): Feature["read"] {
  return async () => {
    const { starts, rows, values } = await columns();
    const span = [starts[place], starts[place + 1]];
    return { rows: rows.subarray(...span), values: values.subarray(...span) };
  };
}

async function loadBatch(entry: FeaturesEntry["batches"][0]): Promise<Feature[]> {
  const unpacked = once(async () => {
    const { starts, rowSteps, values } = entry;
    const columns = await readEach({ starts, rows: rowSteps, values });
    for (let place = 0; place + 1 < columns.starts.length; place++) {
      for (let at = columns.starts[place] + 1; at < columns.starts[place + 1]; at++) {
        columns.rows[at] += columns.rows[at - 1];
      }
    }
    return columns;
  });
  const [names, columns] = [await readStrings(entry.names), await readNumbers(entry.columns)];
  return names.map((name, at) => ({ name, column: columns[at], read: featureIn(unpacked, at) }));
}

export async function loadFeatures({ noun, count, batches }: FeaturesEntry): Promise<FeatureTable> {
  const features = (await Promise.all(batches.map(loadBatch))).flat();
  return { noun, count, features, isNamed: true };
}

function byColumn(data: Rows): Columns {
  const eachNonzero = (visit: (row: number, column: number, value: number) => void): void => {
    for (let row = 0; row < data.size; row++) {
      const [start, end] = [rowStart(data, row), rowStart(data, row + 1)];
      for (let at = start; at < end; at++) {
        const value = data.values[at];
        if (value !== 0) visit(row, data.sparse ? data.sparse.columnOf[at] : at - start, value);
      }
    }
  };
  const starts = new Uint32Array(data.columns + 2);
  eachNonzero((_, column) => starts[column + 2]++);
  for (let at = 1; at < starts.length; at++) starts[at] += starts[at - 1];
  const rows = new Uint32Array(starts[data.columns + 1]);
  const values = data.values.slice(0, rows.length);
  eachNonzero((row, column, value) => {
    rows[starts[column + 1]] = row;
    values[starts[column + 1]++] = value;
  });
  return { starts, rows, values };
}

/** The embedded data's own columns. Those without names are counted from 1. */
export function featuresOfData(data: Rows): FeatureTable {
  const columns = once(async () => byColumn(data));
  const used = data.sparse
    ? [...new Set(data.sparse.columnOf)].sort((a, b) => a - b)
    : Array.from({ length: data.columns }, (_, column) => column);
  const features = used.map((column) => ({
    name: data.columnNames[column] ?? `column ${column + 1}`,
    column,
    read: featureIn(columns, column),
  }));
  return { noun: "feature", features, count: used.length, isNamed: data.columnNames.length > 0 };
}

export async function valuesOfFeature(feature: Feature, size: number): Promise<Float64Array> {
  const { rows, values } = await feature.read();
  const all = new Float64Array(size);
  for (let at = 0; at < rows.length; at++) all[rows[at]] = values[at];
  return all;
}
