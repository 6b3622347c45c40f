import { max, range, sum } from "d3-array";
import type { Legend } from "../color/coloring";
import { GROUND, INK, MUTED } from "../color/palette";
import { contextOf, html } from "../dom";
import { font, type Pen } from "../map/marks";
import type { Box } from "./crop";
import { drawLegend } from "./legend";
import { type Paragraph, writeParagraphs } from "./text";

/** Pixels to a CSS pixel: enough for print. */
export const RATIO = 3;
const MARGIN = 16;
const AXIS_ROOM = 20;
/** A narrower map is widened, for its caption's sake. */
const MIN_WIDTH = 300;

export interface Panel {
  caption: Paragraph[];
  picture: HTMLCanvasElement;
  /** The part of `picture` that is shown. */
  box: Box;
  /** Across and up, or none. */
  axes: string[];
}

function sizeOf({ box }: Panel): { width: number; height: number } {
  return { width: (box.right - box.left) / RATIO, height: (box.bottom - box.top) / RATIO };
}

/** In the middle of a ground of `width` by `height`, at the pen's origin. */
function drawMap(pen: Pen, panel: Panel, width: number, height: number): void {
  const { picture, box, axes } = panel;
  const size = sizeOf(panel);
  pen.fillStyle = GROUND;
  pen.fillRect(0, 0, width, height);
  const [x, y] = [(width - size.width) / 2, (height - size.height) / 2].map(Math.floor);
  const source = [box.left, box.top, box.right - box.left, box.bottom - box.top] as const;
  pen.drawImage(picture, ...source, x, y, size.width, size.height);
  if (axes.length === 0) return;
  pen.font = font(12);
  pen.fillStyle = INK;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillText(axes[0], width / 2, height + AXIS_ROOM / 2);
  pen.rotate(-Math.PI / 2);
  pen.fillText(axes[1], -height / 2, -AXIS_ROOM / 2);
}

/** Returns the size that it all took. */
function drawFigure(pen: Pen, panels: Panel[], legend: Legend, notes: string[]): number[] {
  const at = <Result>(x: number, y: number, draw: () => Result): Result => {
    pen.save();
    pen.translate(x, Math.ceil(y));
    const result = draw();
    pen.restore();
    return result;
  };
  const columns = panels.length === 4 ? 2 : Math.min(3, panels.length);
  const axisRoom = panels.some(({ axes }) => axes.length > 0) ? AXIS_ROOM : 0;
  const widths = range(columns).map((column) => {
    const own = panels.filter((_, place) => place % columns === column);
    return Math.ceil(Math.max(MIN_WIDTH, ...own.map((panel) => sizeOf(panel).width)));
  });
  const leftOf = (column: number): number =>
    sum(widths.slice(0, column)) + (column + 1) * (MARGIN + axisRoom);
  let top = MARGIN;
  for (let first = 0; first < panels.length; first += columns) {
    const row = panels.slice(first, first + columns);
    const captions = row.map(({ caption }, column) =>
      at(leftOf(column), top, () => writeParagraphs(pen, caption, 0, widths[column])),
    );
    top += (max(captions) ?? 0) + 6;
    const height = max(row, (panel) => sizeOf(panel).height) ?? 0;
    for (const [column, panel] of row.entries()) {
      at(leftOf(column), top, () => drawMap(pen, panel, widths[column], height));
    }
    top += height + axisRoom + MARGIN;
  }
  const right = leftOf(columns) - axisRoom;
  top += at(leftOf(0), top, () => drawLegend(pen, legend, notes, right - MARGIN - leftOf(0)));
  return [right, Math.ceil(top + MARGIN)];
}

export function captionOf(name: string, lines: string[]): Paragraph[] {
  return [
    { text: name, size: 16, weight: 600, color: INK },
    ...lines.map((text) => ({ text, size: 12, color: MUTED })),
  ];
}

/** Maps in rows under their captions, and above one legend. */
export function figureOf(panels: Panel[], legend: Legend, notes: string[]): HTMLCanvasElement {
  const canvas = html("canvas", { width: 1, height: 1 });
  const pen = contextOf(canvas);
  // Only drawing tells how the text wraps.
  const [width, height] = drawFigure(pen, panels, legend, notes);
  Object.assign(canvas, { width: RATIO * width, height: RATIO * height });
  pen.scale(RATIO, RATIO);
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  drawFigure(pen, panels, legend, notes);
  return canvas;
}
