import type { Legend } from "../color/coloring";
import { css, INK, MUTED } from "../color/palette";
import { font, type Pen } from "../map/marks";
import { shortNames } from "../short-names";
import { drawSwatch } from "../ui/legend";
import { writeParagraphs } from "./text";

const LINE = 24;
const RAMP_WIDTH = 140;
const SWATCH_ROOM = 22;
const LETTER_WIDTH = 7.5;
const MAX_LETTERS = 60;

function drawRamp(pen: Pen, colors: number[], x: number, y: number): void {
  const gradient = pen.createLinearGradient(x, 0, x + RAMP_WIDTH, 0);
  for (const [step, color] of colors.entries()) {
    gradient.addColorStop(step / (colors.length - 1), css(color));
  }
  pen.fillStyle = gradient;
  pen.fillRect(x, y - 6, RAMP_WIDTH, 12);
  pen.strokeStyle = "#33415a66";
  pen.lineWidth = 0.5;
  pen.strokeRect(x, y - 6, RAMP_WIDTH, 12);
}

/** Flows the legend and `notes` across `width`, from the pen's origin. Returns their height. */
export function drawLegend(pen: Pen, legend: Legend, notes: string[], width: number): number {
  const { ramp, items } = legend;
  const [title] = shortNames([legend.title], 120);
  let x = 0;
  let y = writeParagraphs(pen, [{ text: title, size: 13, weight: 600, color: INK }], 0, width);
  if (ramp || items.length > 0) y += LINE;
  const place = (text: string, lead: number, drawLead?: (middle: number) => void): void => {
    const length = lead + pen.measureText(text).width;
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE];
    drawLead?.(y - LINE / 2);
    pen.fillStyle = INK;
    pen.fillText(text, x + lead, y - LINE / 2, width - lead);
    x += length + 18;
  };
  pen.font = font(13);
  if (ramp) {
    place(ramp.low, 0);
    x -= 10;
    place(ramp.high, RAMP_WIDTH + 8, (middle) => drawRamp(pen, ramp.colors, x, middle));
  }
  const labels = shortNames(
    items.map(({ label }) => label),
    Math.min(MAX_LETTERS, (width - SWATCH_ROOM) / LETTER_WIDTH),
  );
  for (const [at, item] of items.entries()) {
    place(labels[at], SWATCH_ROOM, (middle) => drawSwatch(pen, item, x + 8, middle, 9));
  }
  const text = [legend.note, ...notes].filter(Boolean).join(" ");
  return writeParagraphs(pen, [{ text, size: 12, color: MUTED }], y + 3, width);
}
