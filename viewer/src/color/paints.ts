import type { LabelColumn } from "../data/labels";
import { memoize } from "../memoize";
import { type App, focusOf } from "../state";
import type { Legend, Scheme } from "./coloring";
import { type Proximity, proximityTo } from "./proximity";
import { type ColorChoice, colorChoices } from "./schemes";

/** The colours that the state calls for, worked out once for all panels and the legend. */
export interface Paints {
  choices: Map<string, ColorChoice>;
  scheme(): Scheme;
  proximity(): Proximity | null;
  legend(): Legend;
  /** The column whose groups are named on the maps: the legend's, if it has groups. */
  named(): LabelColumn | null;
  /** 1 for each selected row, or null where nothing is selected. */
  selected(): Uint8Array | null;
}

export function paintsOf({ report, store }: App): Paints {
  const choices = colorChoices(report);
  const schemeFor = memoize((key: string, range: number) =>
    (choices.get(key) as ColorChoice).scheme(range),
  );
  const proximityFor = memoize((row: number | null) =>
    row === null ? null : proximityTo(report, row),
  );
  const maskFor = memoize((rows: number[]) => {
    if (rows.length === 0) return null;
    const mask = new Uint8Array(report.size);
    for (const row of rows) mask[row] = 1;
    return mask;
  });
  const scheme = (): Scheme => schemeFor(store.state.colorBy, store.state.range);
  const proximity = (): Proximity | null => proximityFor(focusOf(store.state));
  return {
    choices,
    scheme,
    proximity,
    legend: () => (proximity() ?? scheme()).legend,
    named: () => choices.get(store.state.colorBy)?.groups ?? store.state.groups,
    selected: () => maskFor(store.state.selection),
  };
}
