import { byId } from "../dom";
import { memoize } from "../memoize";
import { type Numbers, readEach, readNumbers, readStrings } from "./blocks";
import { type Distances, distancesOf } from "./distances";
import { type FeatureTable, featuresOfData, loadFeatures } from "./features";
import { type Findings, loadFindings } from "./findings";
import { LabelColumn } from "./labels";
import type { ColumnEntry, Manifest, MapEntry, Score } from "./manifest";
import { loadRows, type Rows } from "./rows";

export type NeighborList = Record<"rows" | "ranks", Numbers>;

export type Column = Omit<ColumnEntry, "values"> & { values: Numbers };

export interface Moves {
  /** The place of its source among the maps. */
  from: number;
  far: Numbers;
  farShare: number;
}

type Packed =
  | "findings"
  | "coordinates"
  | "points"
  | "columns"
  | "moves"
  | "trueNeighbors"
  | "mapNeighbors"
  | "kept";

export interface ScoredMap extends Omit<MapEntry, Packed> {
  moves: Moves | null;
  findings: Findings | null;
  coordinates: Numbers;
  scoreColumns: Column[];
  /** Their values, by name. */
  points: Record<string, Numbers>;
  columns: Map<string, Column>;
  trueNeighbors: NeighborList;
  mapNeighbors: NeighborList | null;
  kept: Numbers;
  shepardCounts: Numbers;
}

export interface Report
  extends Omit<Manifest, "maps" | "labels" | "ids" | "palette" | "data" | "features"> {
  maps: ScoredMap[];
  labels: LabelColumn[];
  /** Free text, which never groups or colours the points. */
  texts: LabelColumn[];
  features: FeatureTable[];
  hasIds: boolean;
  idOf(row: number): string;
  palette: Omit<Manifest["palette"], "twoWay" | "gray"> & Record<"twoWay" | "gray", Numbers>;
  data: { rows: Rows; distancesFrom: Distances } | null;
}

async function loadMoves({ moves }: MapEntry): Promise<Moves | null> {
  return moves && { ...moves, far: await readNumbers(moves.far) };
}

function loadColumns(entries: ColumnEntry[]): Promise<Column[]> {
  return Promise.all(
    entries.map(async (entry) => ({ ...entry, values: await readNumbers(entry.values) })),
  );
}

export function scoreOf({ scores }: { scores: Score[] }, name: string): Score {
  return scores.filter((score) => score.name === name)[0];
}

async function loadMap(entry: MapEntry): Promise<ScoredMap> {
  const [coordinates, scoreColumns, columns, trueNeighbors, mapNeighbors, kept, shepardCounts] =
    await Promise.all([
      readNumbers(entry.coordinates),
      loadColumns(entry.points),
      loadColumns(entry.columns),
      readEach(entry.trueNeighbors),
      entry.mapNeighbors && readEach(entry.mapNeighbors),
      readNumbers(entry.kept),
      readNumbers(entry.shepard.counts),
    ]);
  const moves = await loadMoves(entry);
  return {
    ...entry,
    coordinates,
    scoreColumns,
    points: Object.fromEntries(scoreColumns.map(({ name, values }) => [name, values])),
    columns: new Map(columns.map((column) => [column.name, column])),
    moves,
    findings: entry.findings && (await loadFindings(entry.findings)),
    trueNeighbors,
    mapNeighbors,
    kept,
    shepardCounts,
  };
}

/** The names of the columns that any of `maps` has from its method. */
export function methodColumnNames(maps: ScoredMap[]): string[] {
  return [...new Set(maps.flatMap((map) => [...map.columns.keys()]))];
}

async function loadLabel({
  name,
  levels,
  codes,
  isCategory,
  isText,
}: Manifest["labels"][0]): Promise<LabelColumn> {
  return new LabelColumn(
    name,
    await readStrings(levels),
    await readNumbers(codes),
    isCategory || isText,
  );
}

export async function loadReport(): Promise<Report> {
  const manifest: Manifest = JSON.parse(byId("manifest").textContent ?? "");
  const [maps, labels, ids, colors, rows, tables] = await Promise.all([
    Promise.all(manifest.maps.map(loadMap)),
    Promise.all(manifest.labels.map(loadLabel)),
    readStrings(manifest.ids),
    readEach({ twoWay: manifest.palette.twoWay, gray: manifest.palette.gray }),
    manifest.data && loadRows(manifest.data, manifest.size),
    Promise.all(manifest.features.map(loadFeatures)),
  ]);
  const hasColumns = rows && manifest.data?.layout !== "triangle";
  const hasTable = tables.some(({ noun }) => noun === "feature");
  // A table stands in for the data's columns. Beside words, numbered ones would tell nothing.
  if (hasColumns && !hasTable && (rows.columnNames.length > 0 || tables.length === 0))
    tables.push(featuresOfData(rows));
  return {
    ...manifest,
    title: manifest.title || "Map report",
    maps,
    labels: labels.filter((_, at) => !manifest.labels[at].isText),
    texts: labels.filter((_, at) => manifest.labels[at].isText),
    features: tables,
    hasIds: ids.length > 0,
    idOf: (row) => ids[row] ?? String(row + 1),
    palette: { ...manifest.palette, ...colors },
    data: rows && { rows, distancesFrom: memoize(distancesOf(rows, manifest.metric)) },
  };
}
