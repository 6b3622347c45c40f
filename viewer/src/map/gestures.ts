import { least, range } from "d3-array";
import { polygonContains } from "d3-polygon";
import { pointer, select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import { rowsWhere } from "../data/labels";
import { html } from "../dom";
import { type App, EMPTY_CATCH, type Store } from "../state";
import { axesFor } from "./layout";
import type { MapView } from "./view";

const PICK_SLACK = 6;
const REST_MS = 160;
const KEY_PAN = 60;
const ZOOM_STEP = 1.6;
const MIN_LASSO_STEP = 4;

function bindHover({ store }: App, view: MapView): void {
  const { element, panel } = view;
  const rowAt = (event: Event): number | null =>
    view.raster?.pick(...pointer(event, element), PICK_SLACK) ?? null;
  let timer = 0;
  const hoverOn = (row: number | null): void => {
    clearTimeout(timer);
    if (row === null) {
      store.set({ hover: null, rested: false });
      return;
    }
    if (row !== store.state.hover?.row) store.set({ hover: { row, panel } });
    timer = window.setTimeout(() => store.set({ rested: store.state.hover !== null }), REST_MS);
  };
  element.addEventListener("pointermove", (event) => {
    hoverOn(event.buttons || store.state.lasso || event.shiftKey ? null : rowAt(event));
  });
  element.addEventListener("pointerleave", () => hoverOn(null));
  element.addEventListener("click", (event) => {
    if (store.state.lasso || event.shiftKey) return;
    const row = rowAt(event);
    store.set({ pinned: row === store.state.pinned ? null : row, active: panel });
  });
}

function selectCaught(store: Store, rows: number[]): void {
  store.set({ selection: rows.length > 0 ? rows : EMPTY_CATCH });
}

function bindLasso({ store, report }: App, view: MapView): void {
  const { element } = view;
  element.addEventListener("pointerdown", (event) => {
    if (!store.state.lasso && !event.shiftKey) return;
    element.setPointerCapture(event.pointerId);
    view.lassoPath = [pointer(event, element)];
  });
  element.addEventListener("pointermove", (event) => {
    const last = view.lassoPath.at(-1);
    const [x, y] = pointer(event, element);
    if (!last || Math.hypot(x - last[0], y - last[1]) < MIN_LASSO_STEP) return;
    view.lassoPath.push([x, y]);
    view.drawPointer();
  });
  element.addEventListener("lostpointercapture", () => {
    const { lassoPath, viewport } = view;
    if (lassoPath.length === 0) return;
    view.lassoPath = [];
    const selection = rowsWhere(report.size, (row) =>
      polygonContains(lassoPath, [viewport.x(row), viewport.y(row)]),
    );
    // A click, which encloses nothing, lets go.
    if (lassoPath.length < 3) store.set({ selection: [] });
    else selectCaught(store, selection);
  });
}

/** A zoom suits only the picture that it was made in, or the next on a sweep's curve. */
function fitNewPictures({ store, report }: App, view: MapView, fit: () => void): void {
  let last = { map: view.map, axes: store.state.axes };
  store.watch(["shown", "axes"], ({ axes }) => {
    const { map } = view;
    const isTurned = `${axesFor(map, axes)}` !== `${axesFor(last.map, last.axes)}`;
    const isOther = map !== last.map;
    last = { map, axes };
    if (!isTurned && !isOther) return;
    const viewport = view.comingViewport;
    const slides = !isTurned && map.tradeoff !== null;
    if (!slides || !range(report.size).some((row) => viewport.shows(row))) fit();
  });
}

/** Pan, zoom, hover, click and lasso, by pointer and by keyboard. Returns the zoom buttons. */
export function bindGestures(app: App, view: MapView): HTMLElement {
  const { store, report } = app;
  const { element } = view;
  const target = select<HTMLElement, unknown>(element);
  const zooming = zoom<HTMLElement, unknown>()
    .scaleExtent([0.5, 1e6])
    .clickDistance(4)
    .filter((event: MouseEvent) =>
      // The wheel scrolls the page until the map has been clicked. A pinch arrives with Ctrl.
      event.type === "wheel"
        ? event.ctrlKey || event.metaKey || document.activeElement === element
        : !event.button && !event.shiftKey && !store.state.lasso,
    )
    .on("start", (event: D3ZoomEvent<HTMLElement, unknown>) => {
      if (event.sourceEvent) element.focus({ preventScroll: true });
    })
    .on("zoom", (event: D3ZoomEvent<HTMLElement, unknown>) => {
      for (const each of [view, ...view.linked]) {
        each.zoom = event.transform;
        each.move();
      }
      // A behaviour without listeners, so that the others' next gestures start from here.
      for (const other of view.linked)
        zoom<HTMLElement, unknown>().transform(select(other.element), event.transform);
    });
  target.call(zooming).on("dblclick.zoom", null);

  const pan = (x: number, y: number): void =>
    zooming.translateBy(target, x / view.zoom.k, y / view.zoom.k);
  const offCenter = (row: number, { viewport } = view): [number, number] => [
    viewport.width / 2 - viewport.x(row),
    viewport.height / 2 - viewport.y(row),
  ];
  const keys: Record<string, () => void> = {
    ArrowLeft: () => pan(KEY_PAN, 0),
    ArrowRight: () => pan(-KEY_PAN, 0),
    ArrowUp: () => pan(0, KEY_PAN),
    ArrowDown: () => pan(0, -KEY_PAN),
    "+": () => zooming.scaleBy(target, ZOOM_STEP),
    "=": () => zooming.scaleBy(target, ZOOM_STEP),
    "-": () => zooming.scaleBy(target, 1 / ZOOM_STEP),
    "0": () => zooming.transform(target, zoomIdentity),
    Enter: () => {
      const { viewport: at } = view;
      const pinned = least(range(report.size), (row) =>
        Math.hypot(at.x(row) - at.width / 2, at.y(row) - at.height / 2),
      );
      store.set({ pinned, active: view.panel });
    },
    a: () => {
      const { viewport } = view;
      selectCaught(
        store,
        rowsWhere(report.size, (row) => viewport.shows(row)),
      );
    },
  };
  element.addEventListener("keydown", (event) => {
    if (!(event.key in keys) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });

  bindHover(app, view);
  bindLasso(app, view);
  fitNewPictures(app, view, keys["0"]);
  store.watch(["lasso"], ({ lasso }) => element.classList.toggle("lassoing", lasso));
  store.watch(["pinned"], ({ pinned }) => {
    if (pinned === null || view.viewport.shows(pinned, view.raster?.radius)) return;
    pan(...offCenter(pinned));
  });

  const button = (key: string, text: string, label: string): HTMLElement =>
    html("button", { "aria-label": label, title: `${label} (${key})`, onclick: keys[key] }, text);
  return html(
    "div",
    { class: "zoom" },
    html("small", {}, "Drag to pan, Ctrl + scroll to zoom"),
    button("+", "+", "Zoom in"),
    button("-", "−", "Zoom out"),
    button("0", "Fit", "Fit the whole map"),
  );
}
