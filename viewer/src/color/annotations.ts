import { LabelColumn } from "../data/labels";
import type { Report } from "../data/report";
import { counted, quantity } from "../format";
import { once } from "../memoize";
import { blankColoring, type ColorChoice, type LegendItem, type Scheme } from "./coloring";
import { byLevel, numberScheme } from "./numbers";
import { AMOUNT, colorAlong, GROUP_COLORS, UNKNOWN } from "./palette";

/** Whole numbers with more values than this are only ever a ramp. */
const MAX_GROUPED_VALUES = 1000;

function groupScheme(report: Report, column: LabelColumn): Scheme {
  const levels = column.largest(GROUP_COLORS.length);
  const colorOf = new Uint32Array(column.levels.length).fill(UNKNOWN);
  const items: LegendItem[] = levels.map((level, place) => {
    colorOf[level] = GROUP_COLORS[place];
    return { color: colorOf[level], label: column.nameOf(level) };
  });
  const others = column.levels.length - levels.length;
  if (others > 0) items.push({ color: UNKNOWN, label: counted(others, "smaller group") });
  const coloring = blankColoring(report.size);
  for (let row = 0; row < report.size; row++) coloring.colors[row] = colorOf[column.codes[row]];
  return { adjustable: false, legend: { title: column.name, items }, color: () => coloring };
}

/** A label as groups or as a ramp, and the other way too if it holds whole numbers. */
export function labelChoice(report: Report, column: LabelColumn): ColorChoice {
  const { name, codes, wholeNumbers } = column;
  const reading = (numbers: number[] | null): ColorChoice => ({
    heading: "Labels",
    label: name,
    groups: numbers ? undefined : column,
    textOf: (_, row) => column.textOf(row),
    scheme: (range) =>
      numbers
        ? numberScheme(
            report,
            range,
            name,
            Float64Array.from(codes, (code) => numbers[code]),
          )
        : groupScheme(report, column),
  });
  const flipped = wholeNumbers && reading(column.numbers ? null : wholeNumbers);
  return { ...reading(column.numbers), flipped: () => flipped };
}

function groupsOf(name: string, values: Float64Array): LabelColumn | null {
  const codeOf = new Map<number, number>();
  const codes = new Uint32Array(values.length);
  for (let row = 0; row < values.length; row++) {
    if (values[row] % 1 || codeOf.size > MAX_GROUPED_VALUES) return null;
    if (!codeOf.has(values[row])) codeOf.set(values[row], codeOf.size);
    codes[row] = codeOf.get(values[row]) ?? 0;
  }
  const levels = [...codeOf.keys()].map((value) => (Number.isNaN(value) ? "" : String(value)));
  return new LabelColumn(name, levels, codes, true);
}

/** `values` has 1 for each text with the word, and else 0. */
export function wordChoice(report: Report, word: string, values: Float64Array): ColorChoice {
  const colorOf = colorAlong(AMOUNT);
  const items = [
    { color: colorOf(1), label: "Has the word" },
    { color: colorOf(0), label: "Lacks the word" },
  ];
  const coloring = once(() => byLevel(report, (row) => values[row], colorOf));
  return {
    heading: "Features",
    label: word,
    values,
    textOf: (_, row) => (values[row] ? "has the word" : "lacks the word"),
    scheme: () => ({ adjustable: false, legend: { title: word, items }, color: coloring }),
  };
}

export function featureChoice(report: Report, label: string, values: Float64Array): ColorChoice {
  const ramp: ColorChoice = {
    heading: "Features",
    label,
    values,
    textOf: (_, row) => (Number.isInteger(values[row]) ? String : quantity)(values[row]),
    scheme: (range) => numberScheme(report, range, label, values),
  };
  const flipped = once(() => {
    const groups = groupsOf(label, values);
    return groups && { ...ramp, groups, scheme: () => groupScheme(report, groups) };
  });
  return { ...ramp, flipped };
}
