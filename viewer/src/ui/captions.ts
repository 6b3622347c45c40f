import type { Paints } from "../color/paints";
import type { Finding } from "../data/findings";
import type { Score } from "../data/manifest";
import { type ScoredMap, scoreOf } from "../data/report";
import { islandTags } from "../map/island-tags";
import { axesFor } from "../map/layout";
import { movesNote } from "../map/moves";
import { isNamedOnMaps } from "../map/names";
import { dottedNeighbors } from "../map/overlay";
import { shortNames } from "../short-names";
import type { App, State } from "../state";

// The words about a map that both the page and a saved picture have.

export function headlineScores(map: ScoredMap): Score[] {
  return ["neighbors_kept", "trustworthiness", "continuity"].map((name) => scoreOf(map, name));
}

export function axisNamesOf(map: ScoredMap): string[] {
  return shortNames(map.axisNames ?? map.axes, 30);
}

export function axesNote(map: ScoredMap, chosen: [number, number]): string {
  if (map.axes.length <= 2) return "";
  const [across, up] = axesFor(map, chosen).map((axis) => axisNamesOf(map)[axis]);
  return `Showing ${across} and ${up}; scored on all ${map.axes.length} axes`;
}

export function mapNotes({ moves, stabilitySummary }: ScoredMap, state: State): string[] {
  return [moves ? movesNote(moves, state.moves) : "", stabilitySummary].filter(Boolean);
}

/** Says whose names are on the maps, unless they are the legend's own. */
export function namesNote(paints: Paints, { names }: State): string {
  const column = paints.named();
  if (!names || !isNamedOnMaps(column) || column.name === paints.legend().title) return "";
  return `The groups on the map are named by “${shortNames([column.name], 40)}”.`;
}

/** Explains a selection's dots and the islands' numbers, where they are drawn. */
export function marksNote(app: App, paints: Paints): string {
  const { state } = app.store;
  const tags = state.names
    ? state.shown.flatMap((map) => [...islandTags(map, state).values()])
    : [];
  const number = tags.find((tag) => tag.startsWith("#"))?.split(" ")[0];
  const hasDots = !paints.proximity() && dottedNeighbors(app).length > 0;
  return [
    hasDots && "Green dots are the selection's true neighbours outside it.",
    number && `A tag such as ${number} numbers an island of the map.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function findingMarksNote(findings: Finding[]): string {
  return [
    findings.some(({ joins }) => joins.length > 0) && "Orange lines join what belongs together.",
    findings.some(({ marked }) => marked.length > 0) && "Rings mark a hidden cluster.",
  ]
    .filter(Boolean)
    .join(" ");
}
