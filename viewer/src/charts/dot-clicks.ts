import { least } from "d3-array";
import { pointer } from "d3-selection";
import type { ScoredMap } from "../data/report";
import { html } from "../dom";

/** How far a click may miss a dot, and how near two dots must be for one to cover the other. */
const CLICK_SLACK = 14;
const COVERING = 5;

export interface Dot {
  map: ScoredMap;
  at: number[];
}

function distance(a: number[], b: number[]): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Opens towards the middle of the chart, where there is room. */
function dotMenu(chart: Element, dots: Dot[], open: (map: ScoredMap) => void): HTMLElement {
  const [x, y] = dots[0].at;
  const [width, height] = [chart.clientWidth, chart.clientHeight];
  const across = x < width / 2 ? `left: ${x + 10}px` : `right: ${width - x + 10}px`;
  const down = y < height / 2 ? `top: ${y}px` : `bottom: ${height - y}px`;
  // Removing a focused element fires `focusout`, which would remove it again.
  const close = (): void => {
    menu.hidden = true;
  };
  const entry = ({ map }: Dot): HTMLElement => {
    const onclick = (): void => {
      close();
      open(map);
    };
    // Safari does not focus a clicked button, and the menu would close before the click.
    return html("button", { onclick, onmousedown: (event) => event.preventDefault() }, map.name);
  };
  const menu = html(
    "div",
    { class: "dot-menu", style: `${across}; ${down}` },
    html("small", {}, `${dots.length} maps lie here`),
    ...dots.map(entry),
  );
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (!menu.contains(relatedTarget as Node)) close();
  });
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  return menu;
}

/** A click opens the nearest dot's map, or asks which is meant where dots cover each other. */
export function bindDotClicks(chart: Element, dots: Dot[], open: (map: ScoredMap) => void): void {
  chart.addEventListener("click", (event) => {
    const place = pointer(event, chart);
    const nearest = least(dots, ({ at }) => distance(at, place));
    if (!nearest || distance(nearest.at, place) > CLICK_SLACK) return;
    const crowd = dots.filter(({ at }) => distance(at, nearest.at) < COVERING);
    if (crowd.length === 1) {
      open(nearest.map);
      return;
    }
    const menu = dotMenu(chart, crowd, open);
    chart.nextElementSibling?.remove();
    chart.after(menu);
    menu.querySelector("button")?.focus({ preventScroll: true });
  });
}
