import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, describe, it } from "node:test";
import { launch, Tab } from "./browser.mjs";

const build = resolve(process.env.TRUEMAP_BUILD ?? "build/release");
export const folder = mkdtempSync(join(tmpdir(), "truemap-viewer-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export function run(program, ...args) {
  return execFileSync(join(build, program), args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

export function writeCsv(name, heading, rows) {
  const cell = (value) => (typeof value === "string" ? `"${value.replaceAll('"', '""')}"` : value);
  const lines = [heading, ...rows].map((row) => `${row.map(cell).join(",")}\n`);
  writeFileSync(join(folder, name), lines.join(""));
  return name;
}

/** Runs truemap with `--report`, and returns the page's path and the scores that it printed. */
export function report(name, ...args) {
  const path = join(folder, `${name}.html`);
  return { path, ...JSON.parse(run("truemap", ...args, "--report", path, "--json")) };
}

/** A process for each tab would add a tenth to the time of the tests. */
const SHARED_PROCESS = [
  "--process-per-site",
  "--disable-site-isolation-trials",
  "--renderer-process-limit=1",
];

/** A suite in one browser. A test gets `open`, and fails on any console error or request. */
export function inBrowser(title, declare, options = {}) {
  describe(title, () => {
    let browser;
    before(async () => {
      browser = await launch({ args: SHARED_PROCESS, ...options });
    });
    after(() => browser.close());
    declare((name, body) =>
      it(name, async () => {
        const tabs = [];
        await body(async (path) => {
          tabs.push(await Tab.open(browser, path));
          tabs.at(-1).page.setDefaultTimeout(30_000);
          return tabs.at(-1);
        }).finally(() => Promise.all(tabs.map((tab) => tab.page.close())));
        assert.deepEqual(
          tabs.flatMap((tab) => tab.faults),
          [],
        );
      }),
    );
  });
}

/** The suite in a desktop's window and in a phone's. */
export function atBothWidths(title, declare) {
  for (const width of [1280, 390]) {
    inBrowser(`${title}, at ${width} px`, declare, { viewport: { width, height: 900 } });
  }
}

/** Names a pixel of the fault colours or of the ground. */
export function hue([red, green, blue]) {
  if (Math.min(red, green, blue) === 255) return "white";
  if (`${[red, green, blue]}` === "230,238,246") return "ground";
  if (green > red + 15 && green > blue + 15) return "green";
  if (green < red - 15 && green < blue - 15) return "purple";
  return `rgb(${[red, green, blue]})`;
}

export function lightness([red, green, blue]) {
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export const SIDE = 20;
export const at = (column, line) => line * SIDE + column;

/** A flat, slightly uneven grid in four upright bands, named a to d. */
export const SHEET = Array.from({ length: SIDE * SIDE }, (_, row) => ({
  id: `p${row}`,
  band: "abcd"[Math.floor((row % SIDE) / 5)],
  x: (row % SIDE) + 0.05 * Math.sin(row * row),
  y: Math.floor(row / SIDE) + 0.05 * Math.cos(row * row * 3),
}));

const PLANTED = {
  perfect: ({ x, y }) => [-3 * y, 3 * x],
  // Cut down the middle of band b, and pulled apart.
  torn: ({ x, y }) => [x > 6.5 ? x + 20 : x, y],
  // Folded down the middle, so that band d lies on band a.
  folded: ({ x, y }) => (x > 9.5 ? [19.5 - x, y + 0.5] : [x, y]),
  raised: ({ x, y }) => [x, 0, y],
  line: ({ x }) => [Math.round(x), 2 * Math.round(x)],
  collapsed: () => [1, 1],
};

export function sheetFile(sheet = SHEET, name = "sheet.csv") {
  const rows = sheet.map(({ id, band, x, y }) => [id, band, y + 0.25, x, y]);
  return writeCsv(name, ["id", "band", "height", "u", "v"], rows);
}

export const SHEET_OPTIONS = ["--id", "id", "--label", "band", "--label", "height"];

export function plantedFiles(names, sheet = SHEET) {
  return names.map((name) => {
    const rows = sheet.map(PLANTED[name]);
    return writeCsv(`${name}.csv`, ["x", "y", "z"].slice(0, rows[0].length), rows);
  });
}

/** The report of the sheet with these planted maps. */
export function sheetReport(names, ...options) {
  const maps = plantedFiles(names);
  const name = [...names, ...options].join("");
  return report(name, "check", sheetFile(), ...maps, ...SHEET_OPTIONS, ...options);
}

/** Every method on flat data, which several of them map perfectly. */
export function flatRanking() {
  const rows = SHEET.filter((_, row) => row % 7 === 0).map(({ x, y }) => [x, y, x + y]);
  return report("flat", "map", writeCsv("flat.csv", ["a", "b", "c"], rows), "-m", "all");
}

/** A sweep of a bent sheet, in units so small that its stresses are in the millions. */
export function bentSweep() {
  const rows = SHEET.filter((_, row) => row % 3 === 0).map(({ x, y }) =>
    [x, y, ((x - 10) ** 2 + (y - 10) ** 2) / 6].map((value) => 1000 * value),
  );
  return report("bent", "sweep", writeCsv("bent.csv", ["a", "b", "c"], rows));
}

/** The sheet with one point far from its place, before and after mending. */
export const STRAY = at(2, 2);
export function mendedSheet() {
  const rows = SHEET.map(({ x, y }, row) => (row === STRAY ? [16.5, 12.5] : [x, y]));
  const map = writeCsv("astray.csv", ["x", "y"], rows);
  return report("astray", "mend", sheetFile(), map, ...SHEET_OPTIONS);
}
