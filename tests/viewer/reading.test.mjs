import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { at, folder, inBrowser, report, run, SHEET, sheetReport, writeCsv } from "./support.mjs";

const planted = sheetReport(["torn", "folded", "perfect"]);

inBrowser("reading the page", (test) => {
  test("the first screen has a verdict, the scores, PCA's scores and a legend", async (open) => {
    const { page } = await open(planted.path);
    const panels = await page.locator(".panel").allInnerTexts();
    assert.match(panels[2], /No false neighbours and no tears/);
    assert.match(panels[0], /some tears/);
    for (const [panel, scores] of planted.maps.entries()) {
      const kept = `${Math.round(100 * scores.neighbors_kept)}%`;
      const shown = [kept, "100%", scores.trustworthiness.toFixed(4), "1.0000"];
      assert.match(panels[panel], new RegExp(shown.join("\\s[^\\d]*")));
      assert.match(panels[panel], /PCA 100%/);
    }
    assert.match(await page.innerText("#legend"), /Faithful.*False neighbours.*Torn.*Both/s);
  });

  test("the worst points lie on the cut, and a click opens one", async (open) => {
    const view = await open(planted.path);
    const worst = await view.table("#worst");
    for (const [id, , fault] of worst.slice(0, 20)) {
      assert.ok([6, 7].includes(Math.round(SHEET[id.slice(1)].x)) && fault === "Torn", id);
    }
    await view.page.click("#worst button >> nth=0");
    assert.match(await view.text("#point"), new RegExp(`^${worst[0][0]}\\b.*Torn away`, "s"));
  });

  test("the charts follow the scores, and a perfect map's Shepard diagram is a line", async (open) => {
    const { page } = await open(planted.path);
    const heights = (name) =>
      page
        .locator(`[data-chart="${name}"] .series`)
        .evaluateAll((lines, k) => lines.map((line) => line.points[k - 1].y), planted.k);
    for (const name of ["trustworthiness", "continuity"]) {
      const [torn, folded, perfect] = await heights(name);
      const ratio = (1 - planted.maps[0][name]) / (1 - planted.maps[1][name]);
      assert.ok(Math.abs((torn - perfect) / (folded - perfect) / ratio - 1) < 0.01, name);
    }
    const bins = await page
      .locator('[data-chart="shepard"]')
      .evaluateAll((charts) => charts.map((chart) => chart.innerHTML.match(/h-[\d.]+z/g).length));
    assert.ok(bins[2] >= 55 && bins[2] <= 70 && bins[1] > 500, `${bins}`);
  });

  test("a sweep's slider and curve move the points and change the scores", async (open) => {
    run("truemap", "generate", "open-box", "-n", "200", "-o", "box.csv");
    const sweep = report("sweep", "sweep", "box.csv", "--steps", "3", "--also", "pca");
    const view = await open(sweep.path);
    const trust = () => view.text('[data-score="trustworthiness"] b >> nth=0');
    assert.equal(await view.page.locator(".map").count(), 2);
    const places = [];
    await view.page.focus("#tradeoff");
    for (const [step, key] of ["Home", "ArrowRight", "End"].entries()) {
      await view.page.keyboard.press(key);
      assert.equal(await view.page.getAttribute("#tradeoff", "aria-valuetext"), `λ = ${step / 2}`);
      assert.equal(await trust(), sweep.maps[step].trustworthiness.toFixed(4));
      places.push(JSON.stringify(await view.locate(7)));
    }
    assert.equal(new Set(places).size, 3);
    await view.page.click("text=Stresses");
    assert.match(await view.page.textContent(".curve"), /Tear stress/);
    await view.page.click(".curve .step >> nth=0");
    assert.equal(await trust(), sweep.maps[0].trustworthiness.toFixed(4));
  });

  test("a map in three dimensions is scored on all and shown by any pair", async (open) => {
    const view = await open(sheetReport(["raised"]).path);
    const rise = async () => (await view.locate(at(3, 0))).y - (await view.locate(at(3, 19))).y;
    assert.equal(await rise(), 0);
    assert.match(await view.text(".verdict"), /No false neighbours and no tears/);
    await view.page.selectOption("#axis-up", "z");
    assert.ok((await rise()) > 300);
    assert.equal(await view.text(".axes-note"), "Showing x and z; scored on all 3 axes");
  });

  test("users' text stays text, in the page, its charts and the saved CSV", async (open) => {
    const markup = "</script><img src=x onerror=alert(1)><!--";
    const name = "<img src=x onerror=alert(2)>";
    const rows = SHEET.map(({ x, y }, row) => [`${markup}${row}`, row % 2 ? markup : "=1+1", x, y]);
    const data = writeCsv(`${name}.csv`, ["id", markup, "u", "v"], rows);
    const map = writeCsv(
      `${name}map.csv`,
      ["x", "y"],
      SHEET.map(({ x, y }) => [x * x, y]),
    );
    const view = await open(report("text", "check", data, map, "--id", "id").path);
    await view.click(at(10, 10));
    assert.equal(await view.text("h1"), `${name}.csv`);
    assert.equal(await view.text(".verdict h2"), `${name}map`);
    assert.equal(await view.text("#tooltip b"), `${markup}${at(10, 10)}`);
    assert.ok((await view.text("#point")).includes(`${markup}: =1+1`));
    assert.deepEqual(
      new Set((await view.table("#groups")).map(([group]) => group)),
      new Set([markup, "=1+1"]),
    );
    await view.page.fill("#search", "<img");
    assert.equal(await view.page.locator("img").count(), 0);
    assert.match(readFileSync(await view.saved("#save-csv"), "utf8").split("\n")[1], /,'=1\+1$/);
  });

  test("the layout holds from 800 to 2,560 pixels wide", async (open) => {
    const { page } = await open(planted.path);
    for (const [width, height] of [
      [800, 700],
      [1100, 800],
      [2560, 1400],
    ]) {
      await page.setViewportSize({ width, height });
      await page.waitForFunction(() =>
        [...document.querySelectorAll("canvas.marks")].every((it) => it.width === it.clientWidth),
      );
      const spilling = await page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll(".card, .toolbar, .scrolling")]
          .filter((element) => element.scrollWidth > element.clientWidth)
          .map((element) => element.outerHTML.slice(0, 60)),
      );
      assert.deepEqual(spilling, [], `${width}`);
      for (const part of [".map >> nth=0", "#legend"]) {
        const box = await page.locator(part).boundingBox();
        assert.ok(box.width > 240 && box.y + box.height <= height, `${part} at ${width}`);
      }
    }
  });

  test("the page works in a notebook's frame", async (open) => {
    const escaped = readFileSync(planted.path, "utf8")
      .replaceAll("&", "&amp;")
      .replaceAll('"', "&quot;");
    const path = join(folder, "notebook.html");
    const frame = `<iframe sandbox="allow-scripts" width="1000" height="800" srcdoc="${escaped}">`;
    writeFileSync(path, `<meta charset="utf-8">${frame}</iframe>`);
    const inner = (await open(path)).page.frameLocator("iframe");
    await inner.locator("#worst button").first().click();
    assert.match(await inner.locator("#point").innerText(), /Torn away/);
  });
});
