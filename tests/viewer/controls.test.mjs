import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { at, folder, hue, inBrowser, sheetReport } from "./support.mjs";

const planted = sheetReport(["perfect", "torn"], "--points", "points.csv");
const [LEFT, RIGHT] = [at(8, 10), at(11, 10)];

async function span(tab) {
  const [from, to] = [await tab.locate(LEFT), await tab.locate(RIGHT)];
  return Math.hypot(to.x - from.x, to.y - from.y);
}

function near(actual, expected) {
  assert.ok(
    Math.abs(actual - expected) <= 1e-6 * Math.abs(expected) + 1e-12,
    `${actual}, ${expected}`,
  );
}

function cells(path) {
  const lines = readFileSync(path, "utf8").trim().split("\n");
  return lines.map((line) => line.split(","));
}

inBrowser("the controls", (test) => {
  test("dragging pans, and the wheel and buttons zoom", async (open) => {
    const tab = await open(planted.path);
    const { mouse } = tab.page;
    const [before, fitted] = [await tab.locate(LEFT), await span(tab)];
    const [x, y] = (await tab.onScreen(LEFT)).map(Math.round);
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + 70, y + 30, { steps: 3 });
    await mouse.up();
    near((await tab.locate(LEFT)).x, before.x + 70);
    near((await tab.locate(LEFT)).y, before.y + 30);
    assert.equal(await tab.page.locator("#point .close").count(), 0, "a drag is no click");

    await mouse.wheel(0, -500);
    await tab.page.evaluate(() => new Promise(requestAnimationFrame));
    await mouse.move(0, 0);
    near(await span(tab), 2 * fitted);
    assert.equal(hue(await tab.color(LEFT)), "white");
    await tab.page.click('[aria-label="Fit the whole map"] >> nth=0');
    assert.deepEqual(await tab.locate(LEFT), before);
  });

  test("a lasso selects in every map, and the CSV holds what --points does", async (open) => {
    const tab = await open(planted.path);
    const { mouse } = tab.page;
    await tab.page.click("#lasso");
    const [[x0, y0], [x1, y1]] = [await tab.onScreen(at(5, 4)), await tab.onScreen(at(7, 5))];
    const [left, right] = [Math.min(x0, x1) - 8, Math.max(x0, x1) + 8];
    const [top, bottom] = [Math.min(y0, y1) - 8, Math.max(y0, y1) + 8];
    await mouse.move(left, top);
    await mouse.down();
    for (const corner of [
      [right, top],
      [right, bottom],
      [left, bottom],
    ])
      await mouse.move(...corner);
    await mouse.up();
    assert.match(await tab.text("#selection"), /^6 points selected/);
    const [chosen, faded] = await tab.colors([at(6, 4), at(6, 10)], { panel: 1 });
    assert.ok(hue(chosen) === "green" && faded[0] > 180);

    const [heading, ...rows] = cells(await tab.saved("#save-csv"));
    const ids = [5, 6, 7].flatMap((column) => [4, 5].map((line) => `p${at(column, line)}`));
    const [columns, ...points] = cells(join(folder, "points.csv"));
    const expected = points.filter(([, id]) => ids.includes(id));
    assert.deepEqual(heading, [...columns, "band", "height"]);
    assert.equal(rows.length, 12);
    for (const [line, row] of expected.entries()) {
      assert.deepEqual(rows[line].slice(0, 2), row.slice(0, 2));
      for (let i = 2; i < row.length; i++) near(Number(rows[line][i]), Number(row[i]));
    }
  });

  test("search finds an id, a label or part of an id", async (open) => {
    const tab = await open(planted.path);
    const find = async (text) => {
      await tab.page.fill("#search", text);
      await tab.page.keyboard.press("Enter");
    };
    await find("P12");
    assert.match(await tab.text("#point h2"), /^p12\b/);
    await find("c");
    assert.match(await tab.text("#selection"), /^100 points selected/);
    await tab.page.fill("#search", "p39");
    await tab.page.click("text=All matching ids");
    assert.match(await tab.text("#selection"), /^11 points selected/);
    await find("zebra");
    assert.equal(await tab.text("#matches"), "No id or label matches.");
  });

  test("the saved picture shows the maps at three times their size", async (open) => {
    const tab = await open(planted.path);
    const png = readFileSync(await tab.saved("#save-png")).toString("base64");
    const { width, green } = await tab.page.evaluate(async (encoded) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${encoded}` });
      await image.decode();
      const pen = new OffscreenCanvas(200, 100).getContext("2d");
      pen.drawImage(image, 0, 0, 200, 100);
      const greenFrom = (x) =>
        pen
          .getImageData(x, 0, 100, 85)
          .data.filter((it, i, all) => i % 4 === 1 && it > all[i - 1] + 20 && it > all[i + 1] + 20)
          .length;
      return { width: image.width, green: [greenFrom(0), greenFrom(100)] };
    }, png);
    assert.ok(width > 6 * (await tab.map().boundingBox()).width);
    assert.ok(green[0] === 0 && green[1] > 20, `${green}`);
  });

  test("Tab reaches every control, and the keys drive a map", async (open) => {
    const tab = await open(planted.path);
    const { keyboard } = tab.page;
    const reached = [];
    while (reached.at(-1) !== "map" && reached.length < 20) {
      await keyboard.press("Tab");
      reached.push(
        await tab.page.evaluate(
          () => document.activeElement.id || document.activeElement.className,
        ),
      );
    }
    const controls =
      "color-by as-cells as-points marks findings names search lasso save-csv save-png map";
    assert.deepEqual(
      reached.filter((name) => name !== "link"),
      controls.split(" "),
    );

    const [before, fitted] = [await tab.locate(LEFT), await span(tab)];
    await keyboard.press("ArrowLeft");
    near((await tab.locate(LEFT)).x, before.x + 60);
    await keyboard.press("+");
    near(await span(tab), 1.6 * fitted);
    await keyboard.press("0");
    await keyboard.press("Enter");
    assert.match(await tab.text("#point h2"), /^p(189|190|209|210)\b/);
    await keyboard.press("a");
    assert.match(await tab.text("#selection"), /^400 points selected/);
    await keyboard.press("Escape");
    await keyboard.press("Escape");
    assert.ok((await tab.page.isHidden("#point")) && (await tab.page.isHidden("#selection")));
  });
});
