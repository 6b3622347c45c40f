import { greatest, range } from "d3-array";

import { isNumber } from "../data/labels";
import { methodColumnNames, type Report, type ScoredMap } from "../data/report";
import { byId } from "../dom";
import { type App, EMPTY_CATCH } from "../state";
import { save } from "./save";

/** As the library writes text: with an apostrophe before what a spreadsheet would run. */
function asText(cell: string): string {
  const runs = /^'*([\t\r]|\s*[=+\-@]\s*\S)/.test(cell) && !isNumber(cell);
  const guarded = runs ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(cell) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function asNumber(value = Number.NaN): string {
  return Number.isNaN(value) ? "" : String(value);
}

/** `names`, with "_label" after those that are `taken`, as in the library's map files. */
function freeNames(names: string[], taken: string[]): string[] {
  const used = new Set([...taken, ...names]);
  return names.map((name, at) => {
    if (!taken.includes(name) && names.indexOf(name) === at) return name;
    let free = name;
    while (used.has(free)) free += "_label";
    used.add(free);
    return free;
  });
}

/** The columns of `--points`, then the labels. */
function csvLines(report: Report, maps: ScoredMap[], rows: number[]): string[] {
  const axes = greatest(maps, (map) => map.axes.length)?.axes ?? [];
  const estimates = maps.some((map) => map.estimated);
  const labels = [...report.labels, ...report.texts];
  const labelNames = labels.map(({ name }) => name);
  const headings = ["map", "id", ...axes, ...maps[0].scoreColumns.map(({ name }) => name)];
  const columnNames = methodColumnNames(maps);
  if (estimates) headings.push("estimated");
  headings.push(...columnNames);
  const lines = [[...headings, ...freeNames(labelNames, headings)].map(asText).join(",")];
  for (const { name, scoreColumns, coordinates, estimated, columns, axes: own } of maps) {
    for (const row of rows) {
      const values = scoreColumns.map((column) => column.values[row] * column.factor);
      lines.push(
        [
          asText(name),
          asText(report.idOf(row)),
          ...axes.map((_, axis) =>
            axis < own.length ? `${coordinates[row * own.length + axis]}` : "",
          ),
          // Scores are stored in single precision.
          ...values.map((value) => String(Number(value.toPrecision(7)))),
          ...(estimates ? [String(estimated)] : []),
          ...columnNames.map((column) => asNumber(columns.get(column)?.values[row])),
          ...labels.map((column) => asText(column.textOf(row))),
        ].join(","),
      );
    }
  }
  return lines;
}

export function bindCsvExport({ report, store }: App): void {
  const button = byId<HTMLButtonElement>("save-csv");
  store.watch(["selection"], ({ selection }) => {
    button.disabled = selection === EMPTY_CATCH;
  });
  button.addEventListener("click", () => {
    const { selection, shown } = store.state;
    const lines = csvLines(report, shown, selection.length > 0 ? selection : range(report.size));
    const content = new Blob([lines.join("\n"), "\n"], { type: "text/csv" });
    save(content, report.title, selection.length > 0 ? "selection.csv" : "points.csv");
  });
}
