import { FALSE_MARK, TORN_MARK } from "../color/coloring";
import { FALSE_INK, INK, pixel, TORN_INK } from "../color/palette";
import { type Neighbor, neighborhoodOf } from "../data/neighbors";
import type { ScoredMap } from "../data/report";
import { byId, fill, html, linkButton, table, tableRow } from "../dom";
import { count, marked } from "../format";
import { memoize } from "../memoize";
import { showShortTitles } from "../short-names";
import { type App, FOCUS_KEYS, focusOf } from "../state";
import { swatch } from "./legend";
import { bindMapTabs } from "./tabs";

const KINDS = [
  { kind: "torn", label: "Torn away", color: pixel(TORN_INK), mark: TORN_MARK },
  { kind: "false", label: "False neighbours", color: pixel(FALSE_INK), mark: FALSE_MARK },
  { kind: "kept", label: "Kept", color: pixel(INK), mark: 0 },
] as const;

/** A table row for a point: its id opens it, and pointing at it rings it in the maps. */
export function pointRow(
  { report, store }: App,
  row: number,
  cells: (Node | string)[],
): HTMLElement {
  const { groups } = store.state;
  const open = (): void => {
    store.set({ pinned: row, hover: null });
    byId("point").focus({ preventScroll: true });
  };
  const label = groups && html("span", { title: groups.textOf(row) }, groups.textOf(row));
  return tableRow([linkButton(report.idOf(row), open), ...(label ? [label] : []), ...cells], {
    title: report.texts[0]?.textOf(row) ?? "",
    onpointerenter: () => store.set({ hover: { row, panel: store.state.active }, rested: false }),
    onpointerleave: () => store.set({ hover: null }),
  });
}

export function pointTable({ store }: App, headings: string[], rows: HTMLElement[]): HTMLElement {
  const { groups } = store.state;
  const names = ["Id", ...(groups ? [groups.name] : []), ...headings];
  return table(names, rows, "points");
}

/** Cuts the ids and labels in the tables within `holder`, so that they can still be told apart. */
export function shortenPointNames({ store }: App, holder: HTMLElement): void {
  showShortTitles(holder.querySelectorAll(".points td > [title]"), 22, store.state.groups?.levels);
}

function describe(app: App, map: ScoredMap, row: number, pinned: boolean): (HTMLElement | false)[] {
  const { report, store } = app;
  const around = neighborhoodOf(map, row, report);
  const rank = (value: number): string =>
    value > report.k
      ? marked(count(value), { estimated: map.estimated || report.isRounded })
      : count(value);
  const line = (other: Neighbor): HTMLElement =>
    pointRow(app, other.row, [rank(other.dataRank), rank(other.mapRank)]);
  const close = {
    class: "close",
    "aria-label": "Close",
    onclick: () => store.set({ pinned: null }),
  };
  const known = report.listed < report.k ? report.k : around.kept.length + around.torn.length;
  const labels = report.labels.map((column) => `${column.name}: ${column.textOf(row)}`);
  return [
    html("h2", {}, report.idOf(row), pinned && html("button", close, "×")),
    ...report.texts.map((column) => html("p", { class: "text", dir: "auto" }, column.textOf(row))),
    labels.length > 0 && html("p", { class: "note labels" }, labels.join(" · ")),
    html("p", {}, `${map.name} keeps ${map.kept[row]} of its ${known} true neighbours.`),
    ...KINDS.filter(({ kind }) => around[kind].length > 0).map((item) =>
      html(
        "div",
        { "data-kind": item.kind },
        html("h3", {}, swatch(item), `${item.label} (${around[item.kind].length})`),
        pointTable(app, ["Rank in data", "Rank in map"], around[item.kind].map(line)),
      ),
    ),
    html(
      "p",
      { class: "note" },
      "Rank 1 is the nearest point.",
      !map.mapNeighbors && ` This page lists only its ${report.listed} nearest in the data.`,
    ),
  ];
}

/** The chosen point's neighbours, in place of the list of worst points. */
export function showPoint(app: App): void {
  const { store } = app;
  const holder = byId("point");
  bindMapTabs(store, byId("point-tabs"));
  let isScrolled = false;
  holder.addEventListener("scroll", () => {
    isScrolled = holder.scrollTop > 0;
  });
  const render = memoize(
    (map: ScoredMap, row: number | null, pinned: boolean, _groups: unknown) => {
      const hadFocus = holder.contains(document.activeElement);
      holder.hidden = row === null;
      byId("lists").hidden = row !== null;
      fill(holder, ...(row === null ? [] : describe(app, map, row, pinned)));
      shortenPointNames(app, holder);
      // Setting it lays the page out, which a hover cannot afford.
      if (isScrolled) holder.scrollTop = 0;
      if (hadFocus && row === null) byId("worst").querySelector("button")?.focus();
    },
  );
  store.watch([...FOCUS_KEYS, "shown", "active", "groups"], (state) => {
    const focus = focusOf(state);
    // Resting on a map asks about that map.
    if (state.pinned === null && focus !== null && state.hover?.panel !== state.active) {
      store.set({ active: state.hover?.panel });
      return;
    }
    render(state.shown[state.active], focus, state.pinned !== null, state.groups);
  });
}
