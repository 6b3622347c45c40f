import { ACCENT, INK, seriesColor } from "../color/palette";
import type { Manifest } from "../data/manifest";
import type { Report, ScoredMap } from "../data/report";
import { html } from "../dom";
import { quantity } from "../format";
import type { App } from "../state";
import { line } from "./frame";
import { tradeoffCard } from "./tradeoff";

function lambdaOf(map: ScoredMap): string {
  return `λ = ${quantity(map.tradeoff ?? Number.NaN)}`;
}

function curveOf({ maps }: Report): ScoredMap[] {
  return maps.filter((map) => map.tradeoff !== null);
}

/** Moves the first panel along a sweep's curve. */
export function tradeoffSlider({ report, store }: App): HTMLElement {
  const curve = curveOf(report);
  const slider = html("input", {
    id: "tradeoff",
    type: "range",
    max: curve.length - 1,
    "aria-label": "Trade-off λ",
    oninput: () => store.show(curve[slider.valueAsNumber]),
  });
  store.watch(["shown"], ({ shown: [current] }) => {
    slider.valueAsNumber = curve.indexOf(current);
    slider.ariaValueText = lambdaOf(current);
  });
  const suggested = report.maps[report.sweep?.suggested ?? 0];
  const mark = html(
    "button",
    {
      class: "suggestion",
      style: `--share: ${curve.indexOf(suggested) / Math.max(1, curve.length - 1)}`,
      onclick: () => store.show(suggested),
    },
    `${lambdaOf(suggested)}, suggested`,
  );
  const track = html("div", { class: "track" }, slider, mark);
  return html(
    "div",
    { class: "slider" },
    html("span", {}, "Fewer false neighbours"),
    track,
    html("span", {}, "Fewer tears"),
  );
}

export function sweepCard(app: App, sweep: NonNullable<Manifest["sweep"]>): HTMLElement {
  const suggested = app.report.maps[sweep.suggested];
  const curve = curveOf(app.report);
  const advice = `The ring marks ${lambdaOf(suggested)}, which has ${sweep.rule}.`;
  return tradeoffCard(app, advice, ({ placeOf, dot, opener, caption }) => {
    const [current, ...others] = app.store.state.shown;
    for (const map of new Set([current, curve[0], curve[curve.length - 1]])) {
      caption(map, lambdaOf(map), map === current ? ACCENT : INK);
    }
    for (const [index, map] of others.entries()) caption(map, map.name, seriesColor(index + 1));
    const ring = dot(suggested, "suggested", 10, "transparent");
    ring.addEventListener("click", opener(suggested));
    return [
      line(curve.map(placeOf), "#aab4c2"),
      ...curve.map((map) => dot(map, "step", 4, INK)),
      ...others.map((map, index) => dot(map, "other", 5.5, seriesColor(index + 1))),
      dot(current, "current", 7, ACCENT),
      ring,
    ];
  });
}
