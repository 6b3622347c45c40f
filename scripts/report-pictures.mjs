// The pictures of the report in the docs: node scripts/report-pictures.mjs PAGES PICTURES
import { resolve } from "node:path";
import { launch, Tab } from "../tests/viewer/browser.mjs";

const [pages, pictures] = process.argv.slice(2);
const browser = await launch({ viewport: { width: 1500, height: 860 }, deviceScaleFactor: 1.5 });
const tab = await Tab.open(browser, resolve(pages, "checked.html"));
const picture = async (name, last = ".workspace") => {
  await tab.page.mouse.move(0, 0);
  await tab.settled();
  const { y, height } = await tab.page.locator(last).boundingBox();
  const { width } = tab.page.viewportSize();
  const clip = { x: 0, y: 0, width, height: Math.floor(y + height) + 12 };
  await tab.page.screenshot({ path: `${pictures}/${name}.png`, clip, fullPage: true });
};
await picture("report");
await tab.page.click("#findings-list li > button >> nth=0");
await tab.page.waitForSelector(".evidence");
await picture("report-finding");
await tab.page.keyboard.press("Escape");
await tab.page.click("#worst button >> nth=0");
await picture("report-point");
await tab.page.keyboard.press("Escape");
await tab.page.fill("#search", "eight");
await tab.page.locator("#matches button", { hasText: "digit," }).click();
await picture("report-selection", "#selected-parts");
for (const page of ["mended", "ranking"]) {
  await tab.visit(resolve(pages, `${page}.html`));
  await picture(`report-${page}`);
}
await browser.close();
