import { font, type Pen } from "../map/marks";

export interface Paragraph {
  text: string;
  size: number;
  weight?: number;
  color: string;
}

const LINE_SPACING = 1.4;

/** Broken at spaces, and within a word that is too long for a line. */
function linesOf(pen: Pen, text: string, width: number): string[] {
  const fits = (line: string): boolean => pen.measureText(line.trimEnd()).width <= width;
  const lines = [""];
  for (const word of text.match(/[^ ]+ */g) ?? []) {
    for (const piece of fits(word) ? [word] : word) {
      if (fits(lines[lines.length - 1] + piece)) lines[lines.length - 1] += piece;
      else lines.push(piece);
    }
  }
  return lines;
}

/** Writes them downwards from `top`, at the pen's left edge. Returns their bottom. */
export function writeParagraphs(pen: Pen, all: Paragraph[], top: number, width: number): number {
  let y = top;
  pen.textBaseline = "middle";
  for (const { text, size, weight, color } of all.filter(({ text }) => text !== "")) {
    pen.font = font(size, weight);
    pen.fillStyle = color;
    for (const line of linesOf(pen, text, width)) {
      pen.fillText(line, 0, y + (LINE_SPACING * size) / 2);
      y += LINE_SPACING * size;
    }
  }
  return y;
}
