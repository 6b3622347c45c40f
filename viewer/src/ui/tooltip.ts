import type { Paints } from "../color/paints";
import { byId, fill, html } from "../dom";
import { quantity } from "../format";
import { shortNames } from "../short-names";
import type { App } from "../state";

const GAP = 16;

export function bindTooltip({ report, store }: App, paints: Paints): void {
  const tooltip = byId("tooltip");
  let overMap = false;
  const update = (): void => {
    const { hover, pinned, groups, shown } = store.state;
    tooltip.hidden = !hover || !overMap;
    if (!hover) return;
    const { row, panel } = hover;
    const distance =
      pinned !== null &&
      report.data &&
      `Distance to ${shortNames([report.idOf(pinned), report.idOf(row)], 24)[0]}: ${quantity(report.data.distancesFrom(pinned)[row])}`;
    const colored = paints.choice();
    const title = colored.heading === "Faults" ? "Scores" : colored.label;
    const isColored = colored.heading === "Labels" && colored.label === groups?.name;
    fill(
      tooltip,
      html("b", {}, report.idOf(row)),
      ...report.texts.map((column) =>
        html("span", { class: "text", dir: "auto" }, column.textOf(row)),
      ),
      groups && !isColored && html("span", {}, `${groups.name}: ${groups.textOf(row)}`),
      html("span", { class: "value" }, `${title}: ${colored.textOf(shown[panel], row)}`),
      distance && html("span", {}, distance),
    );
  };
  store.watch(["hover", "pinned"], update);
  document.addEventListener(
    "pointermove",
    ({ target, clientX, clientY }) => {
      overMap = (target as Element).closest?.(".map") != null;
      // Beside the pointer, as far as the window allows.
      const x = `max(0px, min(${clientX + GAP}px, ${innerWidth - GAP}px - 100%))`;
      const below = clientY < innerHeight / 2;
      tooltip.style.translate = `${x} ${below ? `${clientY + GAP}px` : `calc(${clientY - GAP}px - 100%)`}`;
    },
    { capture: true },
  );
}
