import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { atBothWidths, folder, report, run, SHEET, writeCsv } from "./support.mjs";

const RANKS = "k__Bacteria;p__Firmicutes;c__Clostridia;o__Clostridiales;f__Lachnospiraceae";
const GENERA = { a: "Blautia", b: "Dorea", c: "Roseburia", d: "Coprococcus" };
const taxonOf = (band) =>
  `${RANKS};g__${GENERA[band]};s__uncultured_bacterium_from_a_human_gut_sample`;

function namedSheet(name, idOf) {
  const rows = SHEET.map(({ band, x, y }, row) => [idOf(row), taxonOf(band), x, y]);
  return [writeCsv(`${name}.csv`, ["id", "taxon", "u", "v"], rows), "--id", "id"];
}

const maps = [1, 2, 3, 4, 5].map((seed) => {
  const rows = SHEET.map(({ x, y }) => [x > 6.5 ? x + 4 * seed : x, y]);
  return writeCsv(`umap_n_neighbors15_min_dist0.1_cosine_seed${seed}.csv`, ["x", "y"], rows);
});
const numbered = (row) => String(row).padStart(4, "0");
const tcga = report(
  "tcga",
  "check",
  ...namedSheet("tcga", (row) => `TCGA-A1-${numbered(row)}`),
  ...maps,
);
const longSheet = namedSheet(
  "long",
  (row) =>
    `Illumina_NovaSeq_run_2024_plate${numbered(row)}_filtered_trimmed_and_merged_reads_of_lane_1`,
);
const long = report("long", "check", ...longSheet, maps[4]);

/** The texts of those that show all their text. */
function uncut(page, selector) {
  return page
    .locator(selector)
    .evaluateAll((all) =>
      all
        .filter((each) =>
          [each, each.parentElement].every((box) => box.scrollWidth <= box.clientWidth),
        )
        .map((each) => each.textContent),
    );
}

function assertGenera(texts) {
  for (const genus of Object.values(GENERA)) {
    assert.ok(
      texts.some((text) => text.includes(genus)),
      `${genus} in ${texts}`,
    );
  }
}

atBothWidths("long names", (test) => {
  test("ids and maps are told apart in tables and tabs", async (open) => {
    const tab = await open(tcga.path);
    await tab.page.locator("#worst .link").first().click();
    const ids = await uncut(tab.page, "#point .link");
    assert.ok(ids.length >= 12 && ids.every((id) => /^TCGA-A1-\d{4}$/.test(id)), `${ids}`);
    for (const tabs of ["#point-tabs", "#group-tabs"]) {
      const ends = (await uncut(tab.page, `${tabs} button`)).map((name) => name.slice(-5));
      assert.deepEqual(ends, ["seed1", "seed2", "seed3", "seed4", "seed5"]);
    }
  });

  test("names that differ in the middle keep that part everywhere", async (open) => {
    const tab = await open(long.path);
    const ids = await uncut(tab.page, "#worst .link");
    assert.ok(ids.length >= 12 && ids.every((id) => /plate\d{4}/.test(id)), `${ids}`);
    const labels = await uncut(tab.page, "#worst td > span[title]");
    assert.match(labels[0], /Dorea/);
    assertGenera(await uncut(tab.page, "#groups .link"));
    const onMap = await tab.drawnTexts(() =>
      tab.page.selectOption("#color-by", { label: "taxon" }),
    );
    assertGenera(onMap.map(({ text }) => text));
    assertGenera(await uncut(tab.page, "#legend li > span"));
    await tab.page.fill("#search", "Lachno");
    assertGenera(await uncut(tab.page, "#matches span"));
    await tab.page.fill("#search", "");
    await tab.page.uncheck("#names");
    assertGenera([await tab.pictureWords()]);
    await tab.map().press("a");
    await tab.page.waitForSelector(".shares bdi");
    const shares = await uncut(tab.page, ".shares bdi");
    assertGenera(shares.filter((text) => text.includes("…")));
  });
});

it("the terminal and the SVG figure keep the part in which names differ", () => {
  const text = run("truemap", "check", ...longSheet, maps[4], "--details", "--plot", "long.svg");
  const cut = (lines) => lines.filter((line) => line.includes("…"));
  assertGenera(cut(text.split("\n")));
  assert.equal(new Set(text.match(/plate\d{4}….*…Dorea…/g)).size, 5);
  assertGenera(cut(readFileSync(join(folder, "long.svg"), "utf8").split("\n")));
});
