import assert from "node:assert/strict";
import { atBothWidths, bentSweep, flatRanking, sheetReport } from "./support.mjs";

const [sweep, ranking, planted] = [bentSweep(), flatRanking(), sheetReport(["torn"])];

/** With the mouse, so that whatever lies on top gets the click. */
async function clickMiddle(page, target, right = 0) {
  await target.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.click(x + width / 2 + right, y + height / 2);
}

atBothWidths("clicks", (test) => {
  test("the ring and the slider's mark open the suggested λ", async (open) => {
    const tab = await open(sweep.path);
    const { page } = tab;
    const suggested = await page.inputValue("#tradeoff");
    for (const [target, right] of [
      [".suggested", -7],
      [".suggested", 0],
      [".suggested", 7],
      [".suggestion", 0],
    ]) {
      await page.fill("#tradeoff", suggested === "0" ? "1" : "0");
      await clickMiddle(page, page.locator(target), right);
      assert.equal(await page.inputValue("#tradeoff"), suggested);
    }
    const { x, width } = await page.locator(".suggestion").boundingBox();
    const track = await page.locator("#tradeoff").boundingBox();
    await page.fill("#tradeoff", suggested === "0" ? "1" : "0");
    const share = Number(suggested) / (sweep.maps.length - 1);
    await page.mouse.click(x + share * width, track.y + track.height / 2);
    assert.equal(await page.inputValue("#tradeoff"), suggested);
  });

  test("every dot and name on a ranking leads to its own method", async (open) => {
    const tab = await open(ranking.path);
    const { page } = tab;
    let asked = 0;
    for (const [place, { name }] of ranking.maps.entries()) {
      await clickMiddle(page, page.locator(".curve .step").nth(place));
      const menu = page.locator(".dot-menu:visible");
      if (await menu.count()) {
        asked++;
        await menu.getByText(name, { exact: true }).dispatchEvent("click");
      }
      assert.equal(await tab.text(".verdict h2"), name);
    }
    assert.ok(asked > 1);
    for (const place of [1, 2, 0]) {
      await clickMiddle(page, page.locator(".curve .caption").nth(place));
      assert.equal(await tab.text(".verdict h2"), ranking.maps[place].name);
    }
  });

  test("another method is shown whole, and the slider keeps the zoom", async (open) => {
    const tab = await open(ranking.path);
    const pick = (place) => tab.page.locator("#ranking .link").nth(place).click();
    await pick(1);
    const fitted = await tab.locate(0);
    await pick(0);
    for (const key of ["+", "+", "ArrowLeft"]) await tab.map().press(key);
    await pick(1);
    assert.deepEqual(await tab.locate(0), fitted);

    await tab.visit(sweep.path);
    const suggested = await tab.page.inputValue("#tradeoff");
    await tab.map().press("+");
    const zoomed = await tab.locate(0);
    for (const step of ["0", "1", suggested]) await tab.page.fill("#tradeoff", step);
    assert.deepEqual(await tab.locate(0), zoomed);
  });

  test("an empty lasso says so, and leaves nothing to save", async (open) => {
    const tab = await open(planted.path);
    const { page } = tab;
    await page.click("#lasso");
    const { x, y } = await tab.map().boundingBox();
    await page.mouse.move(x + 20, y + 40);
    await page.mouse.down();
    await page.mouse.move(x + 60, y + 40);
    await page.mouse.move(x + 60, y + 70);
    await page.mouse.up();
    assert.ok(await page.isDisabled("#save-csv"));
    await page.click(".empty-catch .close");
    assert.ok((await page.isEnabled("#save-csv")) && (await page.isHidden(".empty-catch")));
  });
});
