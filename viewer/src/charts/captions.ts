import { least, range, sum } from "d3-array";
import { svg } from "../dom";

export interface Caption {
  at: number[];
  text: string;
  color: string;
  onclick(event: Event): void;
}

/** From low to high, across and then down. */
type Box = number[][];

const LETTER_WIDTH = 7.4;
const ANCHORS = ["end", "middle", "start"];
const LINE_HEIGHT = 14;
const DOT_ROOM = 6;
/** The share of a caption that must lie within the plot. */
const MOSTLY = 0.75;
const GAPS = [10, 22, 36, 52, 70, 90, 112, 136];
const DIRECTIONS = [0, 6, 11, 1, 7, 5, 9, 3, 10, 2, 8, 4].map((hour) => (hour * Math.PI) / 6);

function around(center: number[], halves: number[]): Box {
  return center.map((at, side) => [at - halves[side], at + halves[side]]);
}

function sharedArea(a: Box, b: Box): number {
  const [width, height] = range(2).map((side) =>
    Math.max(0, Math.min(a[side][1], b[side][1]) - Math.max(a[side][0], b[side][0])),
  );
  return width * height;
}

/**
 * Puts each caption in turn as near its dot as it can be, within `room`, and cover nothing.
 * One that could only lie on another is left out.
 */
export function placeCaptions(captions: Caption[], dots: number[][], room: Box): SVGElement[] {
  const taken = dots.map((dot) => around(dot, [DOT_ROOM, DOT_ROOM]));
  const leaders: SVGElement[] = [];
  const written: Box[] = [];
  const texts = captions.flatMap(({ at, text, color, onclick }) => {
    const halves = [(LETTER_WIDTH * text.length) / 2, LINE_HEIGHT / 2];
    const spots = GAPS.flatMap((gap) =>
      DIRECTIONS.map((angle) => {
        const way = [Math.cos(angle), Math.sin(angle)];
        const tip = at.map((from, side) => from + gap * way[side]);
        const center = tip.map((to, side) => to + Math.round(way[side]) * halves[side]);
        return {
          gap,
          tip,
          center,
          anchor: ANCHORS[Math.round(way[0]) + 1],
          box: around(center, halves),
        };
      }),
    );
    const hidden = ({ box }: (typeof spots)[0]): number =>
      Math.round(sum(taken, (other) => sharedArea(box, other)) - 2 * sharedArea(box, room));
    const clear = spots.filter(
      ({ box }) =>
        written.every((other) => sharedArea(box, other) === 0) &&
        sharedArea(box, room) > MOSTLY * sharedArea(box, box),
    );
    const best = least(clear, hidden);
    if (!best) return [];
    const { gap, tip, center, anchor, box } = best;
    written.push(box);
    taken.push(box);
    const place = { x: tip[0], y: center[1] + 4, "text-anchor": anchor };
    if (gap > GAPS[0]) leaders.push(svg("path", { class: "leader", d: `M${at}L${tip}` }));
    return svg("text", { class: "caption", ...place, fill: color, onclick }, text);
  });
  return [...leaders, ...texts];
}
