import { range } from "d3-array";
import { INSIDE, OUTSIDE, type Sides } from "../data/contrast";
import type { LabelColumn } from "../data/labels";
import { type Child, html, table, tableRow } from "../dom";
import { count, counted, percent, quantity } from "../format";
import { showShortTitles } from "../short-names";
import type { App } from "../state";

const LISTED_LEVELS = 5;
const LEVEL_LETTERS = 30;
const OPEN_COLUMNS = 2;

export function shareBar(share: number): HTMLElement {
  return html("span", { class: "bar", style: `--share: ${share}` }, percent(share));
}

/** A table whose rows start with a `bdi` that has a level of `column` as its title. */
export function sharesTable(
  headings: string[],
  rows: HTMLElement[],
  column: LabelColumn,
): HTMLElement {
  const shares = table(headings, rows, "shares");
  showShortTitles(shares.querySelectorAll("bdi"), LEVEL_LETTERS, column.levels);
  return shares;
}

/** Each level's points in the selection, and in what it is set against. */
function tallies({ levels, codes }: LabelColumn, { sideOf }: Sides, compares: boolean) {
  const [inside, beside] = [0, 1].map(() => new Uint32Array(levels.length));
  for (let row = 0; row < codes.length; row++) {
    if (sideOf[row] === INSIDE) inside[codes[row]]++;
    if (!compares || sideOf[row] === OUTSIDE) beside[codes[row]]++;
  }
  return [inside, beside];
}

function meanOf(numbers: number[], counts: Uint32Array): string {
  let [sum, known] = [0, 0];
  numbers.forEach((value, level) => {
    if (Number.isNaN(value)) return;
    sum += value * counts[level];
    known += counts[level];
  });
  return quantity(sum / known);
}

function levelTable(column: LabelColumn, sides: Sides, compares: boolean): Child[] {
  const [inside, beside] = tallies(column, sides, compares);
  const besideSize = compares ? sides.sizes[OUTSIDE] : column.codes.length;
  const besideName = compares ? "Earlier" : "All points";
  const { numbers } = column;
  if (numbers) {
    const means = tableRow(["Mean", meanOf(numbers, inside), meanOf(numbers, beside)]);
    return [table(["", "Selected", besideName], [means], "shares")];
  }
  const levels = range(inside.length)
    .filter((level) => inside[level] > 0)
    .sort((a, b) => inside[b] - inside[a]);
  const rows = levels
    .slice(0, LISTED_LEVELS)
    .map((level) =>
      tableRow([
        html("bdi", { title: column.nameOf(level) }),
        count(inside[level]),
        shareBar(inside[level] / sides.sizes[INSIDE]),
        shareBar(beside[level] / (besideSize || 1)),
      ]),
    );
  const others = levels.length - rows.length;
  return [
    sharesTable(["", "Points", "Selected", besideName], rows, column),
    others > 0 && html("p", { class: "note" }, `And ${counted(others, "rarer label")}.`),
  ];
}

/** The selection's labels beside those of all points, or of the earlier selection. */
export function labelShares({ report, store }: App, sides: Sides, compares: boolean): Child[] {
  const isGroups = (column: LabelColumn): number => Number(column === store.state.groups);
  const columns = [...report.labels].sort((a, b) => isGroups(b) - isGroups(a));
  const part = (column: LabelColumn, place: number): HTMLElement => {
    const holder = html("details", { "data-label": column.name }, html("summary", {}, column.name));
    const render = (): void => {
      if (holder.children.length > 1) return;
      holder.append(html("div", {}, ...levelTable(column, sides, compares)));
    };
    holder.addEventListener("toggle", render);
    holder.open = place < OPEN_COLUMNS;
    if (holder.open) render();
    return holder;
  };
  return columns.length > 0 ? [html("h3", {}, "Their labels"), ...columns.map(part)] : [];
}
