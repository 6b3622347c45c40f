import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  at,
  inBrowser,
  lightness,
  mendedSheet,
  report,
  SHEET,
  SHEET_OPTIONS,
  STRAY,
  sheetFile,
  writeCsv,
} from "./support.mjs";

function sheetMap(name, place) {
  return writeCsv(`${name}.csv`, ["x", "y"], SHEET.map(place));
}

inBrowser("rankings, mended maps and further diagnostics", (test) => {
  test("a ranking lists every method, and its table and plot change the map", async (open) => {
    const rows = SHEET.filter((_, row) => row % 7 === 0).map(({ x, y }) => [x, y, x * y, 3]);
    const data = writeCsv("few.csv", ["a", "b", "c", "d"], rows);
    const { path, maps, failed } = report("all", "map", data, "-m", "all", "-d", "4");
    const view = await open(path);
    assert.deepEqual(
      (await view.table("#ranking")).map((cells) => [cells[1], cells[3]]),
      maps.map((map) => [map.name, map.trustworthiness.toFixed(4)]),
    );
    assert.ok(Object.keys(failed).length > 0);
    assert.deepEqual(
      await view.page.locator(".failure").allTextContents(),
      Object.entries(failed).map(([method, reason]) => `${method}: ${reason}`),
    );
    assert.equal(await view.page.locator(".curve .caption").count(), maps.length);
    assert.equal(await view.text(".verdict h2"), maps[0].name);
    await view.page.click("#ranking .link >> nth=3");
    assert.equal(await view.text(".verdict h2"), maps[3].name);
    await view.page.click(".curve .caption >> nth=-1");
    assert.equal(await view.text(".verdict h2"), maps.at(-1).name);
  });

  test("an arrow shows where a mended point came from", async (open) => {
    const view = await open(mendedSheet().path);
    assert.match(await view.text(".map-note"), /^1 point moved over 5%/);
    const [from, to] = [await view.locate(STRAY, 0), await view.locate(STRAY, 1)];
    const across = [-2, -1, 0, 1, 2].map((shift) => ({
      x: (from.x + 3 * to.x) / 4,
      y: (from.y + 3 * to.y) / 4 + shift,
    }));
    const isInked = async () =>
      (await view.pixels(across, { panel: 1, layer: "marks" })).some((pixel) => pixel[3] > 0);
    assert.ok(await isInked());
    await view.page.uncheck("#moves");
    assert.ok(!(await isInked()));
  });

  test("squeezed areas are blue and stretched ones orange", async (open) => {
    const map = sheetMap("uneven", ({ x, y }) => [x < 10 ? x / 2 : 2 * x - 15, y]);
    const options = [...SHEET_OPTIONS, "--areas", "--scale", "1"];
    const view = await open(report("areas", "check", sheetFile(), map, ...options).path);
    await view.page.selectOption("#color-by", { label: "Area distortion" });
    const [squeezed, stretched] = await view.colors([at(4, 9), at(16, 9)]);
    assert.ok(squeezed[2] > squeezed[0] + 50);
    assert.ok(stretched[0] > stretched[2] + 50);
    assert.match(await view.text("#legend"), /Squeezed 2×[\s\S]*Stretched 2×/);
  });

  test("the least stable point is darker than the most stable", async (open) => {
    const rows = SHEET.map(({ x, y }, row) => [x, y, 9 * Math.sin(row), 9 * Math.cos(row * row)]);
    const data = writeCsv("rough.csv", ["a", "b", "c", "d"], rows);
    const view = await open(report("stability", "map", data, "--stability", "3").path);
    await view.page.selectOption("#color-by", { label: "Stability" });
    const [heading, ...lines] = readFileSync(await view.saved("#save-csv"), "utf8")
      .trim()
      .split("\n");
    const column = heading.split(",").indexOf("stability");
    const shares = lines.map((line) => Number(line.split(",")[column]));
    const ends = [Math.min(...shares), Math.max(...shares)].map((end) => shares.indexOf(end));
    const [least, most] = (await view.colors(ends)).map(lightness);
    assert.ok(least < most - 30);
  });
});
