import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { at, folder, hue, inBrowser, lightness, run, sheetReport } from "./support.mjs";

run("tests/viewer_pages", folder);
const cases = readdirSync(folder).filter((name) => name.endsWith(".json"));
const [CUT, ACROSS, FAR] = [at(6, 10), at(7, 10), at(19, 0)];
const planted = sheetReport(["torn", "folded"]);

inBrowser("the proximity view", (test) => {
  test("gives the library's ranks and distances for every metric and form of data", async (open) => {
    assert.equal(cases.length, 17);
    const tab = await open(join(folder, "estimates.html"));
    for (const name of cases) {
      const library = JSON.parse(readFileSync(join(folder, name), "utf8"));
      await tab.visit(join(folder, name.replace(".json", ".html")));
      const { data } = JSON.parse(await tab.page.locator("#manifest").textContent());
      assert.equal(data.layout === "sparse", name.includes("sparse"), name);
      await tab.click(library.point);

      const expected = (list, test) =>
        list.filter(test).map(([row, ...ranks]) => [row + 1, ...ranks].map(String));
      const torn = expected(library.inData, (entry) => entry[2] > library.k);
      const fakes = expected(library.inMap, (entry) => entry[1] > library.k);
      assert.deepEqual(await tab.table('[data-kind="torn"]'), torn, name);
      assert.deepEqual(await tab.table('[data-kind="false"]'), fakes, name);

      const tips = await tab.map().evaluate((map, size) => {
        const { left, top } = map.getBoundingClientRect();
        return Array.from({ length: size }, (_, row) => {
          const [x, y] = window.truemap.locate(0, row);
          map.dispatchEvent(
            new PointerEvent("pointermove", { clientX: left + x, clientY: top + y }),
          );
          return document.getElementById("tooltip").textContent.split(": ").at(-1);
        });
      }, library.distances.length);
      const distances = library.distances.map(Number);
      for (const [row, tip] of tips.entries()) {
        const close = Math.abs(Number(tip) - distances[row]) <= 5.1e-3 * distances[row];
        assert.ok(
          Number.isNaN(distances[row]) ? tip === "unknown" : close,
          `${name}, ${row}: ${tip}`,
        );
      }

      const known = [...distances.keys()].filter((row) => !Number.isNaN(distances[row]));
      known.sort((a, b) => distances[a] - distances[b]);
      const shades = (await tab.colors(known)).map(lightness);
      assert.ok(
        shades.every((shade, i) => i === 0 || shade >= shades[i - 1] - 1),
        name,
      );
      assert.ok(shades.at(-1) > shades[0] + 100, name);
      assert.equal(/unknown/.test(await tab.text("#legend")), name.includes("missing"));
    }
  });

  test("a hover shades every map, draws lines to torn neighbours, and passes", async (open) => {
    const tab = await open(planted.path);
    await tab.hover(CUT);
    await tab.page.waitForSelector("#point:not([hidden])");
    for (const panel of [0, 1]) {
      const [near, far] = (await tab.colors([ACROSS, FAR], { panel })).map(lightness);
      assert.ok(near < 80 && far > 240);
      const { x, y } = await tab.locate(CUT, panel);
      assert.ok((await tab.pixels([{ x: x + 9, y }], { panel, layer: "pointer" }))[0][3] > 200);
    }
    const [from, to] = [await tab.locate(CUT), await tab.locate(ACROSS)];
    const halfway = [-1, 0, 1].map((dy) => ({
      x: (from.x + to.x) / 2,
      y: (from.y + to.y) / 2 + dy,
    }));
    assert.ok((await tab.pixels(halfway, { layer: "marks" })).map(hue).includes("green"));
    assert.deepEqual(
      (await tab.table('[data-kind="torn"]')).map(([, band]) => band),
      Array(4).fill("b"),
    );

    await tab.page.mouse.move(0, 0);
    assert.equal(hue(await tab.color(CUT)), "green");
  });

  test("a click pins a point, marks its false neighbours, and Escape lets go", async (open) => {
    const tab = await open(planted.path);
    await tab.click(at(1, 10), 1);
    await tab.page.mouse.move(0, 0);
    const fakes = await tab.table('[data-kind="false"]');
    assert.deepEqual(new Set(fakes.map(([, band]) => band)), new Set(["d"]));
    const { x, y } = await tab.locate(Number(fakes[0][0].slice(1)), 1);
    const [badge] = await tab.pixels([{ x, y: y + 3.4 }], { panel: 1, layer: "marks" });
    assert.equal(hue(badge), "purple");

    await tab.page.click('[data-kind="false"] button >> nth=0');
    assert.match(await tab.text("#point h2"), new RegExp(`^${fakes[0][0]}\\b`));
    await tab.page.keyboard.press("Escape");
    assert.ok(await tab.page.isVisible("#worst"));
  });

  test("without the data, the page says so and still lists the same neighbours", async (open) => {
    const full = await open(planted.path);
    const bare = await open(sheetReport(["torn", "folded"], "--report-without-data").path);
    assert.doesNotMatch(await full.text("#subtitle"), /left out/);
    assert.match(await bare.text("#subtitle"), /left out on request.*neighbour lists/);
    for (const tab of [full, bare]) await tab.click(CUT);
    assert.deepEqual(await bare.table("#point"), await full.table("#point"));
    const [near, far] = (await bare.colors([ACROSS, FAR])).map(lightness);
    assert.ok(near < 80 && far > 240);
  });

  test("estimated scores and ranks are marked, with their intervals", async (open) => {
    const tab = await open(join(folder, "estimates.html"));
    assert.match(await tab.text(".verdict"), /Estimated/);
    assert.match(await tab.text('[data-score="trustworthiness"]'), /≈0\.\d+.*0\.4100 to 0\.6200/s);
    assert.match(await tab.text('[data-score="neighbors_kept"]'), /≈\d+%.*10% to 20%/s);
    assert.match((await tab.table("#worst"))[0].at(-1), /^≈/);
    await tab.click(14);
    assert.match(`${(await tab.table('[data-kind="torn"]'))[0]}`, /^\d+,\d,≈\d+$/);
    assert.match(readFileSync(await tab.saved("#save-csv"), "utf8"), /,estimated\n.*,true\n/);
  });
});
