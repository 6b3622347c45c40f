import { INK } from "../color/palette";
import type { Moves } from "../data/report";
import { counted } from "../format";
import type { Viewport } from "./layout";
import { type Pen, stroke } from "./marks";

/** More would hide the map. */
const MAX_ARROWS = 40;
const HEAD_LENGTH = 10;
const HEAD_ANGLE = 0.4;
/** The disc on a held point would hide the tip. */
const HELD_GAP = 7;

export function movesNote({ far, farShare }: Moves, withArrows: boolean): string {
  const moved = `${counted(far.length, "point")} moved over ${100 * farShare}% of the map's width.`;
  if (far.length === 0 || !withArrows) return moved;
  const which = far.length > MAX_ARROWS ? `the ${MAX_ARROWS} longest in view` : "these moves";
  return `${moved} Arrows show ${which}, from where a point was to where it is.`;
}

/** Each ends `gap` short of its point. The heads come last, edged in white to show on any cell. */
function drawArrows(pen: Pen, view: Viewport, rows: number[], gap: number): void {
  const { x, y, scale } = view.frame;
  const arrows = rows.flatMap((row) => {
    const origin = view.layout.originOf?.(row);
    if (!origin) return [];
    const from = [x + scale * origin[0], y + scale * origin[1]] as const;
    const [across, down] = [view.x(row) - from[0], view.y(row) - from[1]];
    const angle = Math.atan2(down, across);
    const back = (length: number, turn = 0): [number, number] => [
      view.x(row) - gap * Math.cos(angle) - length * Math.cos(angle + turn),
      view.y(row) - gap * Math.sin(angle) - length * Math.sin(angle + turn),
    ];
    return Math.hypot(across, down) < HEAD_LENGTH + gap ? [] : [{ from, back }];
  });
  pen.beginPath();
  for (const { from, back } of arrows) {
    pen.moveTo(...from);
    pen.lineTo(...back(HEAD_LENGTH / 2));
  }
  stroke(pen, "#ffffffc0", 2.8);
  stroke(pen, INK, 1);
  for (const { back } of arrows) {
    pen.beginPath();
    pen.moveTo(...back(0));
    for (const turn of [-HEAD_ANGLE, HEAD_ANGLE]) pen.lineTo(...back(HEAD_LENGTH, turn));
    pen.closePath();
    stroke(pen, "white", 3);
    pen.fillStyle = INK;
    pen.fill();
  }
}

export function drawFarMoves(
  pen: Pen,
  view: Viewport,
  { far }: Moves,
  selected: Uint8Array | null,
): void {
  const shown = [...far].filter((row) => selected?.[row] !== 0 && view.shows(row));
  drawArrows(pen, view, shown.slice(0, MAX_ARROWS), 0);
}

export function drawHeldMove(pen: Pen, view: Viewport, row: number): void {
  drawArrows(pen, view, [row], HELD_GAP);
}
