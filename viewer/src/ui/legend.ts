import type { Legend, LegendItem } from "../color/coloring";
import type { Paints } from "../color/paints";
import { css } from "../color/palette";
import { byId, contextOf, fill, html } from "../dom";
import { drawMark, type Pen, stroke } from "../map/marks";
import { shortNames } from "../short-names";
import { type App, FOCUS_KEYS } from "../state";
import { marksNote, namesNote } from "./captions";

const LABEL_LETTERS = 72;

/** A hexagon, as a cell in a map is, centred on `x` and `y`. */
export function drawSwatch(pen: Pen, item: LegendItem, x: number, y: number, radius: number): void {
  pen.beginPath();
  for (let corner = 0; corner < 6; corner++) {
    const angle = (corner * Math.PI) / 3;
    pen.lineTo(x + radius * Math.sin(angle), y + radius * Math.cos(angle));
  }
  pen.closePath();
  pen.fillStyle = css(item.color);
  pen.fill();
  stroke(pen, "#33415a66", radius / 12);
  drawMark(pen, item.mark ?? 0, x, y, 0.42 * radius);
}

export function swatch(item: LegendItem): HTMLElement {
  const canvas = html("canvas", { class: "swatch", width: 56, height: 56 });
  drawSwatch(contextOf(canvas), item, 28, 28, 26);
  return canvas;
}

function rampElement({ colors, low, high }: NonNullable<Legend["ramp"]>): HTMLElement {
  const bar = html("div", { style: `background: linear-gradient(90deg, ${colors.map(css)})` });
  return html("div", { class: "ramp" }, bar, html("span", {}, low), html("span", {}, high));
}

function itemElement(item: LegendItem, label: string): HTMLElement {
  const text = item.detail
    ? html("span", {}, html("b", {}, label), html("small", {}, item.detail))
    : html("span", { title: item.label }, label);
  return html("li", { class: item.detail ? "explained" : "" }, swatch(item), text);
}

export function showLegend(app: App, paints: Paints): void {
  const { store } = app;
  const slider = byId<HTMLInputElement>("sensitivity");
  slider.addEventListener("input", () => store.set({ range: 2 ** -slider.valueAsNumber }));
  store.watch(["range"], ({ range }) => {
    slider.valueAsNumber = -Math.log2(range);
  });

  const names = html("p", { class: "note", id: "names-note" });
  byId("legend").after(names);
  store.watch(["colorBy", "groups", "names", ...FOCUS_KEYS], (state) =>
    fill(names, namesNote(paints, state)),
  );

  const marks = html("p", { class: "note", id: "marks-note" });
  names.after(marks);
  store.watch(["selection", "shown", "groups", "marks", "names", "findings", ...FOCUS_KEYS], () =>
    fill(marks, marksNote(app, paints)),
  );

  let shown: Legend | undefined;
  store.watch(["colorBy", "flipped", "range", ...FOCUS_KEYS], () => {
    if (shown === paints.legend()) return;
    shown = paints.legend();
    byId("sensitivity-control").hidden = paints.proximity() !== null || !paints.scheme().adjustable;
    const labels = shortNames(
      shown.items.map(({ label }) => label),
      LABEL_LETTERS,
    );
    fill(
      byId("legend"),
      html("h2", {}, shown.title),
      shown.ramp && rampElement(shown.ramp),
      html("ul", {}, ...shown.items.map((item, at) => itemElement(item, labels[at]))),
      shown.note && html("p", { class: "note" }, shown.note),
    );
  });
}
