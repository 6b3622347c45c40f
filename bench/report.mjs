// The report's sizes and times against their targets: make bench-report
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { launch, Tab } from "../tests/viewer/browser.mjs";

const build = resolve(process.env.TRUEMAP_BUILD ?? "build/release");
const folder = resolve("build/report-pages");
const madeUp = (rows) => (path) => ["tests/report_pages", rows, path];

const PAGES = {
  digits: {
    command: (path) => ["truemap", "map", "examples/digits.csv", "--report", path],
    limits: { megabytes: 2, "ms to open": 1000 },
  },
  100000: {
    command: madeUp("100000"),
    limits: { megabytes: 25, "ms to open": 3000, "ms a hover, slowest": 50 },
  },
  1000000: {
    command: madeUp("1000000"),
    limits: { megabytes: 60, "ms to open": 4000, "ms a hover, slowest": 50 },
  },
};

/** Pages are kept between runs, as the larger take a minute. Delete one to have it made again. */
function pageFor(name) {
  const path = `${folder}/${name}.html`;
  const [program, ...args] = PAGES[name].command(path);
  if (!existsSync(path)) execFileSync(`${build}/${program}`, args, { stdio: "pipe" });
  return path;
}

/** Each hover shades the map, draws its lines and fills the table, all within the event. */
async function timeHovers(tab) {
  await tab.hover(0);
  await tab.page.waitForSelector("#point:not([hidden])");
  const times = await tab.map().evaluate(async (map) => {
    const { left, top } = map.getBoundingClientRect();
    const spent = [];
    for (let row = 1; row <= 30; row++) {
      await new Promise(requestAnimationFrame);
      const [x, y] = window.truemap.locate(0, 37 * row);
      const start = performance.now();
      map.dispatchEvent(new PointerEvent("pointermove", { clientX: left + x, clientY: top + y }));
      spent.push(performance.now() - start);
    }
    return spent.sort((a, b) => a - b);
  });
  await tab.page.mouse.move(0, 0);
  return { "ms a hover, median": times[times.length / 2], "ms a hover, slowest": times.at(-1) };
}

async function timePans(tab) {
  const before = await tab.locate(0);
  const spent = await tab.map().evaluate(async (map) => {
    const start = performance.now();
    for (let step = 0; step < 10; step++) {
      map.dispatchEvent(new KeyboardEvent("keydown", { key: step < 6 ? "ArrowUp" : "ArrowDown" }));
      await new Promise(requestAnimationFrame);
    }
    return (performance.now() - start) / 10;
  });
  if ((await tab.locate(0)).y === before.y) throw new Error("the map did not pan");
  return { "ms a frame of a pan": spent };
}

mkdirSync(folder, { recursive: true });
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PAGES);
for (const name of names) {
  const path = pageFor(name);
  const browser = await launch();
  const tab = await Tab.open(browser, path);
  const opened = await tab.page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => done(performance.now()))),
  );
  const figures = {
    megabytes: statSync(path).size / 1e6,
    "ms to open": opened,
    ...(await timeHovers(tab)),
    ...(await timePans(tab)),
  };
  console.log(`${name}: ${await tab.text("#subtitle")}`, ...tab.faults);
  for (const [figure, value] of Object.entries(figures)) {
    const limit = PAGES[name].limits[figure];
    const verdict = limit ? `  (${value < limit ? "under" : "OVER"} ${limit})` : "";
    console.log(`${value.toFixed(1).padStart(9)} ${figure}${verdict}`);
    if (value >= limit || tab.faults.length > 0) process.exitCode = 1;
  }
  await browser.close();
}
