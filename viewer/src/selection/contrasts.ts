import type { Paints } from "../color/paints";
import { type Contrast, contrasts, OUTSIDE, type Sides } from "../data/contrast";
import type { FeatureTable } from "../data/features";
import { byId, type Child, fill, html, linkButton, table, tableRow } from "../dom";
import { count, counted, percent, quantity } from "../format";
import type { App } from "../state";

const LISTED = 10;
const IN_BRIEF = 4;
const CLEARLY_HIGHER = 0.6;
const TITLES = {
  word: "The words that set them apart",
  feature: "The features that set them apart",
};

function contrastTable(
  paints: Paints,
  { noun, features, count: total }: FeatureTable,
  found: Contrast[],
  compares: boolean,
): HTMLElement {
  const asMean = noun === "word" ? percent : quantity;
  const open = async ({ feature }: Contrast): Promise<void> => {
    await paints.colorByFeature(feature);
    byId("panels").scrollIntoView({ block: "nearest" });
  };
  const rows = found
    .slice(0, LISTED)
    .map((each) =>
      tableRow(
        [
          linkButton(each.feature.name, () => open(each)),
          each.auc.toFixed(3),
          asMean(each.meanInside),
          asMean(each.meanOutside),
        ],
        { class: each.auc < 0.5 ? "lower" : "" },
      ),
    );
  const headings = [
    noun === "word" ? "Word" : "Feature",
    "AUC",
    "Selected",
    compares ? "Earlier" : "The rest",
  ];
  return html(
    "div",
    { "data-noun": noun },
    html("h3", {}, TITLES[noun]),
    table(headings, rows, "shares"),
    html(
      "p",
      { class: "note" },
      "AUC is the chance that a selected point has the higher value: 0.5 is no difference. ",
      noun === "word"
        ? "Beside it is the share of texts with the word. "
        : "Beside it are the means. ",
      features.length < total &&
        `This page holds the ${count(features.length)} most variable of ${counted(total, noun)}.`,
    ),
  );
}

function inBrief(found: Contrast[]): Child {
  const higher = found.slice(0, LISTED).filter(({ auc }) => auc > CLEARLY_HIGHER);
  const names = higher.slice(0, IN_BRIEF).map(({ feature }) => feature.name);
  return names.length > 0 && `Highest in ${names.join(", ")}.`;
}

/** Works in slices, and gives up once `signal` is aborted. */
export async function showContrasts(
  { report }: App,
  paints: Paints,
  sides: Sides,
  compares: boolean,
  signal: AbortSignal,
): Promise<void> {
  const holder = byId("selected-contrasts");
  const say = (text: string): void => fill(holder, html("p", { class: "note" }, text));
  const tables = (["word", "feature"] as const).flatMap(
    (noun) => report.features.find((each) => each.noun === noun) ?? [],
  );
  fill(byId("selection-brief"));
  holder.ariaBusy = "false";
  if (tables.length === 0) return say("This page holds no features or words to explain them by.");
  if (sides.sizes[OUTSIDE] === 0) return say("There are no other points to set these against.");
  say("Looking for what sets them apart…");
  holder.ariaBusy = "true";
  const parts: HTMLElement[] = [];
  for (const each of tables) {
    const found = await contrasts(each, sides, signal);
    if (!found) return;
    if (parts.length === 0) fill(byId("selection-brief"), inBrief(found));
    parts.push(contrastTable(paints, each, found, compares));
    fill(holder, ...parts);
  }
  holder.ariaBusy = "false";
}
