import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import {
  at,
  hue,
  inBrowser,
  lightness,
  plantedFiles,
  report,
  run,
  SHEET,
  writeCsv,
} from "./support.mjs";

const WORDS = { a: "Audio player", b: "chess engine", c: "font tool", d: "font viewer" };
const HOSTILE = [
  '<img src=x onerror="alert(1)"></script>',
  "=SUM(A1:A9) 🎧",
  "مشغل الصوت",
  "x".repeat(100_000),
];
const textOf = ({ band }, row) => HOSTILE[row] ?? `${WORDS[band]} number${row % 7}`;

const data = writeCsv(
  "described.csv",
  ["id", "band", "dose", "about", "u", "v"],
  SHEET.map((point, row) => [point.id, point.band, row % 3, textOf(point, row), point.x, point.y]),
);
// Counts with ties, zeros, negative and missing values, of which gene7 marks band b.
const GENES = Array.from({ length: 150 }, (_, gene) => `gene${gene}`);
const geneAt = (row, gene) => {
  if (gene === 7) return SHEET[row].band === "b" ? 5 + (row % 2) : row % 11 === 0 ? 5 : 0;
  if (gene === 8) return row % 13 === 0 ? "" : SHEET[row].x - 8;
  return ((row * row * (gene + 3) + gene) % 17) % (2 + (gene % 4));
};
const genes = writeCsv(
  "genes.csv",
  ["id", ...GENES],
  SHEET.map(({ id }, row) => [id, ...GENES.map((_, gene) => geneAt(row, gene))]).reverse(),
);
const OPTIONS = ["--label", "band,dose", "--text", "about"];
const pageOf = (name, ...options) =>
  report(name, "check", data, ...plantedFiles(["torn"]), ...OPTIONS, ...options).path;
const page = pageOf("described", "--features", genes);

function explained(...options) {
  const lines = run("truemap", "explain", data, ...OPTIONS, "-o", "-", ...options)
    .trim()
    .split("\n");
  return lines.slice(1, 11).map((line) => line.split(","));
}

async function find(tab, text) {
  await tab.page.fill("#search", text);
  await tab.page.press("#search", "Enter");
}

async function selectBand(tab, name) {
  await tab.page.fill("#search", name);
  await tab.page.locator("#matches button", { hasText: "band, 100 points" }).click();
}

async function contrastsOf(tab, noun) {
  await tab.settled();
  return tab.table(`[data-noun="${noun}"]`);
}

const overflow = (tab) =>
  tab.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

/** Everything that a page holds, unpacked. */
function contentOf(path) {
  const html = readFileSync(path, "utf8");
  const blocks = [...html.matchAll(/data-type="text">([^<]*)</g)];
  return html + blocks.map(([, packed]) => inflateSync(Buffer.from(packed, "base64"))).join();
}

for (const width of [1280, 390]) {
  inBrowser(`a selection at ${width} px`, (test) => {
    const sized = async (open, path = page) => {
      const tab = await open(path);
      await tab.page.setViewportSize({ width, height: 800 });
      return tab;
    };

    test("is explained as the library explains it, also against another", async (open) => {
      const tab = await sized(open);
      const assertSame = async (...options) => {
        const features = explained("--features", genes, ...options);
        const shown = await contrastsOf(tab, "feature");
        assert.deepEqual(
          shown.map(([name, ...numbers]) => [name, ...numbers.map(Number)]),
          features.map(([name, auc, ...means]) => [
            name,
            Number(Number(auc).toFixed(3)),
            ...means.map((mean) => Number(Number(mean).toPrecision(4))),
          ]),
        );
        assert.deepEqual(
          (await contrastsOf(tab, "word")).map((line) => line.slice(0, 2)),
          explained(...options).map(([name, auc]) => [name, Number(auc).toFixed(3)]),
        );
      };
      await selectBand(tab, "b");
      await assertSame("--group", "b");
      assert.match(await tab.text("#selection"), /Highest in chess, engine/);
      assert.deepEqual(await tab.table('[data-label="band"]'), [["b", "100", "100%", "25%"]]);
      await tab.page.click("#compare");
      await selectBand(tab, "c");
      await assertSame("--group", "c", "--against", "b");
      assert.deepEqual(await tab.table('[data-label="band"]'), [["c", "100", "100%", "0%"]]);
      assert.equal(await overflow(tab), 0);
    });

    test("shows its rows sorted, and where its true neighbours lie", async (open) => {
      const tab = await sized(open);
      await selectBand(tab, "d");
      const ids = async () => (await tab.table("#selected-rows")).map(([id]) => id);
      assert.equal((await ids())[0], "p15");
      const heading = tab.page.locator("#selected-rows th > button", { hasText: /^Id$/ });
      await heading.click();
      await heading.click();
      assert.deepEqual((await ids()).slice(0, 2), ["p399", "p398"]);
      await tab.page.getByText("Show more").click();
      assert.equal((await ids()).length, 100);
      assert.deepEqual(await tab.table("#selected-neighbors"), [["c", "100%"]]);
      const [dot] = await tab.colors([at(14, 3)], { layer: "marks" });
      assert.equal(hue(dot), "green");
      await tab.page.getByText("Select those").click();
      assert.deepEqual(
        (await tab.table('[data-label="band"]')).map(([name]) => name),
        ["c"],
      );
    });

    test("takes every text that matches, and any text stays text", async (open) => {
      const tab = await sized(open);
      await find(tab, "FONT");
      assert.match(await tab.text("#selection"), /^200 points selected/);
      await selectBand(tab, "a");
      const texts = (await tab.table("#selected-rows")).map(([, text]) => text);
      assert.deepEqual(texts.slice(0, HOSTILE.length), HOSTILE);
      await tab.map().scrollIntoViewIfNeeded();
      for (const [row, text] of HOSTILE.entries()) {
        await tab.hover(row);
        assert.equal(await tab.page.textContent("#tooltip .text"), text);
        const { x, y, width: wide, height } = await tab.page.locator("#tooltip").boundingBox();
        assert.ok(x >= 0 && y >= 0 && x + wide <= width && y + height <= 800, text.slice(0, 20));
      }
      assert.equal(await overflow(tab), 0);
      assert.equal(await tab.page.locator("#color-by option", { hasText: "about" }).count(), 0);
    });

    test("colours by a typed feature, as a ramp or as groups", async (open) => {
      const tab = await sized(open);
      await find(tab, "gene7");
      await tab.page.locator("#legend h2", { hasText: "gene7" }).waitFor();
      const [marked, plain] = await tab.colors([at(5, 1), at(16, 1)]);
      assert.ok(lightness(marked) < 100 && lightness(plain) > 200);
      await tab.map().scrollIntoViewIfNeeded();
      await tab.hover(at(5, 1));
      assert.equal(await tab.text("#tooltip .value"), "gene7: 6");
      await tab.page.click("#as-groups");
      assert.deepEqual(await tab.page.locator("#legend li").allInnerTexts(), ["0", "5", "6"]);
      await tab.page.selectOption("#color-by", { label: "dose" });
      assert.equal(await tab.page.locator("#legend .ramp").count(), 0);
      await tab.page.click("#as-ramp");
      assert.equal(await tab.page.locator("#legend .ramp").count(), 1);
      await tab.page.selectOption("#color-by", { label: "band" });
      assert.ok(await tab.page.isHidden("#reading"));
    });

    test("of noise opens on a fitted scale, and says so", async (open) => {
      const noise = SHEET.map((_, row) =>
        GENES.slice(0, 10).map((_, column) => (Math.sin((10 * row + column) ** 2) * 1e4) % 1),
      );
      const file = writeCsv("noise.csv", GENES.slice(0, 10), noise);
      const tab = await sized(open, report("noise", "map", file, "-m", "pca", "-o", "n.csv").path);
      assert.match(await tab.text("#legend"), /This scale is fitted/);
      const shades = (await tab.colors(noise.map((_, row) => row))).map(lightness);
      // On the usual scale, most are below 10.
      assert.ok(shades.filter((shade) => shade < 30).length < shades.length / 5);
      assert.doesNotMatch(await (await open(page)).text("#legend"), /fitted/);
    });
  });
}

inBrowser("texts and features", (test) => {
  test("name the islands of a map without labels", async (open) => {
    const apart = SHEET.map(({ x, y }) => [x < 9.5 ? x : x + 40, y]);
    const [rows, map] = [
      writeCsv(
        "apart.csv",
        ["about", "u", "v"],
        apart.map((place, row) => [textOf(SHEET[row], row + 4), ...place]),
      ),
      writeCsv("apart-map.csv", ["x", "y"], apart),
    ];
    const tab = await open(report("apart", "check", rows, map, "--text", "about").path);
    const written = await tab.page.evaluate(() => {
      const texts = [];
      CanvasRenderingContext2D.prototype.fillText = (text) => texts.push(text);
      document.getElementById("marks").click();
      return texts;
    });
    assert.ok(
      written.some((text) => /^#\d font, /.test(text)),
      String(written),
    );
  });

  test("are left out with the data", async (open) => {
    const bare = pageOf("bare", "--features", genes, "--report-without-data");
    for (const secret of [/chess/, /gene7/]) {
      assert.match(contentOf(page), secret);
      assert.doesNotMatch(contentOf(bare), secret);
    }
    assert.match(await (await open(bare)).text("#subtitle"), /The text was left out on request/);
  });
});
