import { range } from "d3-array";
import { neighborsOutside } from "../data/neighbors";
import { type Child, html, linkButton, tableRow } from "../dom";
import { counted, percent } from "../format";
import type { App } from "../state";
import { shareBar, sharesTable } from "./labels";

const LISTED = 6;

/** How many of the selection's true neighbours lie outside it, and in which groups. */
export function neighborPlaces({ report, store }: App): Child[] {
  const { selection, shown, active, groups } = store.state;
  const { links, linksTo, rows } = neighborsOutside(report, selection);
  const column = groups ?? shown[active].findings?.islands;
  const byLevel = new Uint32Array(column?.levels.length ?? 0);
  let leaving = 0;
  for (const row of rows) {
    leaving += linksTo[row];
    if (column) byLevel[column.codes[row]]++;
  }
  const lines = range(byLevel.length)
    .filter((level) => byLevel[level] > 0)
    .sort((a, b) => byLevel[b] - byLevel[a])
    .slice(0, LISTED)
    .map((level) =>
      tableRow([
        html("bdi", { title: groups?.nameOf(level) ?? (column?.levels[level] || "strays") }),
        shareBar(byLevel[level] / rows.length),
      ]),
    );
  const selectThem = (): void => store.set({ selection: [...rows].sort((a, b) => a - b) });
  return [
    html("h3", {}, "Where their true neighbours lie"),
    html(
      "p",
      {},
      `${percent(1 - leaving / (links || 1))} of their ${report.listed} nearest in the data are selected too. `,
      rows.length === 1 && "Only one point is not, which the maps show as a green dot. ",
      rows.length > 1 &&
        `The others are ${counted(rows.length, "point")}, which the maps show as green dots. `,
      rows.length > 0 && linkButton(rows.length > 1 ? "Select those" : "Select it", selectThem),
    ),
    column && lines.length > 0 && sharesTable([column.name, "Share of the others"], lines, column),
  ];
}
