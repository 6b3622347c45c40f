import { tradeoffSlider } from "../charts/sweep";
import type { Score } from "../data/manifest";
import { type Report, type ScoredMap, scoreOf } from "../data/report";
import { fill, html } from "../dom";
import { scoreText } from "../format";
import { bindGestures } from "../map/gestures";
import { axesFor } from "../map/layout";
import { movesNote } from "../map/moves";
import type { MapView } from "../map/view";
import type { App } from "../state";

export function headlineScores(map: ScoredMap): Score[] {
  return ["neighbors_kept", "trustworthiness", "continuity"].map((name) => scoreOf(map, name));
}

function scoreTiles({ yardstick }: Report, map: ScoredMap): HTMLElement[] {
  return headlineScores(map).map((score) =>
    html(
      "div",
      { title: `${score.title}: ${score.meaning}`, "data-score": score.name },
      html("dt", {}, score.title),
      html(
        "dd",
        {},
        html("b", {}, scoreText(score)),
        yardstick &&
          html("small", {}, `${yardstick.name} ${scoreText(scoreOf(yardstick, score.name))}`),
      ),
      score.interval.length > 0 && html("dd", { class: "note" }, score.interval.join(" to ")),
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
      html("h2", {}, map.name, map.estimated && html("span", { class: "flag" }, estimated)),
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
