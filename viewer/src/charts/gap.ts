import { max } from "d3-array";
import { ACCENT, FINDING_INK } from "../color/palette";
import { svg } from "../dom";

const WIDTH = 256;
const HEIGHT = 64;

/** The points of two sides, stacked, along the line from one side to the other in the data. */
export function gapHistogram(first: number[], second: number[]): SVGElement {
  const step = WIDTH / first.length;
  const unit = HEIGHT / (max(first, (held, bin) => held + second[bin]) || 1);
  const bars = (counts: number[], below: (bin: number) => number, fill: string): SVGElement => {
    const bar = (held: number, bin: number): string =>
      `M${bin * step},${HEIGHT - below(bin) * unit}v${-held * unit}h${step - 1}v${held * unit}z`;
    return svg("path", { d: counts.map(bar).join(""), fill });
  };
  return svg(
    "svg",
    { class: "histogram", viewBox: `0 0 ${WIDTH} ${HEIGHT + 1}`, role: "img" },
    svg("desc", {}, "A histogram of the points across the gap, in the data"),
    bars(first, () => 0, FINDING_INK),
    bars(second, (bin) => first[bin], ACCENT),
    svg("path", { d: `M0,${HEIGHT + 0.5}H${WIDTH}`, stroke: "#9aa7b8" }),
  );
}
