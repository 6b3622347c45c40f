import { rgb } from "d3-color";
import { scaleLinear } from "d3-scale";
import type { Report } from "../data/report";

/** A colour as the four bytes of a canvas pixel, red lowest. */
export type Pixel = number;

function fromHex(value: number): Pixel {
  return (0xff000000 | ((value & 0xff) << 16) | (value & 0xff00) | (value >> 16)) >>> 0;
}

export function pixel(color: string): Pixel {
  return fromHex(Number.parseInt(rgb(color).formatHex().slice(1), 16));
}

export function css(color: Pixel): string {
  return `rgb(${color & 0xff}, ${(color >> 8) & 0xff}, ${(color >> 16) & 0xff})`;
}

/** `from`, moved `share` of the way to `to`. */
export function blend(from: Pixel, to: Pixel, share: number): Pixel {
  const weight = (share * 256) | 0;
  const redBlue = ((from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight) >>> 8;
  const green = ((from & 0xff00) * (256 - weight) + (to & 0xff00) * weight) >>> 8;
  return (0xff000000 | (redBlue & 0xff00ff) | (green & 0xff00)) >>> 0;
}

export const RAMP_TOP = 255;

function ramp(stops: [number, string][]): Uint32Array {
  const scale = scaleLinear(
    stops.map(([at]) => at * RAMP_TOP),
    stops.map(([, color]) => color),
  );
  return new Uint32Array(RAMP_TOP + 1).map((_, step) => pixel(scale(step)));
}

export const INK = "#1b2330";
export const MUTED = "#5a6575";
export const ACCENT = "#1f62d0";
export const FALSE_INK = "#7a3596";
export const TORN_INK = "#11692f";
export const FINDING_INK = "#cc5c0a";
/** Behind the cells: tinted, so that faithful white stands out. */
export const GROUND = "#e6eef6";
export const UNKNOWN = pixel("#9aa7b8");

/** From far to near. Most of its contrast is spent on the near end. */
export const NEARNESS = ramp([
  [0, "#fffefb"],
  [0.25, "#fef3d8"],
  [0.45, "#fdd891"],
  [0.65, "#f7a144"],
  [0.83, "#dd5f1f"],
  [1, "#96240f"],
]);

export const AMOUNT = ramp([
  [0, "#fdfce9"],
  [0.25, "#b9e1d2"],
  [0.5, "#55b0c6"],
  [0.75, "#2869ae"],
  [1, "#14245c"],
]);

export const TWO_SIDED = ramp([
  [0, "#14457f"],
  [0.25, "#74a9d4"],
  [0.5, "#ffffff"],
  [0.75, "#f0a35e"],
  [1, "#96240f"],
]);

/** A ramp's colour at a level from 0 to 1. */
export function colorAlong(colors: Uint32Array): (level: number) => Pixel {
  return (level) => colors[Math.round(level * RAMP_TOP)];
}

const HUES = "#3f74b8 #ee8a2b #3f9e63 #d44a4e #8d68b8 #e5c23a #45b3c0 #9a6a4d #e583b8 #8fa332";
const STRONG = HUES.split(" ").map(pixel);
export const GROUP_COLORS = [
  ...STRONG,
  ...STRONG.map((color) => blend(color, pixel("white"), 0.55)),
  ...STRONG.map((color) => blend(color, pixel("black"), 0.45)),
];

/** One for each map in a chart. */
export function seriesColor(index: number): string {
  return css(GROUP_COLORS[index % GROUP_COLORS.length]);
}

/** The library's colours, for levels from 0 to 1. */
export function faultColors({ palette: { steps, twoWay, gray } }: Report) {
  const both = Uint32Array.from(twoWay, fromHex);
  const grays = Uint32Array.from(gray, fromHex);
  const step = (level: number): number => Math.round(level * steps);
  return {
    twoWay: (falseness: number, tear: number): Pixel =>
      both[step(falseness) * (steps + 1) + step(tear)],
    gray: (level: number): Pixel => grays[step(level)],
  };
}
