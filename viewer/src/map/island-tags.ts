import { groupingOf, islandName } from "../data/findings";
import type { ScoredMap } from "../data/report";
import type { State } from "../state";
import { drawnFindings } from "./findings";

/** What is written on each island, by its name. Beside the groups, only those in a finding. */
export function islandTags(map: ScoredMap, state: State): Map<string, string> {
  const found = map.findings;
  if (!found || found.islands.levels.length <= 2 || !state.findings) return new Map();
  const names = found.islands.levels.slice(1);
  if (!state.groups) {
    const { groups } = groupingOf(found, null);
    return new Map(names.map((name) => [name, islandName(name, groups)]));
  }
  const subjects = new Set(drawnFindings(map, state).flatMap((finding) => finding.subjects));
  const needed = names.filter((name) => subjects.has(name));
  return new Map(needed.map((name) => [name, name.replace("island ", "#")]));
}
