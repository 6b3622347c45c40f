import { max } from "d3-array";
import { groupDistances } from "../charts/group-distances";
import { type Finding, type Group, type Grouping, groupingOf, type Kind } from "../data/findings";
import { rowsWhere } from "../data/labels";
import type { Report, ScoredMap } from "../data/report";
import { byId, type Child, fill, html, linkButton, table, tableRow } from "../dom";
import { count, counted, marked, percent, quantity } from "../format";
import { shortNames, showShortTitles } from "../short-names";
import type { App } from "../state";
import { openFinding } from "./findings";
import { bindMapTabs } from "./tabs";

const HEADINGS = [
  "Points",
  "Neighbours kept",
  "With false neighbours",
  "Torn",
  "Spread in the data",
  "Spread in the map",
  "Inner order",
  "What the map does to it",
];
const MAX_DOUBTS = 10;
const NAME_LETTERS = 44;

/** A finding's short name in the line of one of its subjects, given the others. */
const TAGS: Partial<Record<Kind, (others: string[]) => string>> = {
  "split-group": () => "Split by a false gap",
  "false-gap": () => "Behind a false gap",
  "hidden-gap": () => "At a hidden gap",
  "false-contact": ([other]) => `Only seems to touch ${other}`,
  "real-contact": ([other]) => `Really borders ${other}`,
  "wrong-order": () => "Distances out of order",
  "wrong-size": ([other]) => `Wrong size beside ${other}`,
  "no-inner-order": () => "Little inner order",
};

function tagsOf(
  { store }: App,
  { name, pieces }: Group,
  findings: Finding[],
  shortOf: (name: string) => string,
): HTMLElement {
  const tags = new Map<string, Finding>();
  for (const finding of findings.filter(({ subjects }) => subjects.includes(name))) {
    const text = TAGS[finding.kind]?.(
      finding.subjects.filter((other) => other !== name).map(shortOf),
    );
    if (text && !tags.has(text)) tags.set(text, finding);
  }
  const tag = ([text, finding]: [string, Finding]): HTMLElement => {
    const open = (): void => {
      openFinding(store, finding);
      byId("panels").scrollIntoView({ block: "nearest" });
    };
    return html(
      "button",
      { class: finding.fault ? "tag misleads" : "tag", title: finding.text, onclick: open },
      text,
    );
  };
  return html(
    "div",
    { class: "tags" },
    pieces > 1 && html("span", { class: "tag" }, `${pieces} pieces`),
    ...[...tags].map(tag),
  );
}

/** For each group: its neighbours kept, and its points with each clear fault. */
function pointCounts(
  { size, palette }: Report,
  { points, kept: keptBy }: ScoredMap,
  { groupOf, groupCount }: Grouping,
): Uint32Array[] {
  const [kept, falsely, torn] = [0, 1, 2].map(() => new Uint32Array(groupCount + 1));
  for (let row = 0; row < size; row++) {
    if (points.trustworthiness[row] < palette.clearFaultScore) falsely[groupOf[row]]++;
    if (points.continuity[row] < palette.clearFaultScore) torn[groupOf[row]]++;
    kept[groupOf[row]] += keptBy[row];
  }
  return [kept, falsely, torn];
}

function groupTable(app: App, map: ScoredMap, grouping: Grouping): HTMLElement {
  const { report, store } = app;
  const { groups, groupOf, findings, column } = grouping;
  const [kept, falsely, torn] = pointCounts(report, map, grouping);
  const [inData, inMap] = (["dataSpread", "mapSpread"] as const).map((space) => {
    const widest = max(groups, (group) => group[space] ?? 0) || 1;
    return (group: Group, estimated: boolean): Child => {
      const spread = group[space];
      const text = marked(quantity(Number(spread?.toPrecision(3))), { estimated });
      return (
        spread !== null &&
        html("span", { class: "bar", style: `--share: ${spread / widest}` }, text)
      );
    };
  });
  const names = groups.map(({ name }) => name);
  const short = new Map(shortNames(names, NAME_LETTERS).map((text, at) => [names[at], text]));
  const shortOf = (name: string): string => short.get(name) ?? name;
  const collator = new Intl.Collator("en", { numeric: true });
  const coded = groups.map((group, place) => ({ group, code: place + 1 }));
  const rows = coded
    .sort((a, b) => collator.compare(a.group.name, b.group.name))
    .map(({ group, code }) => {
      const select = (): void => {
        store.set({
          selection: rowsWhere(report.size, (row) => groupOf[row] === code),
          pinned: null,
        });
        byId("panels").scrollIntoView({ block: "nearest" });
      };
      const features =
        group.features.length > 0 && html("small", {}, `high in ${group.features.join(", ")}`);
      const link = linkButton(group.name, select);
      fill(link, shortOf(group.name));
      const row = tableRow([
        html("div", {}, link, features),
        count(group.size),
        ...[kept[code] / report.k, falsely[code], torn[code]].map((held) =>
          marked(percent(held / group.size), map),
        ),
        inData(group, group.estimated),
        inMap(group, false),
        group.innerOrder !== null &&
          marked(group.innerOrder.toFixed(2).replace("-0.00", "0.00"), group),
        tagsOf(app, group, findings, shortOf),
      ]);
      // A narrow page shows each row as a card, whose figures need their own headings.
      for (const [at, heading] of HEADINGS.entries())
        row.children[at + 1].setAttribute("data-heading", heading);
      return row;
    });
  return table([column || "Island", ...HEADINGS], rows, "groups");
}

function doubtList({ report, store }: App, { doubts, doubtCount, groups }: Grouping): Child {
  const rows = doubts.slice(0, MAX_DOUBTS).map(({ row, label, suggested, support }) => {
    const open = (): void => {
      store.set({ pinned: row });
      byId("panels").scrollIntoView({ block: "nearest" });
    };
    const labels = [label, suggested].map((title) => html("span", { title }));
    return tableRow([linkButton(report.idOf(row), open), ...labels, percent(support)]);
  });
  const list = table(["Id", "Label", "Its neighbours say", "Share of the vote"], rows);
  showShortTitles(
    list.querySelectorAll("[title]"),
    NAME_LETTERS,
    groups.map(({ name }) => name),
  );
  return (
    rows.length > 0 &&
    html(
      "div",
      { id: "doubts" },
      html("h3", {}, "The most doubtful labels"),
      list,
      html(
        "p",
        { class: "note" },
        `The neighbours in the data outvote the label of ${counted(doubtCount, "row")}.`,
      ),
    )
  );
}

export function showGroups(app: App): void {
  const { report, store } = app;
  const names = report.maps[0].findings?.groupings.map(({ column }) => column) ?? [];
  const menu = byId<HTMLSelectElement>("groups-by");
  byId("groups-section").hidden = names.length === 0;
  byId("groups-control").hidden = names.length < 2;
  fill(menu, ...names.map((name) => html("option", {}, name)));
  menu.addEventListener("change", () =>
    store.set({ groups: report.labels.find(({ name }) => name === names[menu.selectedIndex]) }),
  );
  bindMapTabs(store, byId("group-tabs"));

  // Kept, since resting on another map switches the table, and a hover must stay quick.
  const parts = new Map<Grouping, Child[]>();
  const partsOf = (map: ScoredMap, grouping: Grouping): Child[] => {
    const made = parts.get(grouping) ?? [
      groupTable(app, map, grouping),
      groupDistances(grouping),
      doubtList(app, grouping),
    ];
    parts.set(grouping, made);
    return made;
  };
  store.watch(["shown", "active", "groups"], ({ shown, active, groups }) => {
    for (const map of shown) if (map.findings) partsOf(map, groupingOf(map.findings, groups));
    const { findings } = shown[active];
    if (!findings) return;
    const grouping = groupingOf(findings, groups);
    const [main, ...more] = partsOf(shown[active], grouping);
    menu.selectedIndex = names.indexOf(grouping.column);
    fill(byId("groups"), main);
    fill(byId("groups-more"), ...more);
    fill(
      byId("groups-note"),
      "A spread is in its own space's units: compare the bars. ",
      "The inner order is 1 if a group's points keep their neighbours within it, and 0 if they are shuffled. ",
      grouping.groupCount > grouping.groups.length &&
        `These are the ${count(grouping.groups.length)} largest of ${count(grouping.groupCount)} groups.`,
    );
  });
}
