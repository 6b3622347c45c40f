import type { Score } from "./data/manifest";

const COUNT = new Intl.NumberFormat("en");
const MAX_DIGITS = 17;

export function count(value: number): string {
  return COUNT.format(value);
}

export function counted(value: number, noun: string): string {
  return `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** Only exactly none and all are 0% and 100%, as in the library's `percent_text`. */
export function percent(share: number): string {
  if (share > 0 && share < 0.01) return `${Number((100 * share).toPrecision(1))}%`;
  if (share > 0.99 && share < 1) return `${Math.min(100 * share, 99.9).toFixed(1)}%`;
  return `${Math.round(100 * share)}%`;
}

function withDigits(value: number, digits: number): string {
  if (Number.isNaN(value)) return "unknown";
  const rounded = Number(value.toPrecision(digits));
  const [plain, scientific] = [String(rounded), rounded.toExponential().replace("e+", "e")];
  const isExtreme = value !== 0 && (Math.abs(value) >= 1e6 || Math.abs(value) < 1e-4);
  return isExtreme && scientific.length < plain.length ? scientific : plain.replace("e+", "e");
}

export function quantity(value: number): string {
  return withDigits(value, 4);
}

/** To `digits` significant digits, or to as many more as tell different values apart. */
export function quantities(values: number[], digits = 4): string[] {
  const texts = values.map((value) => withDigits(value, digits));
  const areApart = new Set(texts).size === new Set(values).size;
  if (areApart || digits >= MAX_DIGITS) return texts;
  return values.every(Number.isSafeInteger) ? values.map(String) : quantities(values, digits + 1);
}

/** An estimate's 95% interval, or "" where it has none, or one of no width. */
export function intervalText({ interval: [low, high] }: Score): string {
  return low === high ? "" : `${low} to ${high}`;
}

export function marked(text: string, { estimated }: { estimated: boolean }): string {
  return estimated ? `≈${text}` : text;
}

export function scoreText(score: Score): string {
  return marked(score.text, score);
}

/** The score of a point or a few. Only a perfect one is 1.000, as in the library's `score_text`. */
export function pointScore(score: number, map: { estimated: boolean }): string {
  return marked((score < 1 ? Math.min(score, 0.999) : score).toFixed(3), map);
}
