import { methodColumnNames, type Report, type ScoredMap } from "../data/report";
import { marked, pointScore, quantity } from "../format";
import { labelChoice } from "./annotations";
import { blankColoring, type ColorChoice, type Scheme } from "./coloring";
import { DIAGNOSTIC_SCHEMES, methodScheme } from "./columns";
import { faultScheme, PRESSURES, type PressureName, pressureScheme } from "./faults";
import { GROUP_COLORS, UNKNOWN } from "./palette";

function scoresText(map: ScoredMap, row: number, falseness: boolean, tears: boolean): string {
  const names = [falseness && "trustworthiness", tears && "continuity"].filter(
    (name) => name !== false,
  );
  return names.map((name) => `${name} ${pointScore(map.points[name][row], map)}`).join(", ");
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
    choices.set(key, {
      heading: "Faults",
      label,
      scheme,
      textOf: (map, row) => scoresText(map, row, falseness, tears),
    });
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
      textOf: (map, row) => map.findings?.[part].textOf(row) || "stray",
    });
  }
  for (const name of Object.keys(PRESSURES) as PressureName[]) {
    const scheme = (range: number): Scheme => pressureScheme(report, range, name);
    choices.set(name, {
      heading: "Pressures",
      label: PRESSURES[name].label,
      scheme,
      textOf: (map, row) => marked(quantity(map.points[name][row] * report.pressureUnit), map),
    });
  }
  for (const name of methodColumnNames(report.maps)) {
    const label = name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
    const diagnostic = DIAGNOSTIC_SCHEMES.get(name);
    const scheme = (range: number): Scheme =>
      (diagnostic ?? methodScheme)(report, range, name, label);
    const heading = diagnostic ? "Diagnostics" : "From the method";
    choices.set(`method-${name}`, {
      heading,
      label,
      scheme,
      textOf: (map, row) => quantity(map.columns.get(name)?.values[row] ?? Number.NaN),
    });
  }
  for (const [index, column] of report.labels.entries()) {
    choices.set(`label-${index}`, labelChoice(report, column));
  }
  return choices;
}
