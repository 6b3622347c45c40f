import type { Paints } from "../color/paints";
import { OUTSIDE, sidesOf } from "../data/contrast";
import { byId, fill, html } from "../dom";
import { counted } from "../format";
import type { App } from "../state";
import { showContrasts } from "./contrasts";
import { labelShares } from "./labels";
import { neighborPlaces } from "./neighbors";
import { showRows } from "./rows";

function comparingButton({ store }: App): HTMLElement {
  const { selection, against } = store.state;
  return against
    ? html(
        "button",
        { id: "compare", onclick: () => store.set({ against: null }) },
        "Stop comparing",
      )
    : html(
        "button",
        { id: "compare", onclick: () => store.set({ against: selection }) },
        "Compare the next selection with this",
      );
}

/** What the selected points are, below the maps. */
export function showSelectionSection(app: App, paints: Paints): void {
  const { report, store } = app;
  let work = new AbortController();
  store.watch(["selection", "against"], ({ selection, against }) => {
    work.abort();
    work = new AbortController();
    byId("selected").hidden = selection.length === 0;
    if (selection.length === 0) return;
    const other = against === selection ? null : against;
    const sides = sidesOf(report.size, selection, other);
    const compares = other !== null && sides.sizes[OUTSIDE] > 0;
    const waits = against === selection && "Now select the points to compare with these.";
    fill(
      byId("selected-head"),
      html(
        "h2",
        {},
        counted(selection.length, "selected point"),
        other &&
          (compares
            ? `, against ${counted(sides.sizes[OUTSIDE], "point")} of an earlier selection`
            : ", which include all of the earlier selection"),
      ),
      waits && html("span", { class: "flag" }, waits),
      comparingButton(app),
    );
    fill(byId("selected-labels"), ...labelShares(app, sides, compares));
    showContrasts(app, paints, sides, compares, work.signal);
  });
  store.watch(["selection", "shown", "active", "groups"], ({ selection }) => {
    if (selection.length > 0) fill(byId("selected-neighbors"), ...neighborPlaces(app));
  });
  showRows(app, paints);
}
