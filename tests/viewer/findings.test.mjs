import assert from "node:assert/strict";
import { resolve } from "node:path";
import {
  inBrowser,
  plantedFiles,
  report,
  SHEET,
  SHEET_OPTIONS,
  sheetFile,
  writeCsv,
} from "./support.mjs";

/** Anywhere in the cell around a grid point, as a gap between two lines of a grid is unclear. */
const scatter = (value, seed) => Math.round(value) + (Math.abs(1e4 * Math.sin(seed)) % 1) - 0.5;
const SCATTERED = SHEET.map((point, row) => ({
  ...point,
  x: scatter(point.x, 2 * row + 1),
  y: scatter(point.y, 2 * row + 2),
}));
const planted = report(
  "scattered",
  "check",
  sheetFile(SCATTERED, "scattered.csv"),
  ...plantedFiles(["torn", "folded", "perfect"], SCATTERED),
  ...SHEET_OPTIONS,
);

/** Three discs, filled as a sunflower is. The map lays the third on the first. */
const DISCS = Array.from({ length: 600 }, (_, row) => {
  const [radius, angle] = [Math.sqrt((row % 200) / 200), 2.39996 * row];
  return { disc: Math.floor(row / 200), x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
});
const discs = writeCsv(
  "discs.csv",
  ["u", "v"],
  DISCS.map(({ disc, x, y }) => [x + 6 * disc, y]),
);
const overlaid = writeCsv(
  "overlaid.csv",
  ["x", "y"],
  DISCS.map(({ disc, x, y }) => [x + 6 * (disc % 2), y]),
);

const isOrange = ([red, green, blue]) => red > 180 && green < 130 && blue < 60;

function orangePixels(view, panel = 0) {
  return view
    .map(panel)
    .locator("canvas.marks")
    .evaluate(
      (canvas, test) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        let count = 0;
        for (let at = 0; at < data.length; at += 4)
          count += data[at] === test[0] && data[at + 1] === test[1] && data[at + 2] === test[2];
        return count;
      },
      [204, 92, 10],
    );
}

inBrowser("findings", (test) => {
  test("they are the command's, and a click shows the points and the evidence", async (open) => {
    const view = await open(planted.path);
    const listed = await view.page.locator("#findings-list li").allInnerTexts();
    const { findings } = planted.maps[0];
    assert.deepEqual(
      listed,
      findings.slice(0, 5).map(({ text }) => text),
    );
    const split = '#findings-list [data-kind="split-group"]';
    await view.page.click(`${split} > button`);
    assert.match(await view.text(`${split} .evidence`), /100 points selected/);
    assert.equal(await view.page.locator(`${split} .histogram`).count(), 1);
    await view.page.keyboard.press("Escape");
    assert.equal(await view.page.locator(".evidence").count(), 0);
  });

  test("a line crosses the false gap, and a perfect map has none", async (open) => {
    const view = await open(planted.path);
    await view.page.uncheck("#names");
    const [left, right] = [await view.locate(6), await view.locate(7)];
    const { height } = await view.map().boundingBox();
    const middle = Array.from({ length: height }, (_, y) => ({ x: (left.x + right.x) / 2, y }));
    assert.ok((await view.pixels(middle, { layer: "marks" })).some(isOrange));
    assert.equal(await orangePixels(view, 2), 0);
    await view.page.uncheck("#findings");
    assert.equal(await orangePixels(view), 0);
  });

  test("no name covers a line", async (open) => {
    const [data, map] = ["digits.csv", "digits-tsne.csv"].map((name) => resolve("examples", name));
    const view = await open(report("digits", "check", data, map).path);
    const named = await orangePixels(view);
    await view.page.uncheck("#names");
    // The thin line from a name to its group may still cross one.
    assert.ok(named > 0.95 * (await orangePixels(view)));
  });

  test("the table of groups tells split from whole, and false contact from real", async (open) => {
    const view = await open(planted.path);
    const tags = async () => (await view.table("#groups")).map((row) => row.at(-1));
    assert.deepEqual(
      (await tags()).map((text) => text.includes("Split by a false gap")),
      [false, true, false, false],
    );
    await view.page.click("#group-tabs >> text=folded");
    assert.match((await tags())[0], /Only seems to touch d/);
    await view.page.click("#group-tabs >> text=perfect");
    const [, band] = await view.table("#groups");
    assert.deepEqual([...band.slice(1, 5), band[7]], ["100", "100%", "0%", "0%", "1.00"]);
    assert.match(band.at(-1), /^(Really borders [ac]){2}$/);
    await view.page.click('#groups button[title="c"]');
    assert.match(await view.text("#selection"), /^100 points selected/);
  });

  test("without labels, a hidden cluster is marked and can be coloured", async (open) => {
    const view = await open(report("hidden", "check", discs, overlaid).path);
    assert.match(await view.text(".verdict"), /Hidden gaps/);
    assert.ok((await orangePixels(view)) > 0);
    assert.deepEqual(
      (await view.table("#groups")).map(([, size]) => size),
      ["400", "200"],
    );
    await view.page.click("#as-points");
    const shades = async (choice) => {
      await view.page.selectOption("#color-by", choice);
      return new Set((await view.colors([150, 350, 550])).map(String)).size;
    };
    assert.deepEqual([await shades("islands"), await shades("clusters")], [2, 3]);
  });

  test("--no-findings leaves them off the page", async (open) => {
    const { page } = await open(report("plain", "check", discs, overlaid, "--no-findings").path);
    for (const part of ["#findings-list", "#groups-section", "#findings-control"]) {
      assert.ok(await page.locator(part).isHidden(), part);
    }
  });
});
