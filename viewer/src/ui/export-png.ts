import { max } from "d3-array";
import type { Legend } from "../color/coloring";
import type { Paints } from "../color/paints";
import { css, INK, MUTED } from "../color/palette";
import { byId, contextOf, html } from "../dom";
import { scoreText, shortened } from "../format";
import { font, type Pen } from "../map/marks";
import type { MapView } from "../map/view";
import type { App } from "../state";
import { drawSwatch } from "./legend";
import { axesNote, headlineScores } from "./panel";
import { save } from "./save";

/** Pixels to a CSS pixel: enough for print. */
const RATIO = 3;
const MARGIN = 16;
const CAPTION = 46;
const LINE = 24;
const RAMP_WIDTH = 140;

function write(pen: Pen, text: string, x: number, y: number, room?: number): number {
  pen.fillText(text, x, y, room);
  return pen.measureText(text).width;
}

/** Flows the legend across `width`, from the pen's origin. Returns the height that it took. */
function drawLegend(pen: Pen, { title, ramp, items }: Legend, width: number): number {
  let x = 0;
  let y = LINE / 2;
  const place = (text: string, lead: number, drawLead?: () => void): void => {
    if (x > 0 && x + lead + pen.measureText(text).width > width) [x, y] = [0, y + LINE];
    drawLead?.();
    pen.fillStyle = INK;
    x += lead + write(pen, text, x + lead, y, width - lead) + 18;
  };
  pen.textBaseline = "middle";
  pen.font = font(13, 600);
  place(title, 0);
  pen.font = font(13);
  if (ramp) {
    place(ramp.low, 0);
    x -= 10;
    place(ramp.high, RAMP_WIDTH + 8, () => {
      const gradient = pen.createLinearGradient(x, 0, x + RAMP_WIDTH, 0);
      for (const [step, color] of ramp.colors.entries()) {
        gradient.addColorStop(step / (ramp.colors.length - 1), css(color));
      }
      pen.fillStyle = gradient;
      pen.fillRect(x, y - 6, RAMP_WIDTH, 12);
    });
  }
  for (const item of items)
    place(shortened(item.label, 50), 22, () => drawSwatch(pen, item, x + 8, y, 9));
  return y + LINE / 2;
}

function figure({ store }: App, legend: Legend, views: MapView[]): HTMLCanvasElement {
  const columns = views.length === 4 ? 2 : Math.min(3, views.length);
  const cellWidth = (max(views, (view) => view.element.clientWidth) ?? 0) + MARGIN;
  const cellHeight = (max(views, (view) => view.element.clientHeight) ?? 0) + CAPTION + MARGIN;
  const legendWidth = columns * cellWidth - MARGIN;
  const legendTop = MARGIN / 2 + Math.ceil(views.length / columns) * cellHeight;
  const legendHeight = drawLegend(contextOf(html("canvas")), legend, legendWidth);

  const canvas = html("canvas", {
    width: RATIO * (legendWidth + 2 * MARGIN),
    height: RATIO * (legendTop + legendHeight + MARGIN / 2),
  });
  const pen = contextOf(canvas);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(RATIO, RATIO);
  for (const [index, view] of views.entries()) {
    const x = MARGIN + (index % columns) * cellWidth;
    const y = MARGIN + Math.floor(index / columns) * cellHeight;
    const { name } = view.map;
    const figures = headlineScores(view.map).map((score) => `${score.title} ${scoreText(score)}`);
    const caption = [...figures, axesNote(view.map, store.state.axes)].filter(Boolean);
    pen.fillStyle = INK;
    pen.font = font(16, 600);
    write(pen, name, x, y + 14, cellWidth - MARGIN);
    pen.fillStyle = MUTED;
    pen.font = font(12);
    write(pen, caption.join("  ·  "), x, y + 34, cellWidth - MARGIN);
    const picture = view.picture(RATIO);
    pen.drawImage(picture, x, y + CAPTION, picture.width / RATIO, picture.height / RATIO);
  }
  pen.translate(MARGIN, legendTop);
  drawLegend(pen, legend, legendWidth);
  return canvas;
}

export function bindPngExport(app: App, paints: Paints, views: MapView[]): void {
  byId("save-png").addEventListener("click", () => {
    figure(app, paints.legend(), views).toBlob((blob) => {
      if (blob) save(blob, app.report.title, "maps.png");
    });
  });
}
