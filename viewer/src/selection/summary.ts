import { mean } from "d3-array";
import { byId, fill, html, linkButton } from "../dom";
import { counted, pointScore } from "../format";
import { type App, openFindingOf } from "../state";

export function showSelection({ store }: App): void {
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
