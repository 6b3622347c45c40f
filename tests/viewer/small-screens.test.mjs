import assert from "node:assert/strict";
import { atBothWidths, sheetReport } from "./support.mjs";

const planted = sheetReport(["torn"]);

atBothWidths("the table of groups", (test) => {
  test("its findings and figures are on the screen, and no tag is broken", async (open) => {
    const { page } = await open(planted.path);
    const { width } = page.viewportSize();
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect()));
    const tags = await boxesOf("#groups .tag");
    assert.ok(tags.length > 0 && tags.every(({ height }) => height < 25));
    assert.ok((await boxesOf("#groups td")).every(({ right }) => right <= width));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
  });
});
