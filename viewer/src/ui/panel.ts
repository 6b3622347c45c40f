import { tradeoffSlider } from "../charts/sweep";
import type { Report, ScoredMap } from "../data/report";
import { fill, html } from "../dom";
import { intervalText, marked } from "../format";
import { bindGestures } from "../map/gestures";
import { axesFor } from "../map/layout";
import { movesNote } from "../map/moves";
import type { MapView } from "../map/view";
import type { App } from "../state";

export const HEADLINE_SCORES = [
  {
    name: "kept",
    label: "Neighbours kept",
    meaning: "The share of each point's true neighbours that are also its neighbours in the map.",
  },
  {
    name: "trustworthiness",
    label: "Trustworthiness",
    meaning: "1 if there are no false neighbours. A random map scores about 0.5.",
  },
  {
    name: "continuity",
    label: "Continuity",
    meaning: "1 if there are no tears. A random map scores about 0.5.",
  },
] as const;

function scoreTiles({ yardstick }: Report, { scores }: ScoredMap): HTMLElement[] {
  return HEADLINE_SCORES.map(({ name, label, meaning }) =>
    html(
      "div",
      { title: meaning, "data-score": name },
      html("dt", {}, label),
      html(
        "dd",
        {},
        html("b", {}, marked(scores[name].text, scores)),
        yardstick &&
          html(
            "small",
            {},
            `${yardstick.name} ${marked(yardstick.scores[name].text, yardstick.scores)}`,
          ),
      ),
      scores[name].interval && html("dd", { class: "note" }, intervalText(scores[name])),
    ),
  );
}

export function axesNote(map: ScoredMap, chosen: [number, number]): string {
  if (map.axes.length <= 2) return "";
  const [across, up] = axesFor(map, chosen).map((axis) => map.axes[axis]);
  return `Showing ${across} and ${up}; scored on all ${map.axes.length} axes`;
}

/** A map under its verdict and above its scores. */
export function panelCard(app: App, view: MapView): HTMLElement {
  const verdict = html("div", { class: "verdict" });
  const axes = html("p", { class: "axes-note" });
  const scores = html("dl", { class: "tiles" });
  app.store.watch(["shown", "axes"], (state) => {
    const { map } = view;
    const estimated = "Estimated, with 95% intervals";
    fill(
      verdict,
      html("h2", {}, map.name, map.scores.estimated && html("span", { class: "flag" }, estimated)),
      html("p", {}, html("b", {}, map.verdict.headline), " ", map.verdict.advice),
      map.moves && html("p", { class: "note moves-note" }, movesNote(map.moves)),
    );
    fill(axes, axesNote(map, state.axes));
    fill(scores, ...scoreTiles(app.report, map));
  });
  const stage = html("div", { class: "stage" }, view.element, bindGestures(app, view), axes);
  const slider = view.map.tradeoff !== null && tradeoffSlider(app);
  const head = html("div", {}, verdict, slider);
  return html("section", { class: "card panel" }, head, stage, scores);
}
