import { INK } from "../color/palette";
import type { Moves } from "../data/report";
import { counted } from "../format";
import type { Viewport } from "./layout";
import { type Pen, stroke } from "./marks";

/** More would hide the map. */
const MAX_ARROWS = 40;
const HEAD = 6;

export function movesNote({ far, farShare }: Moves): string {
  const moved = `${counted(far.length, "point")} moved over ${100 * farShare}% of the map's width.`;
  if (far.length === 0) return moved;
  const which = far.length > MAX_ARROWS ? `the ${MAX_ARROWS} longest in view` : "these moves";
  return `${moved} Arrows show ${which}.`;
}

function traceArrow(pen: Pen, view: Viewport, row: number): void {
  const origin = view.layout.originOf?.(row);
  if (!origin) return;
  const { x, y, scale } = view.frame;
  const [fromX, fromY] = [x + scale * origin[0], y + scale * origin[1]];
  const [toX, toY] = [view.x(row), view.y(row)];
  if (Math.hypot(toX - fromX, toY - fromY) < HEAD) return;
  pen.moveTo(fromX, fromY);
  pen.lineTo(toX, toY);
  const angle = Math.atan2(toY - fromY, toX - fromX);
  for (const turn of [-0.45, 0.45]) {
    pen.moveTo(toX, toY);
    pen.lineTo(toX - HEAD * Math.cos(angle + turn), toY - HEAD * Math.sin(angle + turn));
  }
}

/** Arrows from where points were: that of the point in focus, or else the longest. */
export function drawMoves(
  pen: Pen,
  view: Viewport,
  { far }: Moves,
  focus: number | null,
  selected: Uint8Array | null,
): void {
  const shown = [...far].filter((row) => selected?.[row] !== 0 && view.shows(row));
  pen.beginPath();
  for (const row of focus === null ? shown.slice(0, MAX_ARROWS) : [focus]) {
    traceArrow(pen, view, row);
  }
  stroke(pen, "rgba(255, 255, 255, 0.6)", 2.6);
  stroke(pen, INK, 1);
}
