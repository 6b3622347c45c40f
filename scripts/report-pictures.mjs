// The pictures of docs/report.md and the README: node scripts/report-pictures.mjs PAGE FOLDER
import { resolve } from "node:path";
import { launch, Tab } from "../tests/viewer/browser.mjs";

const [page, folder] = process.argv.slice(2);
const browser = await launch({ viewport: { width: 1380, height: 790 }, deviceScaleFactor: 1.5 });
const tab = await Tab.open(browser, resolve(page));
const picture = async (name) => {
  await tab.page.mouse.move(0, 0);
  await tab.settled();
  const { y: height } = await tab.page.locator("#groups-section").boundingBox();
  const clip = { x: 0, y: 0, width: tab.page.viewportSize().width, height: Math.floor(height) - 1 };
  await tab.page.screenshot({ path: `${folder}/${name}.png`, clip });
};
await picture("report");
await tab.page.click("#worst button >> nth=0");
await picture("report-point");
await browser.close();
