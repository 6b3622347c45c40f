import type { ScoreName } from "../data/manifest";
import type { ScoredMap } from "../data/report";
import { byId, fill, table, tableRow } from "../dom";
import { intervalText, marked, quantity } from "../format";
import type { App } from "../state";
import { HEADLINE_SCORES } from "./panel";

type Line = [label: string, textOf: (map: ScoredMap) => string];

function scoreLine(label: string, name: ScoreName): Line {
  return [
    label,
    ({ scores }) =>
      marked(scores[name].text, scores) +
      (scores[name].interval ? ` (95% interval ${intervalText(scores[name])})` : ""),
  ];
}

const LINES: Line[] = [
  ...HEADLINE_SCORES.map(({ label, name }) => scoreLine(label, name)),
  ["False neighbours", (map) => map.verdict.falseNeighbors],
  ["Tears", (map) => map.verdict.tears],
  ["Long distances", (map) => map.verdict.distances],
  scoreLine("False-neighbour stress", "falseStress"),
  scoreLine("Tear stress", "tearStress"),
  ["Radius of the pressures, σ", (map) => quantity(map.sigma)],
  ["Scale of the map, for the pressures", (map) => quantity(map.scale)],
];

export function showScores({ store }: App): void {
  store.watch(["shown"], ({ shown }) => {
    const rows = LINES.map(([label, textOf]) => tableRow([label, ...shown.map(textOf)]));
    fill(byId("scores"), table(["Score", ...shown.map((map) => map.name)], rows, "scores"));
  });
}
