import assert from "node:assert/strict";
import {
  atBothWidths,
  flatRanking,
  report,
  SHEET,
  SHEET_OPTIONS,
  sheetFile,
  writeCsv,
} from "./support.mjs";

const solid = SHEET.map(({ x, y }, row) => [x, y / 2, 3 * Math.sin(row * row), Math.cos(row)]);
const data = writeCsv("solid.csv", ["a", "b", "c", "d"], solid);
for (const axes of ["3", "2"])
  report("made", "map", data, "-m", "pca", "-d", axes, "-o", `pca${axes}.csv`);
const mixed = report("mixed", "check", data, "pca3.csv", "pca2.csv");
const unstarted = report("unstarted", "map", data, "-m", "isomap", "--stability", "2");
const nudged = SHEET.map(({ x, y }) => [x > 6.5 ? x + 0.3 : x, y]);
const nearlyPerfect = report(
  "nudged",
  "check",
  sheetFile(),
  writeCsv("nudged.csv", ["x", "y"], nudged),
  ...SHEET_OPTIONS,
);
const ranking = flatRanking();

atBothWidths("what the page states", (test) => {
  test("each map is held against PCA with as many axes", async (open) => {
    const { page } = await open(mixed.path);
    const tiles = page.locator('[data-score="trustworthiness"]');
    const [three, two] = await tiles.locator("b").allTextContents();
    assert.notEqual(three, two);
    assert.deepEqual(await tiles.locator("small").allTextContents(), [
      `3-D PCA ${three}`,
      `2-D PCA ${two}`,
    ]);
  });

  test("stability says that no random start ran, on the page and in a picture", async (open) => {
    const tab = await open(unstarted.path);
    await tab.page.selectOption("#color-by", { label: "Stability" });
    for (const words of [await tab.text(".workspace"), await tab.pictureWords()]) {
      assert.match(words, /2 runs with other seeds, as the method takes no start/);
      assert.doesNotMatch(words, /random starts/);
    }
  });

  test("a selection's score is 1.000 only if it is perfect", async (open) => {
    const tab = await open(nearlyPerfect.path);
    assert.equal(nearlyPerfect.maps[0].trustworthiness.toFixed(3), "1.000");
    await tab.map().press("a");
    assert.match(await tab.text("#selection"), /trustworthiness 0\.999,/);
  });

  test("the maps that score 1, and only those, are plotted at 1", async (open) => {
    const { page } = await open(ranking.path);
    const tick = page.locator('.curve .tick[text-anchor="middle"]', { hasText: /^1$/ });
    const place = Number(await tick.getAttribute("x"));
    const dots = await page
      .locator(".curve .step")
      .evaluateAll((all) => all.map((dot) => dot.cx.baseVal.value));
    const perfect = ranking.maps.map((map) => map.trustworthiness === 1);
    assert.ok(perfect.includes(true) && perfect.includes(false));
    assert.deepEqual(
      dots.map((x) => Math.abs(x - place) < 5),
      perfect,
    );
  });
});
