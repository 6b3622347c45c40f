import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { at, folder, sheetReport } from "../viewer/support.mjs";
import { BROWSERS, eventually, launch } from "./drivers.mjs";

const planted = sheetReport(["torn"]);
const CAUGHT = [4, 5].flatMap((line) => [2, 3, 4].map((column) => at(column, line)));

for (const name of Object.keys(BROWSERS)) {
  describe(`a report in ${name}`, () => {
    let browser;
    before(async () => {
      browser = await launch(name, join(folder, name));
    });
    after(() => browser?.close());

    const text = (selector) =>
      browser.run((it) => document.querySelector(it).textContent, selector);
    const click = async (selector) => {
      const box = await browser.run(
        (it) => document.querySelector(it).getBoundingClientRect().toJSON(),
        selector,
      );
      await browser.drag([[box.x + box.width / 2, box.y + box.height / 2]]);
    };
    const onScreen = (row) =>
      browser.run((it) => {
        const { x, y } = document.querySelector(".map").getBoundingClientRect();
        const [across, down] = window.truemap.locate(0, it);
        return [x + across, y + down];
      }, row);
    const saved = async (button, ending, isWhole) => {
      await click(button);
      return eventually(() => {
        const file = readdirSync(browser.downloads).find((each) => each.endsWith(ending));
        const content = readFileSync(join(browser.downloads, file));
        return isWhole(content) && content;
      });
    };

    it("opens from disk", async () => {
      await browser.visit(pathToFileURL(planted.path).href);
      await eventually(() => browser.run(() => document.body.dataset.state !== "loading"));
      assert.equal(
        await text('[data-score="continuity"] b'),
        planted.maps[0].continuity.toFixed(4),
      );
    });

    it("selects with a lasso", async () => {
      await click("#lasso");
      const [[left, bottom], [right, top]] = [
        await onScreen(CAUGHT[0]),
        await onScreen(CAUGHT.at(-1)),
      ];
      await browser.drag([
        [left - 8, top - 8],
        [right + 8, top - 8],
        [right + 8, bottom + 8],
        [left - 8, bottom + 8],
      ]);
      assert.match(
        await eventually(() => text("#selection:not([hidden]) h2")),
        /^6 points selected/,
      );
    });

    it("saves the selection as CSV", async () => {
      const csv = await saved("#save-csv", "selection.csv", (content) => content.length > 0);
      const lines = csv.toString().trim().split("\n");
      assert.deepEqual(
        lines.map((line) => line.split(",")[1]),
        ["id", ...CAUGHT.map((row) => `p${row}`)],
      );
    });

    it("saves a PNG with the tear in green", async () => {
      await click("#selection .close");
      const png = await saved("#save-png", "maps.png", (content) => content.includes("IEND"));
      const green = await browser.run(async (encoded) => {
        const image = Object.assign(new Image(), { src: `data:image/png;base64,${encoded}` });
        await image.decode();
        const pen = document.createElement("canvas").getContext("2d");
        pen.drawImage(image, 0, 0, 100, 100);
        const isGreen = (it, i, all) => i % 4 === 1 && it > all[i - 1] + 20 && it > all[i + 1] + 20;
        return pen.getImageData(0, 0, 100, 75).data.filter(isGreen).length;
      }, png.toString("base64"));
      assert.ok(green > 50, `${green}`);
    });
  });
}
