// Opens reports in the Chromium on PATH, for the tests, the bench and the README's picture.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(new URL("../../viewer/", import.meta.url))("playwright-core");

/** Returns one browser context, whose tabs start faster than separate contexts would. */
export function launch({ args = [], ...options } = {}) {
  // The shell is Chromium without its windows and menus, and takes less time to open a tab.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const executablePath = names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error("no chromium on PATH (apt install chromium)");
  return chromium.launchPersistentContext("", {
    executablePath,
    args: ["--disable-gpu", "--disable-3d-apis", ...args],
    viewport: { width: 1400, height: 900 },
    ...options,
  });
}

/** A report in a tab. `faults` gathers console errors, dialogs and requests for anything else. */
export class Tab {
  faults = [];

  static async open(browser, path) {
    const tab = new Tab();
    const page = await browser.newPage();
    tab.page = page;
    page.on("pageerror", (error) => tab.faults.push(error.stack));
    page.on("console", (line) => line.type() === "error" && tab.faults.push(line.text()));
    page.on("dialog", (dialog) => tab.faults.push(`dialog: ${dialog.message()}`));
    page.on("request", (request) => request.url() !== tab.url && tab.faults.push(request.url()));
    await tab.visit(path);
    return tab;
  }

  async visit(path) {
    this.url = pathToFileURL(path).href;
    await this.page.goto(this.url);
    await this.page.waitForFunction(() => document.body.dataset.state !== "loading");
  }

  map(panel = 0) {
    return this.page.locator(".map").nth(panel);
  }

  /** Waits until no map is moving. */
  settled() {
    return this.page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
  }

  /** Where a row is drawn, from the corner of its map. */
  async locate(row, panel = 0) {
    await this.settled();
    const [x, y] = await this.page.evaluate((at) => window.truemap.locate(...at), [panel, row]);
    return { x, y };
  }

  async onScreen(row, panel = 0) {
    const [{ x, y }, box] = [await this.locate(row, panel), await this.map(panel).boundingBox()];
    return [box.x + x, box.y + y];
  }

  async hover(row, panel = 0) {
    await this.page.mouse.move(...(await this.onScreen(row, panel)));
  }

  async click(row, panel = 0) {
    await this.page.mouse.click(...(await this.onScreen(row, panel)));
  }

  /** RGBA at each of these places on one of a map's canvases: cells, marks or pointer. */
  async pixels(places, { panel = 0, layer = "cells" } = {}) {
    await this.settled();
    return this.map(panel)
      .locator(`canvas.${layer}`)
      .evaluate((canvas, wanted) => {
        const ratio = canvas.width / canvas.clientWidth;
        const pen = canvas.getContext("2d");
        return wanted.map(({ x, y }) => [...pen.getImageData(x * ratio, y * ratio, 1, 1).data]);
      }, places);
  }

  async colors(rows, options = {}) {
    await this.settled();
    const places = await this.page.evaluate(
      ([panel, all]) => all.map((row) => window.truemap.locate(panel, row)),
      [options.panel ?? 0, rows],
    );
    return this.pixels(
      places.map(([x, y]) => ({ x, y })),
      options,
    );
  }

  async color(row, options) {
    return (await this.colors([row], options))[0];
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  /** The text of each cell of the table rows within `selector`. */
  table(selector) {
    return this.page
      .locator(`${selector} tbody tr`)
      .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
  }

  /** Each text that is drawn on a canvas during `action`, and whether it had to be squashed. */
  async drawnTexts(action) {
    await this.page.evaluate(() => {
      const { prototype } = CanvasRenderingContext2D;
      window.plainFillText ??= prototype.fillText;
      window.drawn = [];
      prototype.fillText = function (text, x, y, room) {
        window.drawn.push({ text, squashed: this.measureText(text).width > room });
        window.plainFillText.call(this, text, x, y, room);
      };
    });
    await action();
    await this.settled();
    return this.page.evaluate(() => window.drawn);
  }

  /** All the words of the picture that Save PNG writes. */
  async pictureWords() {
    const drawn = await this.drawnTexts(() => this.saved("#save-png"));
    return drawn.map(({ text }) => text.trim()).join(" ");
  }

  /** Presses a button, and returns the path of the file that it saves. */
  async saved(selector) {
    const download = this.page.waitForEvent("download");
    await this.page.click(selector);
    return (await download).path();
  }
}
