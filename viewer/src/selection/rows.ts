import { ascending, descending } from "d3-array";
import type { Paints } from "../color/paints";
import type { LabelColumn } from "../data/labels";
import { byId, type Child, fill, html, linkButton, table, tableRow } from "../dom";
import { count, pointScore } from "../format";
import type { App } from "../state";

const PAGE = 50;
const COLLATOR = new Intl.Collator("en", { numeric: true });

interface Field {
  name: string;
  /** Tells it from another field of the same name. */
  source: LabelColumn | Float64Array | string;
  cell(row: number): Child;
  /** What it is sorted by. NaN comes last. */
  keyOf(row: number): number | string;
}

function labelField(column: LabelColumn, className: string): Field {
  return {
    name: column.name,
    source: column,
    cell: (row) => html("div", { class: className, dir: "auto" }, column.textOf(row)),
    keyOf: (row) => column.numbers?.[column.codes[row]] ?? column.textOf(row),
  };
}

function fieldsOf({ report, store }: App, paints: Paints): Field[] {
  const map = store.state.shown[store.state.active];
  const open = (row: number): void => {
    store.set({ pinned: row, hover: null });
    byId("panels").scrollIntoView({ block: "nearest" });
  };
  const score = (name: string, values: ArrayLike<number>): Field => ({
    name,
    source: name,
    cell: (row) => pointScore(values[row], map),
    keyOf: (row) => values[row],
  });
  const { label, values, textOf } = paints.choice();
  return [
    {
      name: "Id",
      source: "id",
      cell: (row) => linkButton(report.idOf(row), () => open(row)),
      keyOf: report.idOf,
    },
    ...report.texts.map((column) => labelField(column, "text")),
    ...(values && textOf
      ? [
          {
            name: label,
            source: values,
            cell: (row: number) => textOf(map, row),
            keyOf: (row: number) => values[row],
          },
        ]
      : []),
    ...report.labels.map((column) => labelField(column, "label")),
    score("Trustworthiness", map.points.trustworthiness),
    score("Continuity", map.points.continuity),
  ];
}

function sorted(rows: number[], { keyOf }: Field, rising: boolean): number[] {
  const keys = rows.map(keyOf);
  const compare = (a: number | string, b: number | string): number =>
    typeof a === "string"
      ? COLLATOR.compare(a, String(b)) * (rising ? 1 : -1)
      : Number(Number.isNaN(a)) - Number(Number.isNaN(b)) ||
        (rising ? ascending : descending)(a, b);
  return [...keys.keys()].sort((a, b) => compare(keys[a], keys[b])).map((at) => rows[at]);
}

/** The selection's rows, a page at a time. A click on a heading sorts them. */
export function showRows(app: App, paints: Paints): void {
  const { store } = app;
  const holder = byId("selected-rows");
  let order: { source: Field["source"]; rising: boolean } | null = null;
  const render = (listed = PAGE): void => {
    const { selection, active } = store.state;
    if (selection.length === 0) return;
    const fields = fieldsOf(app, paints);
    const key = fields.find(({ source }) => source === order?.source);
    const rows = key && order ? sorted(selection, key, order.rising) : selection;
    const heading = (field: Field, place: number): HTMLElement => {
      const onclick = (): void => {
        order = { source: field.source, rising: field !== key || !order?.rising };
        render(listed);
        holder.querySelectorAll<HTMLElement>("th > button")[place].focus();
      };
      return html("button", { onclick }, field.name);
    };
    const line = (row: number): HTMLElement =>
      tableRow(
        fields.map(({ cell }) => cell(row)),
        {
          onpointerenter: () => store.set({ hover: { row, panel: active }, rested: false }),
          onpointerleave: () => store.set({ hover: null }),
        },
      );
    const lines = table(fields.map(heading), rows.slice(0, listed).map(line), "rows");
    if (key) {
      const sortedBy = lines.querySelectorAll("th")[fields.indexOf(key)];
      sortedBy.setAttribute("aria-sort", order?.rising ? "ascending" : "descending");
    }
    const { scrollLeft = 0, scrollTop = 0 } = (listed > PAGE && holder.firstElementChild) || {};
    fill(
      holder,
      html("div", { class: "scrolling" }, lines),
      listed < rows.length &&
        html(
          "p",
          { class: "note" },
          `These are the first ${count(listed)} of ${count(rows.length)}. `,
          linkButton("Show more", () => render(2 * listed)),
        ),
    );
    holder.firstElementChild?.scrollTo(scrollLeft, scrollTop);
  };
  store.watch(["selection", "shown", "active", "colorBy"], () => render());
}
