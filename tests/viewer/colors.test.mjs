import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  at,
  folder,
  hue,
  inBrowser,
  lightness,
  report,
  SHEET,
  SHEET_OPTIONS,
  sheetFile,
  sheetReport,
} from "./support.mjs";

const ALL = SHEET.map((_, row) => row);
const [CUT, FLAP, CALM] = [at(6, 10), at(18, 10), at(15, 10)];
const [PERFECT, TORN, FOLDED] = [{ panel: 0 }, { panel: 1 }, { panel: 2 }];
const planted = sheetReport(["perfect", "torn", "folded"]);

inBrowser("colours", (test) => {
  test("a perfect map is white, a tear green and a fold purple, without WebGL", async (open) => {
    const tab = await open(planted.path);
    const webgl = () =>
      ["webgl", "webgl2"].map((api) => document.createElement("canvas").getContext(api));
    assert.deepEqual(await tab.page.evaluate(webgl), [null, null]);
    for (const style of ["#as-points", "#as-cells"]) {
      await tab.page.click(style);
      assert.deepEqual(new Set((await tab.colors(ALL, PERFECT)).map(hue)), new Set(["white"]));
      assert.deepEqual((await tab.colors([CUT, CALM], TORN)).map(hue), ["green", "white"]);
      assert.equal(hue(await tab.color(FLAP, FOLDED)), "purple");
    }
  });

  test("cells fill the room between points but not a gap; points leave both", async (open) => {
    const tab = await open(sheetReport(["torn"]).path);
    const between = async (a, b) => {
      const [from, to] = [await tab.locate(a), await tab.locate(b)];
      const place = { x: 0.6 * from.x + 0.4 * to.x, y: 0.6 * from.y + 0.4 * to.y };
      return hue((await tab.pixels([place]))[0]);
    };
    assert.equal(await between(CALM, at(16, 11)), "white");
    assert.equal(await between(CUT, CUT + 1), "ground");
    await tab.page.click("#as-points");
    assert.equal(await between(CALM, at(16, 11)), "ground");
  });

  test("each fault and each pressure can be shown alone", async (open) => {
    const tab = await open(planted.path);
    const hues = async (choice) => {
      await tab.page.selectOption("#color-by", choice);
      assert.equal(hue(await tab.color(CUT, PERFECT)), "white");
      return [hue(await tab.color(CUT, TORN)), hue(await tab.color(FLAP, FOLDED))];
    };
    assert.equal((await hues("false"))[1], "purple");
    assert.ok(lightness(await tab.color(CUT, TORN)) > 240);
    assert.equal((await hues("tears"))[0], "green");
    assert.equal((await hues("tear_pressure"))[0], "green");
    assert.deepEqual(await hues("false_neighbor_pressure"), ["white", "purple"]);
    for (const gray of await hues("pressure")) assert.match(gray, /^rgb\((\d+),\1,\1\)$/);
  });

  test("a method's patches and residuals colour its own map alone", async (open) => {
    const methods = ["-m", "patch-mds,pca", "--points", "patches.csv"];
    const tab = await open(
      report("patches", "map", sheetFile(), ...SHEET_OPTIONS, ...methods).path,
    );
    const lines = readFileSync(join(folder, "patches.csv"), "utf8").split("\n").slice(1);
    const patchOf = (row) => Number(lines[row].split(",").at(-2));
    const [first, second] = [1, 2].map((patch) => ALL.filter((row) => patchOf(row) === patch));
    const distinct = async (rows, panel) =>
      new Set((await tab.colors(rows, { panel })).map(String)).size;

    await tab.page.selectOption("#color-by", { label: "Patch" });
    assert.equal(await distinct(first, 0), 1);
    assert.equal(await distinct([...first, ...second], 0), 2);
    assert.equal(await distinct(ALL, 1), 1);
    await tab.page.selectOption("#color-by", { label: "Patch residual" });
    assert.equal(await distinct(first, 0), 1);
    assert.ok((await distinct(ALL, 0)) > 2);
    assert.match(await tab.text("#legend"), /Patch residual.*No value/s);
  });

  test("labels, numbers and the data's columns colour every map alike", async (open) => {
    const tab = await open(planted.path);
    await tab.page.selectOption("#color-by", { label: "band" });
    const rows = [at(1, 1), at(3, 18), at(12, 1)];
    const [first, sameBand, otherBand] = await tab.colors(rows);
    assert.deepEqual(first, sameBand);
    assert.notDeepEqual(first, otherBand);
    assert.deepEqual(await tab.colors(rows, TORN), await tab.colors(rows));
    assert.match(await tab.text("#legend"), /band\s+a\s+b\s+c\s+d/);

    for (const [label, rising] of [
      ["height", [at(9, 0), at(9, 9), at(9, 19)]],
      ["u", [at(0, 9), at(9, 9), at(19, 9)]],
    ]) {
      await tab.page.selectOption("#color-by", { label });
      const [low, middle, high] = (await tab.colors(rising)).map(lightness);
      assert.ok(low > middle + 30 && middle > high + 30, label);
    }
  });

  test("one slider changes the scale of all maps", async (open) => {
    const tab = await open(planted.path);
    const both = async () => [await tab.color(CUT, TORN), await tab.color(FLAP, FOLDED)];
    const before = (await both()).map(lightness);
    await tab.page.locator("#sensitivity").fill("-3");
    for (const [i, color] of (await both()).entries()) assert.ok(lightness(color) > before[i] + 20);
    assert.match(await tab.text("#legend"), /full at a score of 0\.2\./);
  });

  test("the two faults differ in shape: a cross is solid at its centre, a ring hollow", async (open) => {
    const [torn, folded] = [
      await open(sheetReport(["torn"]).path),
      await open(sheetReport(["folded"]).path),
    ];
    const shape = async (tab, row) => {
      const { x, y } = await tab.locate(row);
      const places = [0, 1, 2, 3, 4].map((step) => ({ x: x + step, y }));
      const [center, ...outward] = (await tab.pixels(places, { layer: "marks" })).map(lightness);
      return center > Math.max(...outward.slice(1))
        ? "cross"
        : center + 40 < Math.max(...outward) && "ring";
    };
    assert.equal(await shape(torn, CUT), "ring");
    assert.equal(await shape(folded, FLAP), "cross");
    await folded.page.uncheck("#marks");
    assert.ok((await folded.color(FLAP, { layer: "marks" }))[3] < 200);
  });

  test("duplicate and collinear points are drawn, the worst on top", async (open) => {
    const tab = await open(sheetReport(["line", "collapsed"]).path);
    for (const panel of [0, 1]) {
      await tab.hover(at(4, 4), panel);
      const shown = (await tab.text("#tooltip b")).slice(1);
      assert.deepEqual(await tab.locate(Number(shown), panel), await tab.locate(at(4, 4), panel));
      await tab.page.mouse.move(0, 0);
      const corner = (await tab.pixels([{ x: 4, y: 4 }], { panel }))[0];
      assert.equal(hue(corner), "ground");
      assert.ok((await tab.colors(ALL, { panel })).every((color) => lightness(color) < 150));
    }
    // Equally bad duplicates leave their cell to one of them, so no border crosses it.
    const { x, y } = await tab.locate(0, 1);
    const across = Array.from({ length: 9 }, (_, step) => ({ x: x - 4 + step, y: y + 2 }));
    assert.equal(new Set((await tab.pixels(across, { panel: 1 })).map(String)).size, 1);
    // All of the collapsed map lies in one cell, which must show its highest point.
    await tab.page.selectOption("#color-by", { label: "height" });
    assert.deepEqual(await tab.color(0, { panel: 1 }), [20, 36, 92, 255]);
  });
});
