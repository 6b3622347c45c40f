import assert from "node:assert/strict";
import { at, atBothWidths, lightness, mendedSheet, STRAY } from "./support.mjs";

const mended = mendedSheet();

/** The marks on a line across the stray's arrow, `back` pixels before its point. */
async function acrossArrow(tab, back) {
  const [from, to] = [await tab.locate(STRAY, 0), await tab.locate(STRAY, 1)];
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const places = [-4, -1.2, 0, 1.2, 4].map((aside) => ({
    x: to.x - back * Math.cos(angle) - aside * Math.sin(angle),
    y: to.y - back * Math.sin(angle) + aside * Math.cos(angle),
  }));
  const pixels = await tab.pixels(places, { panel: 1, layer: "marks" });
  return pixels.map((pixel) =>
    pixel[3] < 100 ? "none" : lightness(pixel) > 150 ? "light" : "dark",
  );
}

atBothWidths("a mended map", (test) => {
  test("an arrow's head is solid and edged in white, also at a held point", async (open) => {
    const tab = await open(mended.path);
    await tab.page.uncheck("#names");
    const head = ["light", "dark", "dark", "dark", "light"];
    assert.deepEqual(await acrossArrow(tab, 7), head);
    await tab.page.locator("#worst .link").first().click();
    assert.match(await tab.text("#point h2"), new RegExp(`^p${STRAY}\\b`));
    assert.deepEqual(await acrossArrow(tab, 14), head);
  });

  test("before and after pan and zoom together, from either side", async (open) => {
    const tab = await open(mended.path);
    const row = at(12, 8);
    const fitted = await tab.locate(row, 0);
    for (const [panel, key] of [
      [0, "+"],
      [1, "+"],
      [1, "ArrowLeft"],
      [0, "ArrowUp"],
    ]) {
      await tab.map(panel).press(key);
      const [before, after] = [await tab.locate(row, 0), await tab.locate(row, 1)];
      assert.notDeepEqual(before, fitted);
      assert.ok(Math.hypot(before.x - after.x, before.y - after.y) < 4, key);
    }
    await tab.map(1).press("0");
    assert.deepEqual(await tab.locate(row, 0), fitted);
  });
});
