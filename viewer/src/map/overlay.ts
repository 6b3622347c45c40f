import { type Coloring, FALSE_MARK, TORN_MARK } from "../color/coloring";
import { ACCENT, css, FALSE_INK, INK, RAMP_TOP, TORN_INK } from "../color/palette";
import type { Proximity } from "../color/proximity";
import { rowsWhere } from "../data/labels";
import { type Neighborhood, neighborsOutside } from "../data/neighbors";
import { type App, openFindingOf } from "../state";
import type { Viewport } from "./layout";
import { disc, drawBadge, drawMark, type Pen, stroke } from "./marks";
import type { Raster } from "./raster";

/** Cells smaller than this cannot hold a mark, so the worst of them get a badge. */
const ROOMY_RADIUS = 4.5;
const DOTTED_RADIUS = 24;
const MAX_BADGES = 60;
const MAX_MARKS = 4000;
const NEAR_DOTS = 300;

/** About `limit` of the rows that pass `test`, by falling priority. */
function foremost(priority: Uint8Array, limit: number, test: (row: number) => boolean): number[] {
  const counts = new Uint32Array(RAMP_TOP + 1);
  for (let row = 0; row < priority.length; row++) if (test(row)) counts[priority[row]]++;
  let floor = RAMP_TOP;
  for (let total = counts[floor]; floor > 0 && total < limit; total += counts[floor]) floor--;
  const rows = rowsWhere(priority.length, (row) => priority[row] > floor && test(row));
  for (let row = 0; row < priority.length && rows.length < limit; row++) {
    if (priority[row] === floor && test(row)) rows.push(row);
  }
  return rows.sort((a, b) => priority[b] - priority[a]);
}

/** `rows` without those that lie within `gap` of an earlier one. */
function spacedOut(view: Viewport, rows: number[], gap: number): number[] {
  const taken = new Map<number, number>();
  const keyOf = (column: number, line: number): number => column * 1e4 + line;
  return rows.filter((row) => {
    const [column, line] = [view.x(row), view.y(row)].map((at) => Math.floor((1.5 * at) / gap));
    for (let near = 0; near < 25; near++) {
      const other = taken.get(keyOf(column + (near % 5) - 2, line + Math.floor(near / 5) - 2));
      if (other === undefined) continue;
      if (Math.hypot(view.x(other) - view.x(row), view.y(other) - view.y(row)) < gap) return false;
    }
    taken.set(keyOf(column, line), row);
    return true;
  });
}

/** Where each point lies within a large cell. */
export function drawCenters(pen: Pen, { view, radius }: Raster): void {
  if (radius < DOTTED_RADIUS) return;
  for (let row = 0; row < view.layout.x.length; row++) {
    if (view.shows(row)) disc(pen, view.x(row), view.y(row), 0.9, "#33415a70");
  }
}

export function drawFaultMarks(
  pen: Pen,
  { view, radius }: Raster,
  { marks, priority, colors }: Coloring,
  selected: Uint8Array | null,
): void {
  if (!marks) return;
  const isMarked = (row: number): boolean =>
    marks[row] !== 0 && selected?.[row] !== 0 && view.shows(row);
  const faulty = foremost(priority, MAX_MARKS, isMarked);
  if (radius < ROOMY_RADIUS) {
    for (const row of spacedOut(view, faulty, 16).slice(0, MAX_BADGES)) {
      drawBadge(pen, marks[row], view.x(row), view.y(row), 3.8, css(colors[row]));
    }
    return;
  }
  const size = Math.min(3.6, Math.max(2, 0.2 * radius));
  const rows = spacedOut(view, faulty, 4 * size);
  // A cell in a crowd can be smaller than its mark, so each mark brings its own ground.
  for (const row of rows) disc(pen, view.x(row), view.y(row), 1.7 * size, css(colors[row]));
  for (const row of rows) drawMark(pen, marks[row], view.x(row), view.y(row), size);
}

/** In a crowded map, the points nearest to the chosen one would be hidden under others. */
export function drawNearest(
  pen: Pen,
  { view, radius }: Raster,
  { coloring: shading, shaded }: Proximity,
): void {
  if (radius >= ROOMY_RADIUS) return;
  const rows = shaded ?? foremost(shading.priority, NEAR_DOTS, () => true).reverse();
  for (const row of rows.filter((near) => shading.priority[near] > 0)) {
    disc(pen, view.x(row), view.y(row), Math.max(2, radius * 0.8), css(shading.colors[row]));
  }
}

/** The selection's true neighbours outside it, unless a finding's own marks are shown. */
export function dottedNeighbors({ report, store: { state } }: App): number[] {
  const areShown = state.marks && state.selection.length > 0 && !openFindingOf(state);
  return areShown ? neighborsOutside(report, state.selection).rows : [];
}

/** The true neighbours of a selection that lie outside it, the most often named first. */
export function drawOutsideNeighbors(pen: Pen, view: Viewport, rows: number[]): void {
  for (const row of rows.slice(0, MAX_MARKS)) disc(pen, view.x(row), view.y(row), 1.7, TORN_INK);
}

export function drawNeighborhood(
  pen: Pen,
  view: Viewport,
  point: number,
  around: Neighborhood,
): void {
  const [x, y] = [view.x(point), view.y(point)];
  pen.beginPath();
  for (const { row } of around.torn) {
    pen.moveTo(x, y);
    pen.lineTo(view.x(row), view.y(row));
  }
  stroke(pen, "rgba(255, 255, 255, 0.7)", 3);
  stroke(pen, TORN_INK, 1.2);
  for (const { row } of around.kept) drawBadge(pen, 0, view.x(row), view.y(row), 1.8, INK);
  for (const { row } of around.false) {
    drawBadge(pen, FALSE_MARK, view.x(row), view.y(row), 4.6, FALSE_INK);
  }
  for (const { row } of around.torn) {
    drawBadge(pen, TORN_MARK, view.x(row), view.y(row), 4.6, TORN_INK);
  }
  disc(pen, x, y, 6.5, "white");
  disc(pen, x, y, 5, INK);
}

export function drawHover(pen: Pen, view: Viewport, row: number): void {
  pen.beginPath();
  pen.arc(view.x(row), view.y(row), 9, 0, 2 * Math.PI);
  stroke(pen, "white", 4);
  stroke(pen, ACCENT, 2);
}

export function drawLasso(pen: Pen, path: [number, number][]): void {
  pen.beginPath();
  for (const [x, y] of path) pen.lineTo(x, y);
  pen.closePath();
  pen.fillStyle = `${ACCENT}22`;
  pen.fill();
  stroke(pen, ACCENT, 1.5);
}
