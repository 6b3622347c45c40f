import { tradeoffSlider } from "../charts/sweep";
import { type ScoredMap, scoreOf } from "../data/report";
import { fill, html } from "../dom";
import { intervalText, scoreText } from "../format";
import { bindGestures } from "../map/gestures";
import type { MapView } from "../map/view";
import { type App, EMPTY_CATCH } from "../state";
import { axesNote, headlineScores, mapNotes } from "./captions";

function scoreTiles(map: ScoredMap): HTMLElement[] {
  const { yardstick } = map;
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
      intervalText(score) && html("dd", { class: "note" }, intervalText(score)),
    ),
  );
}

function emptyCatchNotice({ store }: App): HTMLElement {
  const onclick = (): void => store.set({ selection: [] });
  const close = html("button", { class: "close", "aria-label": "Let go", onclick }, "×");
  const notice = html(
    "p",
    { class: "flag empty-catch", role: "status" },
    "No point is selected",
    close,
  );
  store.watch(["selection"], ({ selection }) => {
    notice.hidden = selection !== EMPTY_CATCH;
  });
  return notice;
}

/** A map under its verdict and above its scores. */
export function panelCard(app: App, view: MapView): HTMLElement {
  const verdict = html("div", { class: "verdict" });
  const axes = html("p", { class: "axes-note" });
  const scores = html("dl", { class: "tiles" });
  app.store.watch(["shown", "axes", "moves"], (state) => {
    const { map } = view;
    const estimated = "Estimated, with 95% intervals";
    fill(
      verdict,
      html("h2", {}, map.name, map.estimated && html("span", { class: "flag" }, estimated)),
      html("p", {}, html("b", {}, map.verdict.headline), " ", map.verdict.advice),
      ...mapNotes(map, state).map((note) => html("p", { class: "note map-note" }, note)),
    );
    fill(axes, axesNote(map, state.axes));
    fill(scores, ...scoreTiles(map));
  });
  const stage = html(
    "div",
    { class: "stage" },
    view.element,
    bindGestures(app, view),
    axes,
    emptyCatchNotice(app),
  );
  const slider = view.map.tradeoff !== null && tradeoffSlider(app);
  const head = html("div", {}, verdict, slider);
  return html("section", { class: "card panel" }, head, stage, scores);
}
