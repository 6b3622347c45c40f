import type { LabelColumn } from "../data/labels";
import { methodColumnNames, type Report } from "../data/report";
import { columnValues } from "../data/rows";
import { counted } from "../format";
import { blankColoring, type LegendItem, type Scheme } from "./coloring";
import { DIAGNOSTIC_SCHEMES, methodScheme } from "./columns";
import { faultScheme, PRESSURES, type PressureName, pressureScheme } from "./faults";
import { numberScheme } from "./numbers";
import { GROUP_COLORS, UNKNOWN } from "./palette";

export interface ColorChoice {
  heading: string;
  label: string;
  /** The column, where this choice colours by group. */
  groups?: LabelColumn;
  /** `range` multiplies the scale's default range. */
  scheme(range: number): Scheme;
}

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

/** Each map has its own islands and clusters, numbered from the largest. */
function foundScheme(report: Report, title: string, part: "islands" | "clusters"): Scheme {
  const note = `A colour for each, from the largest, repeating after ${GROUP_COLORS.length}.`;
  const colorOf = (code: number): number =>
    code === 0 ? UNKNOWN : GROUP_COLORS[(code - 1) % GROUP_COLORS.length];
  return {
    adjustable: false,
    legend: { title, items: [{ color: UNKNOWN, label: "Strays, on no island" }], note },
    color: ({ findings }) => ({
      ...blankColoring(report.size),
      colors: Uint32Array.from(findings?.[part].codes ?? new Uint32Array(report.size), colorOf),
    }),
  };
}

export function colorChoices(report: Report): Map<string, ColorChoice> {
  const choices = new Map<string, ColorChoice>();
  const faults = [
    ["faults", "Both faults", true, true],
    ["false", "False neighbours", true, false],
    ["tears", "Tears", false, true],
  ] as const;
  for (const [key, label, falseness, tears] of faults) {
    const scheme = (range: number): Scheme => faultScheme(report, range, falseness, tears);
    choices.set(key, { heading: "Faults", label, scheme });
  }
  const found = [
    ["islands", "Islands of the map"],
    ["clusters", "Clusters of the data"],
  ] as const;
  for (const [part, label] of report.maps.some((map) => map.findings) ? found : []) {
    choices.set(part, {
      heading: "Findings",
      label,
      scheme: () => foundScheme(report, label, part),
    });
  }
  for (const name of Object.keys(PRESSURES) as PressureName[]) {
    const scheme = (range: number): Scheme => pressureScheme(report, range, name);
    choices.set(name, { heading: "Pressures", label: PRESSURES[name].label, scheme });
  }
  for (const name of methodColumnNames(report.maps)) {
    const label = name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
    const diagnostic = DIAGNOSTIC_SCHEMES.get(name);
    const scheme = (range: number): Scheme =>
      (diagnostic ?? methodScheme)(report, range, name, label);
    const heading = diagnostic ? "Diagnostics" : "From the method";
    choices.set(`method-${name}`, { heading, label, scheme });
  }
  for (const [index, column] of report.labels.entries()) {
    const { name, numbers, codes } = column;
    const scheme = (range: number): Scheme =>
      numbers
        ? numberScheme(
            report,
            range,
            name,
            Float64Array.from(codes, (code) => numbers[code]),
          )
        : groupScheme(report, column);
    const groups = numbers ? undefined : column;
    choices.set(`label-${index}`, { heading: "Labels", label: name, groups, scheme });
  }
  const rows = report.data?.rows;
  rows?.columnNames.forEach((label, index) => {
    const scheme = (range: number): Scheme =>
      numberScheme(report, range, label, columnValues(rows, index));
    choices.set(`column-${index}`, { heading: "Columns of the data", label, scheme });
  });
  return choices;
}
