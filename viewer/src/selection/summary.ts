import { mean } from "d3-array";
import { OUTSIDE, sidesOf } from "../data/contrast";
import { byId, type Child, fill, html, linkButton } from "../dom";
import { counted, pointScore } from "../format";
import { type App, openFindingOf } from "../state";

function comparison({ report, store }: App): Child[] {
  const { selection, against } = store.state;
  if (!against) return [];
  const others = sidesOf(report.size, selection, against).sizes[OUTSIDE];
  const standing =
    others > 0
      ? `Compared with ${counted(others, "point")} of an earlier selection. `
      : "These include all of the earlier selection. ";
  return [
    against === selection ? "The next selection is compared with this. " : standing,
    linkButton("Stop comparing", () => store.set({ against: null })),
  ];
}

export function showSelection(app: App): void {
  const { store } = app;
  store.watch(["selection", "against"], () => fill(byId("selection-against"), ...comparison(app)));
  const holder = byId("selection");
  const clear = (): void => store.set({ selection: [] });
  store.watch(["selection", "shown", "active"], ({ selection, shown, active }) => {
    holder.hidden = selection.length === 0 || openFindingOf(store.state) !== null;
    const { name, points, estimated } = shown[active];
    const [trust, continuity] = [points.trustworthiness, points.continuity].map((values) =>
      pointScore(mean(selection, (row) => values[row]) ?? 0, { estimated }),
    );
    fill(
      byId("selection-count"),
      `${counted(selection.length, "point")} selected`,
      html("button", { class: "close", "aria-label": "Clear the selection", onclick: clear }, "×"),
    );
    fill(
      byId("selection-scores"),
      `In ${name}: trustworthiness ${trust}, continuity ${continuity}. `,
      linkButton("See what they are", () => byId("selected").scrollIntoView({ block: "start" })),
    );
  });
}
