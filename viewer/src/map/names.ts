import { least, mean, range, sum } from "d3-array";
import { INK } from "../color/palette";
import type { LabelColumn } from "../data/labels";
import { shortNames } from "../short-names";
import type { Layout, Viewport } from "./layout";
import { font, type Pen, stroke } from "./marks";
import type { Raster } from "./raster";

export interface Name {
  row: number;
  text: string;
}

const MAX_NAMED_GROUPS = 40;
const SAMPLE = 128;

export function isNamedOnMaps(column: LabelColumn | null): column is LabelColumn {
  return column !== null && column.levels.length <= MAX_NAMED_GROUPS;
}

/** Each group's name, at a point in its densest part. Larger groups come first. */
export function groupNames({ x, y }: Layout, column: LabelColumn | null): Name[] {
  if (!isNamedOnMaps(column)) return [];
  const samples: number[][] = column.levels.map(() => []);
  const seen = new Uint32Array(column.levels.length);
  for (let row = 0; row < column.codes.length; row++) {
    const level = column.codes[row];
    if (seen[level]++ % Math.ceil(column.sizes[level] / SAMPLE) === 0) samples[level].push(row);
  }
  // The root favours the heart of the largest piece, where a mean would fall between the pieces.
  const remoteness = (row: number, rows: number[]): number =>
    sum(rows, (other) => ((x[other] - x[row]) ** 2 + (y[other] - y[row]) ** 2) ** 0.25);
  return samples
    .map((rows, level) => ({
      row: least(rows, (row) => remoteness(row, rows)) ?? rows[0],
      text: column.levels[level],
      size: column.sizes[level],
    }))
    .filter(({ text }) => text !== "")
    .sort((a, b) => b.size - a.size);
}

const HEIGHT = 17;
const DIRECTIONS = 12;
const STEPS = [0, 8, 16, 24, 32, 42, 54, 68, 84];
/** What hiding cells along a name's whole length costs, in pixels of distance from its point. */
const COVERING_COST = 60;
/** A finding's line says more than any cell, so a name goes as far as it can to leave it clear. */
const CROSSING_COST = 200;
const LEADER_FROM = 12;

/** Two rows that a line joins. */
type Join = [number, number];

interface Box {
  x: number;
  y: number;
  half: number;
  /** From the box's edge to its point. */
  gap: number;
}

/** By the separating axes: the box's own two, and the line's normal. */
function crosses(view: Viewport, [from, to]: Join, box: Box): boolean {
  const [dx, dy] = [(view.x(to) - view.x(from)) / 2, (view.y(to) - view.y(from)) / 2];
  const [x, y] = [view.x(from) + dx - box.x, view.y(from) + dy - box.y];
  // With room for the discs at the line's ends.
  const [wide, high] = [box.half + 4, HEIGHT / 2 + 4];
  return (
    Math.abs(x) <= wide + Math.abs(dx) &&
    Math.abs(y) <= high + Math.abs(dy) &&
    Math.abs(x * dy - y * dx) <= wide * Math.abs(dy) + high * Math.abs(dx)
  );
}

/** Near `row` and clear of `taken`: off the lines, and on empty ground where some is close by. */
function placeFor(
  raster: Raster,
  row: number,
  half: number,
  taken: Box[],
  joins: Join[],
): Box | undefined {
  const { view } = raster;
  const around = STEPS.flatMap((gap) =>
    range(DIRECTIONS).map((turn) => {
      const angle = (2 * Math.PI * turn) / DIRECTIONS;
      const x = view.x(row) + Math.sin(angle) * (gap + half);
      return { x, y: view.y(row) - Math.cos(angle) * (gap + HEIGHT / 2), half, gap };
    }),
  );
  const isClear = ({ x, y }: Box): boolean =>
    Math.abs(x - view.width / 2) + half < view.width / 2 &&
    Math.abs(y - view.height / 2) + HEIGHT / 2 < view.height / 2 &&
    taken.every(
      (box) => Math.abs(box.x - x) > box.half + half + 2 || Math.abs(box.y - y) > HEIGHT + 1,
    );
  const covered = ({ x, y }: Box): number =>
    mean(range(10), (i) => {
      const owner = raster.pick(
        x + ((i >> 1) / 2 - 1) * half,
        y + (i % 2 ? 0.5 : -0.5) * HEIGHT,
        0,
      );
      return Number(owner !== null);
    }) ?? 0;
  const centered = { x: view.x(row), y: view.y(row), half, gap: -1 };
  // A long name hides more, so it is worth moving farther.
  const weight = COVERING_COST * Math.max(1, half / 30);
  return least(
    [centered, ...around].filter(isClear),
    (box) =>
      box.gap +
      weight * Math.sqrt(covered(box)) +
      (joins.some((join) => crosses(view, join, box)) ? CROSSING_COST : 0),
  );
}

function placeNames(pen: Pen, raster: Raster, names: Name[], joins: Join[]): (Box & Name)[] {
  const { view } = raster;
  const placed: (Box & Name)[] = [];
  const texts = shortNames(
    names.map(({ text }) => text),
    30,
  );
  for (const [at, { row }] of names.entries()) {
    if (!view.shows(row)) continue;
    const text = texts[at];
    const box = placeFor(raster, row, pen.measureText(text).width / 2 + 5, placed, joins);
    if (box) placed.push({ ...box, row, text });
  }
  return placed;
}

/** A hover draws the same names again. */
const lastPlaced = new WeakMap<Raster, { key: string; placed: (Box & Name)[] }>();

export function drawNames(pen: Pen, raster: Raster, names: Name[], joins: Join[]): void {
  const { view } = raster;
  pen.font = font(11.5, 600);
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const [key, last] = [JSON.stringify([names, joins]), lastPlaced.get(raster)];
  const placed = last?.key === key ? last.placed : placeNames(pen, raster, names, joins);
  lastPlaced.set(raster, { key, placed });
  pen.beginPath();
  for (const { x, y, half, row } of placed.filter(({ gap }) => gap > LEADER_FROM)) {
    pen.moveTo(view.x(row), view.y(row));
    pen.lineTo(Math.max(x - half + 6, Math.min(x + half - 6, view.x(row))), y);
  }
  stroke(pen, "#ffffffd0", 2.2);
  stroke(pen, INK, 0.7);
  for (const { x, y, half, text } of placed) {
    pen.beginPath();
    pen.roundRect(x - half, y - HEIGHT / 2, 2 * half, HEIGHT, 4);
    pen.fillStyle = "#fffffff0";
    pen.fill();
    stroke(pen, "#8fa1b680", 0.6);
    pen.fillStyle = INK;
    pen.fillText(text, x, y + 0.5);
  }
}
