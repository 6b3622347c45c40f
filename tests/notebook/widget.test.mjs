import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { launch } from "../viewer/browser.mjs";
import { execute, runAll, serve } from "./lab.mjs";

// Three blobs, of which the map cuts the first in two.
const CELL = `
import numpy as np, truemap
blob = np.arange(900) % 3
X = np.random.default_rng(0).normal(size=(900, 2)) + np.outer(blob, [0, 14])
Y = X + np.outer((blob == 0) & (X[:, 0] > 0), [20, 0])
found = truemap.check(X, Y)
view = truemap.report(X, {"é </script>": Y}).widget()
changes = []
view.observe(lambda change: changes.append(len(change.new)), "selection")
view.selection = [5, 3]
view`;

describe("the widget in JupyterLab", () => {
  let lab, browser, page, frame;
  const strayRequests = [];
  const python = (code) => execute(page, code);
  const shows = (count) => frame.locator("#selection", { hasText: `${count} points selected` });

  /** The page's message reaches the kernel on its own way, so this asks until it has. */
  async function selectionOnceIt(condition) {
    for (let tries = 0; tries < 300; tries++) {
      if ((await python(`print(${condition})`)) === "True") break;
      await page.waitForTimeout(100);
    }
    return JSON.parse(await python("print(view.selection)"));
  }

  before(async () => {
    lab = await serve([CELL]);
    browser = await launch({ viewport: { width: 1600, height: 1500 } });
    page = await browser.newPage();
    page.setDefaultTimeout(60_000);
    page.on("request", (request) => {
      const url = request.url();
      if (/^https?:/.test(url) && !url.startsWith(lab.origin)) strayRequests.push(url);
    });
    await runAll(page, lab.url);
    frame = page.frameLocator('iframe[title="truemap report"]').first();
  });
  after(async () => {
    await browser?.close();
    await lab?.stop();
  });

  it("opens on the selection that Python made before it was shown", async () => {
    await shows(2).waitFor();
    assert.equal(await python("print(view.selection, changes)"), "[3, 5] [2]");
  });

  it("selects the rows that Python assigns, and saves them", async () => {
    await python("view.selection = np.isin(np.arange(900), [0, 7, 899])");
    await shows(3).waitFor();
    const download = page.waitForEvent("download");
    await frame.locator("#save-csv").click();
    const [, ...lines] = readFileSync(await (await download).path(), "utf8")
      .trim()
      .split("\n");
    assert.deepEqual(
      lines.map((line) => line.split(",")[1]),
      ["0", "7", "899"],
    );
  });

  it("hands Python the rows of a lasso", async () => {
    await frame.locator("#lasso").click();
    const map = frame.locator(".map").first();
    await map.scrollIntoViewIfNeeded();
    const corner = await map.boundingBox();
    const places = await map.evaluate(() =>
      Array.from({ length: 300 }, (_, place) => window.truemap.locate(0, 3 * place + 1)),
    );
    const [[left, right], [top, bottom]] = [corner.x, corner.y].map((start, axis) => {
      const along = places.map((place) => start + place[axis]);
      return [Math.min(...along) - 4, Math.max(...along) + 4];
    });
    await page.mouse.move(right, top);
    await page.mouse.down();
    await page.mouse.move(right, bottom);
    await page.mouse.move(left, bottom);
    await page.mouse.move(left, top);
    await page.mouse.up();
    assert.deepEqual(
      await selectionOnceIt("len(view.selection) > 3"),
      places.map((_, place) => 3 * place + 1),
    );
    assert.equal(await python("print(changes)"), "[2, 3, 300]");
  });

  it("hands Python a finding's rows, and leaves the finding open", async () => {
    await frame.locator('#findings-list [aria-expanded="false"]').first().click();
    assert.deepEqual(
      await selectionOnceIt("view.selection[0] == 0"),
      JSON.parse(await python("print(found.findings[0].rows.tolist())")),
    );
    assert.equal(await frame.locator('#findings-list [aria-expanded="true"]').count(), 1);
  });

  it("has the selection again when its frame loads anew", async () => {
    await python("view.selection = range(4); view.height = 700");
    await shows(4).waitFor();
    const height = await page.locator('iframe[title="truemap report"]').evaluate(async (shown) => {
      shown.parentNode.append(shown);
      await new Promise((loaded) => shown.addEventListener("load", loaded));
      return shown.offsetHeight;
    });
    assert.equal(height, 700);
    await shows(4).waitFor();
  });

  it("clears the selection from either side", async () => {
    await frame.locator('[aria-label="Clear the selection"]').click();
    assert.deepEqual(await selectionOnceIt("not view.selection"), []);
    await python("view.selection = [1, 2]");
    await shows(2).waitFor();
    await python("view.selection = []");
    await frame.locator("#selection").waitFor({ state: "hidden" });
  });

  it("asks no other server for anything", () => assert.deepEqual(strayRequests, []));
});
