import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { atBothWidths, report, SHEET, writeCsv } from "./support.mjs";

const LABELS = ["x", "map", "stability", "x_label"];
const data = writeCsv(
  "clashing.csv",
  [...LABELS, "u", "v"],
  SHEET.map(({ band, x, y }) => [...LABELS.map((name) => `${name} ${band}`), x, y]),
);
const labelled = [data, ...LABELS.flatMap((name) => ["--label", name])];
const clashing = report("clashing", "map", ...labelled, "-m", "pca", "--stability", "2");
const strip = writeCsv(
  "strip.csv",
  ["PC1", "PC2", "PC3"],
  SHEET.map(({ x, y }) => [x / 4, y, 5 * x]),
);
const solid = report("solid", "check", ...labelled, strip);

function groundShare(page, path) {
  return page.evaluate(async (encoded) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${encoded}` });
    await image.decode();
    const pen = new OffscreenCanvas(100, 100).getContext("2d");
    pen.imageSmoothingEnabled = false;
    pen.drawImage(image, 0, 0, 100, 100);
    const pixels = new Uint32Array(pen.getImageData(0, 0, 100, 100).data.buffer);
    return pixels.filter((pixel) => pixel === 0xfff6eee6).length / pixels.length;
  }, readFileSync(path).toString("base64"));
}

atBothWidths("exports", (test) => {
  test("a label never repeats a heading of the CSV", async (open) => {
    const tab = await open(clashing.path);
    const lines = readFileSync(await tab.saved("#save-csv"), "utf8").split("\n");
    const [heading, first] = lines.map((line) => line.split(","));
    assert.equal(new Set(heading).size, heading.length);
    assert.deepEqual(heading.slice(-5), [
      "stability",
      "x_label_label",
      "map_label",
      "stability_label",
      "x_label",
    ]);
    assert.deepEqual(first.slice(-4), ["x a", "map a", "stability a", "x_label a"]);
  });

  test("a picture is cut to its map, and has its axes' names and its caption whole", async (open) => {
    const tab = await open(solid.path);
    await tab.page.selectOption("#axis-across", "PC3");
    await tab.settled();
    let path;
    const drawn = await tab.drawnTexts(async () => {
      path = await tab.saved("#save-png");
    });
    const share = await groundShare(tab.page, path);
    assert.ok(share > 0 && share < 0.2, `${share}`);
    assert.deepEqual(
      drawn.filter(({ squashed }) => squashed),
      [],
    );
    const texts = drawn.map(({ text }) => text);
    assert.ok(texts.includes("PC3") && texts.includes("PC2"));
    assert.match(texts.join(""), /Showing PC3 and PC2; scored on all 3 axes/);
  });
});
