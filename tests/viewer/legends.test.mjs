import assert from "node:assert/strict";
import {
  atBothWidths,
  bentSweep,
  mendedSheet,
  plantedFiles,
  report,
  SHEET,
  writeCsv,
} from "./support.mjs";

const rows = SHEET.map(({ band, x, y }, row) => [
  band,
  y < 9.5 ? "south" : "north",
  51.5 + row * 1e-6,
  20200101 + row,
  51.5,
  x,
  y,
]);
const LABELS = ["band", "half", "latitude", "day", "constant"];
const data = writeCsv("labelled.csv", [...LABELS, "u", "v"], rows);
const labelled = [data, ...LABELS.flatMap((name) => ["--label", name])];
const planted = report("planted", "check", ...labelled, ...plantedFiles(["torn"]), "--areas");
const patches = report("patches", "map", ...labelled, "-m", "patch-mds");
const nodes = report("nodes", "map", ...labelled, "-m", "som");
const estimated = report("estimated", "check", ...labelled, "torn.csv", "--sample", "200");
const [mended, sweep] = [mendedSheet(), bentSweep()];

async function colorBy({ page }, label) {
  await page.selectOption("#color-by", { label });
  return page.locator("#legend .ramp span").allTextContents();
}

atBothWidths("legends", (test) => {
  test("a picture's legend follows the sensitivity", async (open) => {
    const tab = await open(planted.path);
    await tab.page.fill("#sensitivity", "2");
    assert.match(await tab.pictureWords(), /colour is full at a score of 0\.975\./);
  });

  test("a method's columns and the arrows are explained, also in a picture", async (open) => {
    const tab = await open(patches.path);
    for (const [{ path }, label, words] of [
      [patches, "Patch", /The patch that placed the point/],
      [patches, "Patch residual", /a share of the patch's radius.*disagrees/s],
      [nodes, "Node", /nearest to the point in the data/],
      [nodes, "Quantization error", /the data's units.*to its node/s],
      [mended, "Moved", /a share of the map's width.*How far mending moved/s],
    ]) {
      await tab.visit(path);
      await colorBy(tab, label);
      assert.match(await tab.text("#legend"), words);
      assert.match(await tab.pictureWords(), words);
    }
    assert.match(await tab.pictureWords(), /Arrows show these moves, from where a point was/);
    await tab.page.uncheck("#moves");
    assert.doesNotMatch(await tab.pictureWords(), /Arrows/);
  });

  test("the two ends of a ramp or an interval differ", async (open) => {
    const tab = await open(planted.path);
    assert.deepEqual(await colorBy(tab, "latitude"), ["51.5", "51.5004"]);
    assert.deepEqual(await colorBy(tab, "day"), ["20200101", "20200500"]);
    await colorBy(tab, "Area distortion");
    await tab.page.fill("#sensitivity", "6");
    assert.match(await tab.text("#legend"), /Squeezed 1\.0\d+×/);
    await tab.visit(estimated.path);
    const words = await tab.text("main");
    assert.match(words, /95% interval [\d.]+% to/);
    assert.doesNotMatch(words, /[ \n]([\d.]+%?) to \1[)\n]|≈[<>]/);
  });

  test("a column of one value has no ramp", async (open) => {
    const tab = await open(planted.path);
    assert.deepEqual(await colorBy(tab, "constant"), []);
    assert.match(await tab.text("#legend"), /All 51\.5/);
  });

  test("the numbers along an axis neither touch nor leave their chart", async (open) => {
    const { page } = await open(sweep.path);
    await page.click("text=Stresses");
    assert.match(await page.locator(".curve").textContent(), /e[6-9]/);
    const clashes = await page.locator(".chart").evaluateAll((charts) =>
      charts.flatMap((chart) => {
        const frame = chart.getBoundingClientRect();
        const texts = [...chart.querySelectorAll(".tick, .axis-title")];
        const meets = (a, b) =>
          a.left < b.right && b.left < a.right && a.top + 3 < b.bottom && b.top + 3 < a.bottom;
        return texts
          .filter((text) => {
            const box = text.getBoundingClientRect();
            const others = texts.filter((other) => other !== text);
            return (
              box.left < frame.left - 1 ||
              box.right > frame.right + 1 ||
              others.some((other) => meets(box, other.getBoundingClientRect()))
            );
          })
          .map((text) => text.textContent);
      }),
    );
    assert.deepEqual(clashes, []);
  });

  test("the names on a map are the legend's, or it says whose they are", async (open) => {
    const tab = await open(planted.path);
    await colorBy(tab, "band");
    const drawn = await tab.drawnTexts(() => tab.page.selectOption("#groups-by", "half"));
    const names = drawn.map(({ text }) => text);
    assert.ok(names.includes("a") && !names.includes("north"), `${names}`);
    await colorBy(tab, "Islands of the map");
    assert.match(await tab.text("#names-note"), /named by “half”/);
    assert.match(await tab.pictureWords(), /north.*named by “half”/);
  });
});
