import { markFor } from "../color/coloring";
import { faultColors } from "../color/palette";
import { byId, fill, html } from "../dom";
import { pointScore } from "../format";
import type { App } from "../state";
import { swatch } from "./legend";
import { pointRow, pointTable, shortenPointNames } from "./point";

export function showWorst(app: App): void {
  const { report, store } = app;
  const colorOf = faultColors(report).twoWay;
  store.watch(["shown", "active", "groups"], ({ shown, active }) => {
    const { worst, points, estimated } = shown[active];
    const rows = worst.map((row) => {
      const [trust, continuity] = [points.trustworthiness[row], points.continuity[row]];
      const score = Math.min(trust, continuity);
      const [falseness, tear] = [trust, continuity].map((value) =>
        Math.min(1, (1 - value) / report.palette.faultRange),
      );
      const mark = markFor(falseness, tear);
      const both = Math.min(falseness, tear) > 0.75 * Math.max(falseness, tear);
      const label = both ? "Both" : falseness > tear ? "False" : "Torn";
      const icon = swatch({ color: colorOf(falseness, tear), mark, label });
      const text = pointScore(score, { estimated });
      return pointRow(app, row, [html("span", { class: "fault" }, label, icon), text]);
    });
    fill(
      byId("worst"),
      html("h2", {}, "The worst points"),
      html(
        "p",
        { class: "note" },
        rows.length > 0 ? "Click one, here or on the map," : "No point has a fault. Click any",
        " to see where its true neighbours are.",
      ),
      rows.length > 0 && pointTable(app, ["Fault", "Score"], rows),
    );
    shortenPointNames(app, byId("worst"));
  });
}
