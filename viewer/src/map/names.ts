import { least } from "d3-array";
import { INK } from "../color/palette";
import type { LabelColumn } from "../data/labels";
import { shortened } from "../format";
import { type Layout, nthDistance, type Viewport } from "./layout";
import { font, type Pen } from "./marks";

export interface Name {
  row: number;
  text: string;
}

const MAX_NAMED_GROUPS = 40;
const SAMPLE = 120;

/** Each group's name, at a point in its densest part. Larger groups come first. */
export function groupNames(layout: Layout, column: LabelColumn | null): Name[] {
  if (!column || column.levels.length > MAX_NAMED_GROUPS) return [];
  const samples: number[][] = column.levels.map(() => []);
  const seen = new Uint32Array(column.levels.length);
  for (let row = 0; row < column.codes.length; row++) {
    const level = column.codes[row];
    if (seen[level]++ % Math.ceil(column.sizes[level] / SAMPLE) === 0) samples[level].push(row);
  }
  return samples
    .map((rows, level) => ({
      row:
        least(rows, (row) => nthDistance(layout, row, Math.ceil(rows.length / 3), rows)) ?? rows[0],
      text: column.levels[level],
      size: column.sizes[level],
    }))
    .filter(({ text }) => text !== "")
    .sort((a, b) => b.size - a.size);
}

/** Draws each name at the first of `offsets` from its point where it covers no earlier one. */
export function drawNames(pen: Pen, view: Viewport, names: Name[], offsets: number[]): void {
  const lineHeight = 15;
  const taken: { x: number; y: number; half: number }[] = [];
  pen.font = font(12, 600);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  for (const name of names) {
    if (!view.shows(name.row)) continue;
    const text = shortened(name.text, 30);
    const half = pen.measureText(text).width / 2 + 3;
    const x = Math.max(half, Math.min(view.width - half, view.x(name.row)));
    const y = offsets
      .map((offset) => view.y(name.row) + offset)
      .find((at) =>
        taken.every(
          (box) => Math.abs(box.x - x) > box.half + half || Math.abs(box.y - at) >= lineHeight,
        ),
      );
    if (y === undefined) continue;
    taken.push({ x, y, half });
    pen.strokeStyle = "rgba(255, 255, 255, 0.92)";
    pen.lineWidth = 3.5;
    pen.strokeText(text, x, y);
    pen.fillStyle = INK;
    pen.fillText(text, x, y);
  }
}
