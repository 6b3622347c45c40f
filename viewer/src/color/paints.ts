import { type Feature, valuesOfFeature } from "../data/features";
import type { LabelColumn } from "../data/labels";
import { memoize } from "../memoize";
import { type App, focusOf, type State } from "../state";
import { featureChoice, wordChoice } from "./annotations";
import type { ColorChoice, Legend, Scheme } from "./coloring";
import { type Proximity, proximityTo } from "./proximity";
import { colorChoices } from "./schemes";

/** The colours that the state calls for, worked out once for all panels and the legend. */
export interface Paints {
  choices: Map<string, ColorChoice>;
  choice(): ColorChoice;
  colorBy(chosen: State["colorBy"], flipped?: boolean): void;
  colorByFeature(feature: Feature): Promise<void>;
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
  const words = report.features.find(({ noun }) => noun === "word")?.features ?? [];
  const choiceFor = memoize((chosen: State["colorBy"], flipped: boolean): ColorChoice => {
    const usual =
      typeof chosen === "string"
        ? (choices.get(chosen) as ColorChoice)
        : (words.includes(chosen.feature) ? wordChoice : featureChoice)(
            report,
            chosen.feature.name,
            chosen.values,
          );
    return (flipped && usual.flipped?.()) || usual;
  });
  const choice = (): ColorChoice => choiceFor(store.state.colorBy, store.state.flipped);
  const colorBy: Paints["colorBy"] = (chosen, flipped = false) => {
    const own = choiceFor(chosen, flipped).groups;
    const groups = report.labels.find((column) => column === own) ?? store.state.groups;
    // A pinned point's shading would hide the new colours.
    store.set({ colorBy: chosen, flipped, groups, range: 1, pinned: null });
  };
  const schemeFor = memoize((chosen: ColorChoice, range: number) => chosen.scheme(range));
  const proximityFor = memoize((row: number | null) =>
    row === null ? null : proximityTo(report, row),
  );
  const maskFor = memoize((rows: number[]) => {
    if (rows.length === 0) return null;
    const mask = new Uint8Array(report.size);
    for (const row of rows) mask[row] = 1;
    return mask;
  });
  const scheme = (): Scheme => schemeFor(choice(), store.state.range);
  const proximity = (): Proximity | null => proximityFor(focusOf(store.state));
  return {
    choices,
    choice,
    colorBy,
    colorByFeature: async (feature) =>
      colorBy({ feature, values: await valuesOfFeature(feature, report.size) }),
    scheme,
    proximity,
    legend: () => (proximity() ?? scheme()).legend,
    named: () => choice().groups ?? store.state.groups,
    selected: () => maskFor(store.state.selection),
  };
}
