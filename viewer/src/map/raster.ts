import { ACCENT, blend, GROUND, type Pixel, pixel } from "../color/palette";
import type { Viewport } from "./layout";

/** Cells shrink where drawing them in full would cover the canvas more often than this. */
const MAX_OVERDRAW = 14;
/** Within this many CSS pixels of a point, priority counts for more than distance. */
const CORE_RADIUS = 1.1;
const MIN_OUTLINED_RADIUS = 2.5;

const EMPTY = -1;
const GROUND_PIXEL = pixel(GROUND);
const HAIRLINE = pixel("#33415a");
const SHORE = pixel("#8fa1b6");
const SELECTED_EDGE = pixel(ACCENT);

/** Darker than a light cell and lighter than a dark one. Green stands in for lightness. */
function edgeColor(cell: Pixel, strength: number): Pixel {
  return blend(cell, ((cell >> 8) & 0xff) > 150 ? HAIRLINE : GROUND_PIXEL, strength);
}

function radiusFor(view: Viewport, cells: boolean): number {
  const size = view.layout.x.length;
  const { reach } = view;
  const dot = Math.min(5, Math.max(CORE_RADIUS, 0.36 * reach, 90 / Math.sqrt(size + 400)));
  if (!cells || reach <= dot) return dot;
  let visible = 1;
  for (let row = 0; row < size; row++) if (view.shows(row, reach)) visible++;
  const affordable = Math.sqrt((MAX_OVERDRAW * view.width * view.height) / (Math.PI * visible));
  return Math.max(dot, Math.min(reach, affordable));
}

/**
 * Which point owns each pixel: the nearest within a radius, which gives clipped Voronoi cells with
 * no triangulation for duplicate or collinear points to break, and no need of WebGL. Recolouring
 * and picking are then look-ups.
 */
export class Raster {
  readonly image: ImageData;
  /** Of a cell or a dot, in CSS pixels. */
  readonly radius: number;
  private readonly owners: Int32Array;
  /** Pairs of adjacent pixels with different owners. */
  private readonly borders: number[] = [];

  constructor(
    readonly view: Viewport,
    private readonly ratio: number,
    priority: Uint8Array,
    readonly cells: boolean,
  ) {
    this.image = new ImageData(Math.ceil(view.width * ratio), Math.ceil(view.height * ratio));
    this.owners = new Int32Array(this.image.width * this.image.height).fill(EMPTY);
    this.radius = radiusFor(view, cells);
    this.claimPixels(priority);
    this.findBorders();
  }

  private claimPixels(priority: Uint8Array): void {
    const { owners, view, ratio } = this;
    const { width, height } = this.image;
    const radius = this.radius * ratio;
    const core = this.cells ? (CORE_RADIUS * ratio) ** 2 : Infinity;
    const best = new Float32Array(owners.length).fill(Infinity);
    for (let row = 0; row < priority.length; row++) {
      const x = view.x(row) * ratio - 0.5;
      const y = view.y(row) * ratio - 0.5;
      if (x < -radius || x > width + radius) continue;
      // Among duplicates, this gives the whole cell to the one with the highest priority.
      const favor = 1 - priority[row] * 1e-5;
      const last = Math.min(height - 1, Math.floor(y + radius));
      for (let line = Math.max(0, Math.ceil(y - radius)); line <= last; line++) {
        const rise = (line - y) * (line - y);
        const half = Math.sqrt(Math.max(0, radius * radius - rise));
        const end = Math.min(width - 1, Math.floor(x + half));
        for (let column = Math.max(0, Math.ceil(x - half)); column <= end; column++) {
          const squared = (column - x) * (column - x) + rise;
          const claim = squared < core ? squared * 1e-3 - 1 - priority[row] : squared * favor;
          const at = line * width + column;
          // Rounded as `best` is, or equal duplicates would share their cell in a moiré.
          if (Math.fround(claim) < best[at]) {
            best[at] = claim;
            owners[at] = row;
          }
        }
      }
    }
  }

  private findBorders(): void {
    const { owners, borders } = this;
    const { width, height } = this.image;
    const all = this.radius >= MIN_OUTLINED_RADIUS;
    const compare = (at: number, next: number): void => {
      if (all || owners[at] === EMPTY || owners[next] === EMPTY) borders.push(at, next);
    };
    for (let line = 0; line < height - 1; line++) {
      for (let at = line * width, end = at + width - 1; at < end; at++) {
        if (owners[at] !== owners[at + 1]) compare(at, at + 1);
        if (owners[at] !== owners[at + width]) compare(at, at + width);
      }
    }
  }

  paint(colors: Uint32Array, selected: Uint8Array | null): void {
    const { owners, borders } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    const strength = Math.min(1, this.ratio / 2);
    const hairline = strength * (this.cells ? 0.15 : 0.4);
    const shore = blend(GROUND_PIXEL, SHORE, strength);
    for (let at = 0, owner = EMPTY, color = GROUND_PIXEL; at < owners.length; at++) {
      if (owners[at] !== owner) {
        owner = owners[at];
        color = owner === EMPTY ? GROUND_PIXEL : colors[owner];
        if (selected?.[owner] === 0) color = blend(color, GROUND_PIXEL, 0.8);
      }
      pixels[at] = color;
    }
    for (let i = 0, last = EMPTY; i < borders.length; i += 2) {
      const at = borders[i];
      const next = borders[i + 1];
      if (owners[at] === EMPTY) pixels[at] = shore;
      else if (owners[next] === EMPTY) pixels[next] = shore;
      else if (at !== last) {
        pixels[at] = edgeColor(pixels[at], hairline);
        last = at;
      }
    }
    if (selected) this.outline(selected, pixels);
  }

  private outline(selected: Uint8Array, pixels: Uint32Array): void {
    const { owners, borders } = this;
    const inside = (at: number): boolean => owners[at] !== EMPTY && selected[owners[at]] === 1;
    for (let i = 0; i < borders.length; i += 2) {
      if (inside(borders[i]) === inside(borders[i + 1])) continue;
      pixels[borders[i]] = SELECTED_EDGE;
      pixels[borders[i + 1]] = SELECTED_EDGE;
    }
  }

  /** The point drawn at these CSS pixels, or else the nearest within `slack` of them. */
  pick(x: number, y: number, slack: number): number | null {
    const { width, height } = this.image;
    const steps = Math.round(slack * this.ratio);
    let found: number | null = null;
    let least = Infinity;
    for (let down = -steps; down <= steps; down++) {
      for (let right = -steps; right <= steps; right++) {
        const column = Math.floor(x * this.ratio) + right;
        const line = Math.floor(y * this.ratio) + down;
        if (column < 0 || line < 0 || column >= width || line >= height) continue;
        const owner = this.owners[line * width + column];
        if (owner === EMPTY || right * right + down * down >= least) continue;
        least = right * right + down * down;
        found = owner;
      }
    }
    return found;
  }
}
