import { rowsWhere } from "../data/labels";
import { byId, fill, html } from "../dom";
import { counted } from "../format";
import type { App } from "../state";

const MAX_LISTED = 6;

interface Match {
  text: string;
  detail: string;
  choose(): void;
}

function matchesFor({ report, store }: App, query: string): Match[] {
  const holds = (text: string): boolean => text.toLowerCase().includes(query);
  const exactFirst = <T>(items: T[], textOf: (item: T) => string): T[] => {
    const isExact = (item: T): boolean => textOf(item).toLowerCase() === query;
    const others = items.filter((item) => !isExact(item));
    return [...items.filter(isExact), ...others].slice(0, MAX_LISTED);
  };

  const groups = report.labels
    .filter((column) => !column.numbers)
    .flatMap((column) =>
      exactFirst(
        rowsWhere(column.levels.length, (level) => holds(column.levels[level])),
        (level) => column.levels[level],
      ).map((level) => ({
        text: column.levels[level],
        detail: `${column.name}, ${counted(column.sizes[level], "point")}`,
        choose: () => store.set({ selection: column.rowsOf(level), pinned: null }),
      })),
    );
  const rows = rowsWhere(report.size, (row) => holds(report.idOf(row)));
  const points = exactFirst(rows, report.idOf).map((row) => ({
    text: report.idOf(row),
    detail: "point",
    choose: () => store.set({ pinned: row }),
  }));
  const matches: Match[] = exactFirst([...groups, ...points], (match) => match.text);
  if (rows.length > 1) {
    matches.push({
      text: "All matching ids",
      detail: counted(rows.length, "point"),
      choose: () => store.set({ selection: rows, pinned: null }),
    });
  }
  return matches;
}

export function bindSearch(app: App): void {
  const field = byId<HTMLInputElement>("search");
  const list = byId("matches");
  const box = field.parentElement as HTMLElement;
  const entry = ({ text, detail, choose }: Match): HTMLElement => {
    const onclick = (): void => {
      choose();
      field.focus();
      list.hidden = true;
    };
    // Safari does not focus a clicked button, and the list would close before the click.
    const onmousedown = (event: Event): void => event.preventDefault();
    return html(
      "button",
      { onclick, onmousedown },
      html("span", {}, text),
      html("small", {}, detail),
    );
  };
  const update = (): void => {
    const query = field.value.trim().toLowerCase();
    const entries = query ? matchesFor(app, query).map(entry) : [];
    list.hidden = query === "";
    fill(list, ...entries, entries.length === 0 && html("p", {}, "No id or label matches."));
  };
  field.addEventListener("input", update);
  box.addEventListener("focusout", (event) => {
    if (!box.contains(event.relatedTarget as Node)) list.hidden = true;
  });
  box.addEventListener("keydown", (event) => {
    const stops = [field, ...list.querySelectorAll("button")];
    const at = stops.indexOf(event.target as HTMLInputElement);
    if (event.key === "Enter" && at === 0) stops[1]?.click();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    list.hidden = field.value === "";
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  });
}
