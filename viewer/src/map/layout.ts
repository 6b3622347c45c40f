import { extent, quantile } from "d3-array";
import type { ScoredMap } from "../data/report";

/** A map along two of its axes, centred, with its longer side 1 long. */
export interface Layout {
  x: Float64Array;
  y: Float64Array;
  width: number;
  height: number;
  /** How far a cell may reach from its point, so that empty space stays empty. */
  reach: number;
  /** For a mended map, where a point was before. */
  originOf?: (row: number) => [number, number];
}

/** Where a layout's origin is on the canvas, and how many CSS pixels its unit takes. */
export interface Frame {
  x: number;
  y: number;
  scale: number;
}

const SPACING_NEIGHBOR = 6;
const MAX_REACH = 1 / 16;
/** Spacing is measured on a sample of points, at no more than about this many pairs. */
const SPACING_PAIRS = 1e7;

/** The distance from `row` to its `nth` nearest, not counting those on top of it. */
function nthDistance(x: Float64Array, y: Float64Array, row: number, nth: number): number {
  const nearest = new Float64Array(nth).fill(Infinity);
  for (let other = 0; other < x.length; other++) {
    const across = x[other] - x[row];
    const down = y[other] - y[row];
    const squared = across * across + down * down;
    if (squared >= nearest[nth - 1] || squared === 0) continue;
    let place = nth - 1;
    for (; place > 0 && nearest[place - 1] > squared; place--) nearest[place] = nearest[place - 1];
    nearest[place] = squared;
  }
  return Math.sqrt(nearest[nth - 1]);
}

function reachOf(x: Float64Array, y: Float64Array): number {
  const samples = Math.min(x.length, 300, Math.max(30, SPACING_PAIRS / x.length));
  const spacings = Array.from({ length: samples }, (_, i) =>
    Math.min(1, nthDistance(x, y, Math.floor((i * x.length) / samples), SPACING_NEIGHBOR)),
  );
  return Math.min(MAX_REACH, 0.8 * (quantile(spacings, 0.65) ?? 1));
}

/** As a share of the window. Tight clusters, as UMAP makes, would otherwise shrink to specks. */
function leastReach({ x }: Layout): number {
  return Math.min(MAX_REACH, 0.65 / Math.sqrt(x.length));
}

/** The chosen axes, or the first two of a map that lacks them. */
export function axesFor(map: ScoredMap, chosen: [number, number]): [number, number] {
  return Math.max(...chosen) < map.axes.length ? chosen : [0, 1];
}

/** The maps that share their coordinates with `map` through mending, itself among them. */
export function kinOf(map: ScoredMap, maps: ScoredMap[]): ScoredMap[] {
  const rootOf = (mended: ScoredMap): ScoredMap =>
    maps.reduce((at) => (at.moves ? maps[at.moves.from] : at), mended);
  return maps.filter((other) => rootOf(other) === rootOf(map));
}

function valuesAlong({ axes, coordinates }: ScoredMap, axis: number): Float64Array {
  return new Float64Array(coordinates.length / axes.length).map((_, row) =>
    axis < axes.length ? coordinates[row * axes.length + axis] : 0,
  );
}

/** A mended map and its source get one frame, so that a place is the same pixel in both. */
export function layoutOf(map: ScoredMap, chosen: [number, number], maps: ScoredMap[]): Layout {
  const kin = kinOf(map, maps);
  const [across, up] = axesFor(map, chosen).map((axis) => {
    const values = kin.map((each) => valuesAlong(each, axis));
    const [low = 0, high = 0] = extent(values.flatMap((each) => extent(each).map(Number)));
    return { values, middle: low / 2 + high / 2, length: high - low };
  });
  const side = Math.max(across.length, up.length) || 1;
  const xs = across.values.map((each) => each.map((value) => (value - across.middle) / side));
  const ys = up.values.map((each) => each.map((value) => (up.middle - value) / side));
  const own = kin.indexOf(map);
  const source = map.moves ? kin.indexOf(maps[map.moves.from]) : own;
  return {
    x: xs[own],
    y: ys[own],
    width: across.length / side,
    height: up.length / side,
    reach: reachOf(xs[0], ys[0]),
    originOf: (row) => [xs[source][row], ys[source][row]],
  };
}

export function between(from: Layout, to: Layout, share: number): Layout {
  const mix = (a: number, b: number): number => a + (b - a) * share;
  return {
    x: from.x.map((value, row) => mix(value, to.x[row])),
    y: from.y.map((value, row) => mix(value, to.y[row])),
    width: mix(from.width, to.width),
    height: mix(from.height, to.height),
    reach: mix(from.reach, to.reach),
  };
}

const MARGIN = 18;

export function fittedScale(layout: Layout, width: number, height: number): number {
  const fit = (room: number, length: number): number =>
    Math.max(1, room - 2 * MARGIN) / (length + 2 * Math.max(layout.reach, leastReach(layout)));
  return Math.min(fit(width, layout.width), fit(height, layout.height));
}

/** A layout in a window of `width` by `height` CSS pixels. */
export class Viewport {
  constructor(
    readonly layout: Layout,
    readonly frame: Frame,
    readonly width: number,
    readonly height: number,
  ) {}

  /** How far a cell may reach, in CSS pixels. */
  get reach(): number {
    const least = leastReach(this.layout) * Math.min(this.width, this.height);
    return Math.max(least, this.layout.reach * this.frame.scale);
  }

  x(row: number): number {
    return this.frame.x + this.frame.scale * this.layout.x[row];
  }

  y(row: number): number {
    return this.frame.y + this.frame.scale * this.layout.y[row];
  }

  shows(row: number, margin = 0): boolean {
    const x = this.x(row);
    const y = this.y(row);
    return x >= -margin && y >= -margin && x <= this.width + margin && y <= this.height + margin;
  }
}
