import { greatest } from "d3-array";
import type { Paints } from "../color/paints";
import { byId, fill, html } from "../dom";
import type { App } from "../state";
import { bindColorMenu } from "./color-menu";

function bindAxes({ report, store }: App): void {
  const widest = greatest(report.maps, (map) => map.axes.length) ?? report.maps[0];
  const areNamedAlike = report.maps.every(
    (map) => map.axes.length <= 2 || `${map.axisNames}` === `${widest.axisNames}`,
  );
  const names = (areNamedAlike && widest.axisNames) || widest.axes;
  byId("axes").hidden = names.length <= 2;
  for (const [side, id] of ["axis-across", "axis-up"].entries()) {
    const menu = byId<HTMLSelectElement>(id);
    fill(menu, ...names.map((name) => html("option", {}, name)));
    menu.addEventListener("change", () => {
      const axes: [number, number] = [...store.state.axes];
      if (axes[1 - side] === menu.selectedIndex) axes[1 - side] = axes[side];
      axes[side] = menu.selectedIndex;
      store.set({ axes });
    });
    store.watch(["axes"], ({ axes }) => {
      menu.selectedIndex = axes[side];
    });
  }
}

export function bindToolbar(app: App, paints: Paints): void {
  const { report, store } = app;
  bindColorMenu(app, paints);
  bindAxes(app);

  byId("moves-control").hidden = report.maps.every((map) => !map.moves);
  byId("findings-control").hidden = report.maps.every((map) => !map.findings);
  for (const key of ["marks", "moves", "findings", "names"] as const) {
    const box = byId<HTMLInputElement>(key);
    box.checked = store.state[key];
    box.addEventListener("change", () => store.set({ [key]: box.checked }));
  }

  byId("as-cells").addEventListener("click", () => store.set({ cells: true }));
  byId("as-points").addEventListener("click", () => store.set({ cells: false }));
  byId("lasso").addEventListener("click", () => store.set({ lasso: !store.state.lasso }));
  store.watch(["cells", "lasso"], ({ cells, lasso }) => {
    byId("as-cells").ariaPressed = String(cells);
    byId("as-points").ariaPressed = String(!cells);
    byId("lasso").ariaPressed = String(lasso);
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.target === byId("search")) return;
    if (store.state.pinned !== null) store.set({ pinned: null, rested: false });
    else store.set({ selection: [], lasso: false });
  });
}
