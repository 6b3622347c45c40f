import { zoomIdentity } from "d3-zoom";
import type { Coloring, Scheme } from "../color/coloring";
import type { Paints } from "../color/paints";
import type { Finding } from "../data/findings";
import { rowsWhere } from "../data/labels";
import { neighborhoodOf } from "../data/neighbors";
import type { ScoredMap } from "../data/report";
import { contextOf, html } from "../dom";
import { memoize } from "../memoize";
import { type App, FOCUS_KEYS, focusOf } from "../state";
import { drawFindings, drawnFindings } from "./findings";
import { islandTags } from "./island-tags";
import { between, fittedScale, kinOf, type Layout, layoutOf, Viewport } from "./layout";
import type { Pen } from "./marks";
import { drawFarMoves, drawHeldMove } from "./moves";
import { drawNames, groupNames, type Name } from "./names";
import * as overlay from "./overlay";
import { Raster } from "./raster";

const GLIDE_MS = 260;
/** How long after the last movement the map is drawn at full quality. */
const SETTLE_MS = 140;
const MAX_PIXELS = 4e6;
/** Larger maps have cells too small to gain from smooth edges. */
const MAX_SMOOTHED_POINTS = 20_000;
/** With no more points than this in view, each is named by its id. */
const MAX_NAMED_POINTS = 60;

/** One panel's picture: cells on one canvas, marks on a second and the pointer's traces on a third. */
export class MapView {
  readonly element: HTMLElement;
  zoom = zoomIdentity;
  /** The panels that pan and zoom with this one. */
  linked: MapView[] = [];
  lassoPath: [number, number][] = [];
  raster: Raster | null = null;

  private readonly layers = ["cells", "marks", "pointer"].map((name) =>
    html("canvas", { class: name }),
  );
  private readonly layoutFor = memoize(layoutOf);
  private readonly namesFor = memoize(groupNames);
  private readonly islandNamesFor = memoize(groupNames);
  private readonly coloringFor = memoize((scheme: Scheme, map: ScoredMap) => scheme.color(map));
  private layout: Layout;
  private glide: { from: Layout; start: number } | null = null;
  private frameRequest = 0;
  private settleTimer = 0;

  constructor(
    private readonly app: App,
    private readonly paints: Paints,
    readonly panel: number,
  ) {
    const { store } = app;
    this.element = html("div", { class: "map", tabindex: 0, role: "application" }, ...this.layers);
    this.layout = this.target;
    let target = this.target;
    store.watch(["shown", "axes"], () => {
      this.element.ariaLabel = `Map: ${this.map.name}`;
      if (this.target === target) return;
      target = this.target;
      const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
      this.glide = { from: this.layout, start: still ? -Infinity : performance.now() };
      this.move();
    });
    store.watch(["colorBy", "flipped", "range", "cells"], () => this.redraw());
    store.watch(["selection", "marks", "moves", "names", "groups", "findings"], () =>
      this.repaint(),
    );
    let focus: number | null = null;
    store.watch([...FOCUS_KEYS], (state) => {
      const changed = focus !== focusOf(state);
      focus = focusOf(state);
      if (changed) this.repaint();
      else this.drawPointer();
    });
    new ResizeObserver(() => {
      const view = this.raster?.view;
      const { clientWidth, clientHeight } = this.element;
      if (view?.width !== clientWidth || view.height !== clientHeight) this.redraw();
    }).observe(this.element);
  }

  get map(): ScoredMap {
    return this.app.store.state.shown[this.panel];
  }

  private get target(): Layout {
    return this.layoutFor(this.map, this.app.store.state.axes, this.app.report.maps);
  }

  private get coloring(): Coloring {
    return this.coloringFor(this.paints.scheme(), this.map);
  }

  get viewport(): Viewport {
    return this.viewportOf(this.layout);
  }

  /** As it will be once a glide has ended. */
  get comingViewport(): Viewport {
    return this.viewportOf(this.target);
  }

  private viewportOf(layout: Layout): Viewport {
    const { clientWidth: width, clientHeight: height } = this.element;
    const [x, y] = this.zoom.apply([width / 2, height / 2]);
    const scale = this.zoom.k * fittedScale(layout, width, height);
    return new Viewport(layout, { x, y, scale }, width, height);
  }

  /** Follows a pan, a zoom or a glide: roughly at each frame, and finely once it has ended. */
  move(): void {
    this.element.ariaBusy = "true";
    clearTimeout(this.settleTimer);
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      if (this.glide) {
        const time = (performance.now() - this.glide.start) / GLIDE_MS;
        if (time >= 1) this.glide = null;
        this.layout = this.glide
          ? between(this.glide.from, this.target, time * (2 - time))
          : this.target;
      }
      this.redraw(1);
      if (this.glide) this.move();
      else this.settleTimer = window.setTimeout(() => this.settle(), SETTLE_MS);
    });
  }

  private settle(): void {
    if (this.fineRatio > 1) this.redraw();
    this.element.ariaBusy = "false";
  }

  private get fineRatio(): number {
    const smooth = this.app.report.size <= MAX_SMOOTHED_POINTS;
    const wanted = smooth ? Math.max(2, devicePixelRatio) : devicePixelRatio;
    const area = this.element.clientWidth * this.element.clientHeight;
    return Math.max(1, Math.min(wanted, Math.sqrt(MAX_PIXELS / area)));
  }

  private rasterAt(ratio: number): Raster {
    return new Raster(this.viewport, ratio, this.coloring.priority, this.app.store.state.cells);
  }

  redraw(ratio = this.fineRatio): void {
    if (this.element.clientWidth === 0) return;
    this.raster = this.rasterAt(ratio);
    this.repaint();
  }

  private repaint(): void {
    if (!this.raster) return;
    this.paintCells(this.layers[0], this.raster);
    this.drawMarks(this.clearedPen(this.layers[1], this.raster.view), this.raster);
    this.drawPointer();
  }

  private paintCells(canvas: HTMLCanvasElement, raster: Raster): void {
    const { colors } = this.paints.proximity()?.coloring ?? this.coloring;
    raster.paint(colors, this.paints.selected());
    resize(canvas, raster.image.width, raster.image.height);
    contextOf(canvas).putImageData(raster.image, 0, 0);
  }

  private clearedPen(canvas: HTMLCanvasElement, { width, height }: Viewport): Pen {
    resize(canvas, Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
    const pen = contextOf(canvas);
    pen.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
    pen.clearRect(0, 0, width, height);
    return pen;
  }

  private drawMarks(pen: Pen, raster: Raster): void {
    const { report, store } = this.app;
    const { view } = raster;
    const proximity = this.paints.proximity();
    overlay.drawCenters(pen, raster);
    if (proximity) overlay.drawNearest(pen, raster, proximity);
    else if (store.state.marks) {
      overlay.drawFaultMarks(pen, raster, this.coloring, this.paints.selected());
      overlay.drawOutsideNeighbors(pen, view, overlay.dottedNeighbors(this.app));
    }

    const focus = focusOf(store.state);
    const moves = store.state.moves && this.map.moves;
    if (!proximity) drawFindings(pen, view, this.findings);
    if (moves && focus === null) drawFarMoves(pen, view, moves, this.paints.selected());
    if (store.state.names) {
      const joins = this.findings.flatMap((finding) => finding.joins);
      drawNames(pen, raster, this.namesIn(raster), joins);
    }

    if (focus === null) return;
    overlay.drawNeighborhood(pen, view, focus, neighborhoodOf(this.map, focus, report));
    if (moves) drawHeldMove(pen, view, focus);
  }

  private namesIn({ view, radius }: Raster): Name[] {
    const { report, store } = this.app;
    const wanted = radius > 10 && (report.hasIds || !store.state.groups);
    const rows = wanted && rowsWhere(report.size, (row) => view.shows(row));
    return rows && rows.length <= MAX_NAMED_POINTS
      ? rows.map((row) => ({ row, text: report.idOf(row) }))
      : [...this.namesFor(this.target, this.paints.named()), ...this.islandNames];
  }

  get findings(): Finding[] {
    return drawnFindings(this.map, this.app.store.state);
  }

  private get islandNames(): Name[] {
    const tags = islandTags(this.map, this.app.store.state);
    if (!this.map.findings || tags.size === 0) return [];
    return this.islandNamesFor(this.target, this.map.findings.islands).flatMap(({ row, text }) => {
      const tag = tags.get(text);
      return tag ? { row, text: tag } : [];
    });
  }

  drawPointer(): void {
    if (!this.raster) return;
    const { hover } = this.app.store.state;
    const pen = this.clearedPen(this.layers[2], this.raster.view);
    if (hover) overlay.drawHover(pen, this.raster.view, hover.row);
    if (this.lassoPath.length > 0) overlay.drawLasso(pen, this.lassoPath);
  }

  /** What is in view, at `ratio` pixels to a CSS pixel. */
  picture(ratio: number): HTMLCanvasElement {
    const canvas = html("canvas");
    const raster = this.rasterAt(ratio);
    this.paintCells(canvas, raster);
    const pen = contextOf(canvas);
    pen.scale(ratio, ratio);
    this.drawMarks(pen, raster);
    return canvas;
  }
}

/** Before and after mending are compared place by place. */
export function linkMendedViews(views: MapView[], maps: ScoredMap[]): void {
  for (const view of views) {
    const kin = kinOf(view.map, maps);
    view.linked = views.filter((other) => other !== view && kin.includes(other.map));
  }
}

function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}
