import { tradeoffCard } from "../charts/tradeoff";
import { ACCENT, INK } from "../color/palette";
import type { Manifest } from "../data/manifest";
import { byId, fill, html, linkButton, table, tableRow } from "../dom";
import { counted, scoreText } from "../format";
import type { App } from "../state";
import { headlineScores } from "./captions";

export function rankingCard(app: App): HTMLElement {
  const { maps } = app.report;
  return tradeoffCard(app, "Click a dot or a name to see its map.", ({ dot, caption }) => {
    const [current] = app.store.state.shown;
    for (const map of maps) caption(map, map.name, map === current ? ACCENT : INK);
    return [...maps.map((map) => dot(map, "step", 4.5, INK)), dot(current, "current", 7, ACCENT)];
  });
}

/** The methods of a comparison in order, and those that gave no map. */
export function showRanking(
  { report, store }: App,
  { rule, failures }: NonNullable<Manifest["ranking"]>,
): void {
  const rows = report.maps.map((map, place) => {
    const open = (): void => {
      store.show(map);
      byId("panels").scrollIntoView({ block: "nearest" });
    };
    return tableRow([
      String(place + 1),
      linkButton(map.name, open),
      ...headlineScores(map).map(scoreText),
      map.verdict.distances,
    ]);
  });
  const headings = [
    "",
    "Method",
    ...headlineScores(report.maps[0]).map(({ title }) => title),
    "Long distances",
  ];
  const section = byId("ranking");
  section.hidden = false;
  fill(
    section,
    html("h2", {}, "The methods, ranked"),
    html("div", { class: "scrolling" }, table(headings, rows, "ranking")),
    html("p", { class: "note" }, `The first has ${rule}.`),
    failures.length > 0 && html("h3", {}, `${counted(failures.length, "method")} gave no map`),
    ...failures.map(({ method, reason }) =>
      html("p", { class: "failure" }, html("b", {}, method), `: ${reason}`),
    ),
  );
  store.watch(["shown"], ({ shown: [current] }) => {
    for (const [place, row] of rows.entries()) {
      row.ariaCurrent = String(report.maps[place] === current);
    }
  });
}
