import { byId, fill, html } from "../dom";
import { quantity, shortened } from "../format";
import type { App } from "../state";

const GAP = 16;

export function bindTooltip({ report, store }: App): void {
  const tooltip = byId("tooltip");
  let overMap = false;
  const update = (): void => {
    const { hover, pinned, groups } = store.state;
    tooltip.hidden = !hover || !overMap;
    if (!hover) return;
    const distance =
      pinned !== null &&
      report.data &&
      `Distance to ${shortened(report.idOf(pinned), 24)}: ${quantity(report.data.distancesFrom(pinned)[hover.row])}`;
    fill(
      tooltip,
      html("b", {}, report.idOf(hover.row)),
      groups && html("span", {}, `${groups.name}: ${groups.textOf(hover.row)}`),
      distance && html("span", {}, distance),
    );
  };
  store.watch(["hover", "pinned"], update);
  document.addEventListener(
    "pointermove",
    ({ target, clientX, clientY }) => {
      overMap = (target as Element).closest?.(".map") != null;
      const flip = clientX > innerWidth - 260;
      const x = flip ? `calc(${clientX - GAP}px - 100%)` : `${clientX + GAP}px`;
      tooltip.style.translate = `${x} ${clientY + GAP}px`;
    },
    { capture: true },
  );
}
