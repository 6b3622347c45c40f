import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import {
  at,
  folder,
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
      assert.match(await tab.text("#marks-note"), /Green dots are/);
      assert.match(await tab.pictureWords(), /Green dots are/);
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
      const edgeOf = (selector) =>
        tab.page.$eval(selector, (each) => each.getBoundingClientRect().right);
      assert.ok((await edgeOf(".rows .text")) <= (await edgeOf("#selected-rows")));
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
      await tab.map().scrollIntoViewIfNeeded();
      await tab.hover(at(6, 1));
      assert.equal((await tab.text("#tooltip")).match(/dose/g).length, 1);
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
      await tab.page.locator("#sensitivity").press("Home");
      assert.match(await tab.text("#legend"), /a score of 0 gets only \d+%.*set by hand/);
      assert.doesNotMatch(await tab.text("#legend"), /fitted|-\d/);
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
    assert.match(await tab.text("#marks-note"), /A tag such as #\d numbers an island/);
  });

  test("are left out with the data", async (open) => {
    const bare = pageOf("bare", "--features", genes, "--report-without-data");
    for (const secret of [/chess/, /gene7/]) {
      assert.match(contentOf(page), secret);
      assert.doesNotMatch(contentOf(bare), secret);
    }
    assert.match(await (await open(bare)).text("#subtitle"), /The text was left out on request/);
  });

  test("a word is had or lacked, and a mistyped gene is no feature", async (open) => {
    const tab = await open(page);
    await tab.page.fill("#search", "chess");
    await tab.page.getByText("colour by this word").click();
    await tab.page.locator("#legend h2", { hasText: "chess" }).waitFor();
    const items = await tab.page.locator("#legend li").allInnerTexts();
    assert.deepEqual(items, ["Has the word", "Lacks the word"]);
    await tab.page.fill("#search", "gnee7");
    assert.equal(await tab.text("#matches"), "No id, label, feature or text matches.");
  });

  test("are the columns as given, once each, whatever was done to them", async (open) => {
    const rows = SHEET.map(({ x, y }) => [Math.round(x) + 100, y, (x * y) % 1]);
    const file = writeCsv("bare-numbers.csv", rows[0], rows.slice(1));
    const first = async (...options) => {
      const tab = await open(report("numbers", "map", file, "-m", "pca", ...options).path);
      await find(tab, "39");
      await tab.page.getByText("All matching ids").evaluate((each) => each.click());
      return (await contrastsOf(tab, "feature")).sort();
    };
    const plain = await first();
    assert.equal(plain.length, 3);
    for (const options of [["--standardize"], ["--pca", "2"], ["--geodesic"]]) {
      assert.deepEqual(await first(...options), plain, options[0]);
    }
    const { page: scaled } = await open(pageOf("scaled", "--standardize"));
    const listed = scaled.locator('[label="Features"] option:not([hidden])');
    assert.deepEqual(await listed.allTextContents(), ["u", "v"]);
  });

  test("keep their roles and their units beside placed rows", async (open) => {
    const model = ["-m", "pca", "--standardize", "-o", "fit.csv", "--save", "fit.truemap"];
    run("truemap", "map", data, ...OPTIONS, ...model);
    const placed = (name, ...options) =>
      report(name, "place", "fit.truemap", data, "--text", "about", ...options).path;
    assert.doesNotMatch(contentOf(placed("placed-bare", "--report-without-data")), /chess/);
    const tab = await open(placed("placed"));
    await find(tab, "chess");
    assert.equal((await contrastsOf(tab, "word"))[0][0], "chess");
    const [name, , mean] = (await contrastsOf(tab, "feature"))[0];
    assert.deepEqual([name, Math.round(mean)], ["u", 7]);
  });

  test("are named by no note or finding of a page without the data", async () => {
    const rows = SHEET.map(({ x, y }) => [1e4 * (x < 9.5 ? x : x + 40), y, ""]);
    const wide = writeCsv("wide.csv", ["SECRET (5')TAIL", "v", "VACANT"], rows);
    const map = writeCsv(
      "wide-map.csv",
      ["x", "y"],
      SHEET.map(({ x, y }) => [x < 4.5 ? x - 40 : x, y]),
    );
    const contentWith = (...options) =>
      contentOf(report("wide", "check", wide, map, "--missing", "mean", ...options).path);
    const [whole, bare] = [contentWith(), contentWith("--report-without-data")];
    for (const told of [/column 1 \(SECRET/, /high in 'SECRET/, /VACANT/])
      assert.match(whole, told);
    assert.doesNotMatch(bare, /SECRET|TAIL|VACANT/);
  });

  test("that stay in a page without the data are told of", async () => {
    const rows = SHEET.map(({ x, y, band }, row) => [
      `p${row}`,
      `the band ${band}`,
      `seen on day ${row}`,
      x,
      y,
    ]);
    const file = writeCsv("diary.csv", ["id", "band", "entry", "u", "v"], rows);
    const bare = ["--report", join(folder, "diary.html"), "--report-without-data"];
    const said = (...options) =>
      run("truemap", "check", file, "torn.csv", ...bare, ...options).replaceAll(/\s+/g, " ");
    assert.match(said(), /looks like free text: 'entry'\. .* --text/);
    assert.doesNotMatch(said("--text", "entry"), /looks like free text/);
  });
});

inBrowser("a selection", (test) => {
  test("names its comparison beside the map, and letting go ends it", async (open) => {
    const tab = await open(page);
    const ways = [() => tab.page.click("#selection .close"), () => tab.map().press("Escape")];
    for (const letGo of ways) {
      await selectBand(tab, "c");
      assert.doesNotMatch(await tab.text("#selected-head"), /against/);
      await tab.page.click("#compare");
      await selectBand(tab, "b");
      assert.match(await tab.text("#selection"), /Compared with 100 points/);
      await letGo();
    }
    await selectBand(tab, "c");
    assert.doesNotMatch(await tab.text("#selected-head"), /against/);
    await tab.page.click("#compare");
    await find(tab, "FONT");
    assert.deepEqual((await tab.table('[data-label="band"]'))[0], ["c", "100", "50%", "25%"]);
  });

  test("shares out its outside neighbours by points", async (open) => {
    const tab = await open(page);
    await tab.page.fill("#search", "p10");
    await tab.page.getByText("All matching ids").click();
    const shares = await tab.table("#selected-neighbors");
    await tab.page.getByText("Select those").click();
    const selected = await tab.table('[data-label="band"]');
    assert.deepEqual(
      shares,
      selected.map(([name, , share]) => [name, share]),
    );
  });

  test("is sorted by the column that was clicked, whatever its name", async (open) => {
    const rows = SHEET.map(({ id, band, x, y }, row) => [id, band, row + 0.5, x, y]);
    const file = writeCsv("twice.csv", ["id", "band", "Continuity", "u", "v"], rows);
    const labels = ["--label", "band,Continuity"];
    const tab = await open(report("twice", "check", file, "torn.csv", ...labels).path);
    await selectBand(tab, "b");
    await tab.page.locator("#selected-rows th > button").last().click();
    const scores = (await tab.table("#selected-rows")).map((line) => line.at(-1));
    assert.deepEqual(scores, scores.toSorted());
    assert.notEqual(scores[0], scores.at(-1));
  });
});
