import type { Score } from "../data/manifest";
import type { ScoredMap } from "../data/report";
import { byId, fill, table, tableRow } from "../dom";
import { intervalText, quantity, scoreText } from "../format";
import type { App } from "../state";

type Line = [label: string, textOf: (map: ScoredMap) => string];

function withInterval(score: Score): string {
  const ends = intervalText(score);
  return scoreText(score) + (ends && ` (95% interval ${ends})`);
}

export function showScores({ store, report }: App): void {
  const lines: Line[] = [
    ["False neighbours", (map) => map.verdict.falseNeighbors],
    ["Tears", (map) => map.verdict.tears],
    ["Long distances", (map) => map.verdict.distances],
    ...report.maps[0].scores.map(
      ({ title }, at): Line => [title, (map) => withInterval(map.scores[at])],
    ),
    ["Radius of the pressures, σ", (map) => quantity(map.sigma)],
  ];
  store.watch(["shown"], ({ shown }) => {
    const rows = lines.map(([label, textOf]) => tableRow([label, ...shown.map(textOf)]));
    fill(byId("scores"), table(["Score", ...shown.map((map) => map.name)], rows, "scores"));
  });
}
