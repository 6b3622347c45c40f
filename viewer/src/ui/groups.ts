import { FALSE_INK, TORN_INK } from "../color/palette";
import { type GroupReading, readGroups } from "../data/groups";
import type { LabelColumn } from "../data/labels";
import type { ScoredMap } from "../data/report";
import { byId, type Child, fill, html, linkButton, table, tableRow } from "../dom";
import { count, marked, percent } from "../format";
import type { App } from "../state";
import { bindMapTabs } from "./tabs";

const MAX_GROUPS = 100;
const MAX_NAMED = 3;
const HEADINGS = ["Points", "Neighbours kept", "Points with false neighbours", "Points torn"];

function findings(reading: GroupReading, column: LabelColumn): HTMLElement {
  const naming = (kind: string, lead: string, levels: number[]): Child =>
    levels.length > 0 &&
    html(
      "span",
      { class: `finding ${kind}` },
      `${lead} `,
      html(
        "b",
        {},
        levels
          .slice(0, MAX_NAMED)
          .map((level) => column.nameOf(level))
          .join(", "),
      ),
      levels.length > MAX_NAMED && ` and ${levels.length - MAX_NAMED} more`,
    );
  const found = [
    reading.torn && html("span", { class: "finding torn" }, html("b", {}, "Torn apart")),
    naming("false", "Only seems to touch", reading.onlyInMap),
    naming("torn", "Pulled away from", reading.onlyInData),
    naming("real", "Really borders", reading.inBoth),
  ];
  const plain = !found.some(Boolean) && html("span", { class: "finding real" }, "Nothing of note");
  return html("div", { class: "findings" }, ...found, plain);
}

function groupTable({ report, store }: App, map: ScoredMap, column: LabelColumn): HTMLElement {
  const bar = (share: number, color: string): HTMLElement =>
    html(
      "span",
      { class: "bar", style: `--share: ${share}; --color: ${color}` },
      marked(percent(share), map),
    );
  const select = (level: number): void => {
    store.set({ selection: column.rowsOf(level), pinned: null });
    byId("panels").scrollIntoView({ block: "nearest" });
  };
  const rows = readGroups(report, map, column, column.largest(MAX_GROUPS)).map((reading) =>
    tableRow([
      linkButton(column.nameOf(reading.level), () => select(reading.level)),
      count(reading.size),
      bar(reading.kept, "#7c8aa0"),
      bar(reading.falsePoints, FALSE_INK),
      bar(reading.tornPoints, TORN_INK),
      findings(reading, column),
    ]),
  );
  return table([column.name, ...HEADINGS, "What the map does to it"], rows, "groups");
}

export function showGroups(app: App): void {
  const { report, store } = app;
  const columns = report.labels.filter((column) => !column.numbers);
  const menu = byId<HTMLSelectElement>("groups-by");
  byId("groups-section").hidden = columns.length === 0;
  byId("groups-control").hidden = columns.length < 2;
  fill(menu, ...columns.map((column) => html("option", {}, column.name)));
  menu.addEventListener("change", () => store.set({ groups: columns[menu.selectedIndex] }));
  bindMapTabs(store, byId("group-tabs"));

  // Kept, since resting on another map switches the table, and a hover must stay quick.
  const tables = new Map<string, HTMLElement>();
  store.watch(["shown", "active", "groups"], ({ shown, active, groups }) => {
    if (!groups) return;
    menu.selectedIndex = columns.indexOf(groups);
    const keyOf = (map: ScoredMap): string => `${report.maps.indexOf(map)} ${menu.selectedIndex}`;
    for (const map of shown) {
      if (!tables.has(keyOf(map))) tables.set(keyOf(map), groupTable(app, map, groups));
    }
    fill(byId("groups"), tables.get(keyOf(shown[active])));
    fill(
      byId("groups-note"),
      "Groups that only seem to touch are neighbours in the map but hardly ever in the data. ",
      "A group is torn apart if true neighbours within it are drawn far from each other. ",
      groups.levels.length > MAX_GROUPS &&
        `These are the ${MAX_GROUPS} largest of ${count(groups.levels.length)} groups.`,
    );
  });
}
