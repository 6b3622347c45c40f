import type { Paints } from "../color/paints";
import { type LabelColumn, rowsWhere } from "../data/labels";
import { counted } from "../format";
import type { App } from "../state";

const MAX_LISTED = 6;

export interface Match {
  text: string;
  detail: string;
  choose(): void;
}

/** What `query`, in lower case, may mean: an exact name, then all rows that hold it, then the rest. */
export function matchesFor({ report, store }: App, paints: Paints, query: string): Match[] {
  const holds = (text: string): boolean => text.toLowerCase().includes(query);
  const isExact = (text: string): boolean => text.toLowerCase() === query;
  const exactFirst = <T>(items: T[], textOf: (item: T) => string): T[] => {
    const others = items.filter((item) => !isExact(textOf(item))).slice(0, MAX_LISTED);
    return [...items.filter((item) => isExact(textOf(item))), ...others].slice(0, MAX_LISTED);
  };
  const select = (selection: number[]): void => store.set({ selection, pinned: null });
  const matching = (column: LabelColumn) => ({ column, levels: column.levels.map(holds) });

  const labels = report.labels.filter((column) => !column.numbers).map(matching);
  const groups = labels.flatMap(({ column, levels }) =>
    exactFirst(
      rowsWhere(levels.length, (level) => levels[level]),
      (level) => column.levels[level],
    ).map((level) => ({
      text: column.levels[level],
      detail: `${column.name}, ${counted(column.sizes[level], "point")}`,
      choose: () => select(column.rowsOf(level)),
    })),
  );
  const [features, words] = (["feature", "word"] as const).map((noun) => {
    const all = report.features.flatMap((table) => (table.noun === noun ? table.features : []));
    const fits = noun === "word" ? isExact : holds;
    return exactFirst(
      all.filter(({ name }) => fits(name)),
      ({ name }) => name,
    ).map((feature) => ({
      text: feature.name,
      detail: `colour by this ${noun}`,
      choose: () => paints.colorByFeature(feature),
    }));
  });
  const named = rowsWhere(report.size, (row) => holds(report.idOf(row)));
  const points = exactFirst(named, report.idOf).map((row) => ({
    text: report.idOf(row),
    detail: "point",
    choose: () => store.set({ pinned: row }),
  }));

  const columns = [...labels, ...report.texts.map(matching)].filter(({ levels }) =>
    levels.includes(true),
  );
  const isNamed = new Set(named);
  const rows = rowsWhere(
    report.size,
    (row) => isNamed.has(row) || columns.some(({ column, levels }) => levels[column.codes[row]]),
  );
  const every = {
    text: rows.length === named.length ? "All matching ids" : "Every match",
    detail: counted(rows.length, "point"),
    choose: () => select(rows),
  };
  const single = exactFirst<Match>([...groups, ...features, ...points], ({ text }) => text);
  const isListed = rows.length === 0 || (rows.length === 1 && named.length === 1);
  // Among texts, a word is looked for even where it is also a row's name.
  const exact = single.filter(
    ({ text }) => isExact(text) && (isListed || report.texts.length === 0),
  );
  return [
    ...exact,
    ...(isListed ? [] : [every]),
    ...single.filter((each) => !exact.includes(each)),
    ...words,
  ];
}
