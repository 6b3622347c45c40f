import type { Paints } from "../color/paints";
import { byId } from "../dom";
import { scoreText } from "../format";
import { axesFor } from "../map/layout";
import type { MapView } from "../map/view";
import { inkedBox } from "../picture/crop";
import { captionOf, figureOf, type Panel, RATIO } from "../picture/figure";
import { shortNames } from "../short-names";
import type { App, State } from "../state";
import {
  axesNote,
  axisNamesOf,
  findingMarksNote,
  headlineScores,
  mapNotes,
  marksNote,
  namesNote,
} from "./captions";
import { save } from "./save";

const GROUND_MARGIN = 12;
const NO_BREAK = "\u00a0";

function panelsOf(views: MapView[], state: State): Panel[] {
  const pictures = views.map((view) => view.picture(RATIO));
  const names = shortNames(
    views.map(({ map }) => map.name),
    80,
  );
  return views.map(({ map, linked, panel }) => {
    const scores = headlineScores(map).map((score) =>
      `${score.title} ${scoreText(score)}`.replaceAll(" ", NO_BREAK),
    );
    const lines = [scores.join(", "), axesNote(map, state.axes), ...mapNotes(map, state)];
    const alike = [panel, ...linked.map((view) => view.panel)].map((at) => pictures[at]);
    const axes = axisNamesOf(map);
    // A bare x and y would tell nothing.
    const isNamed = axes.length > 2 || (axes.length === 2 && `${axes}` !== `${map.axes}`);
    return {
      caption: captionOf(names[panel], lines),
      picture: pictures[panel],
      box: inkedBox(alike, RATIO * GROUND_MARGIN),
      axes: isNamed ? axesFor(map, state.axes).map((axis) => axes[axis]) : [],
    };
  });
}

/** What is drawn over the colours, which the page explains in other places. */
function overlayNotes(app: App, paints: Paints, views: MapView[]): string[] {
  return [
    namesNote(paints, app.store.state),
    paints.proximity()
      ? "Green lines lead to the point's torn neighbours, and small black dots are those kept."
      : findingMarksNote(views.flatMap((view) => view.findings)),
    paints.selected() ? "The points outside the selection are faded." : "",
    marksNote(app, paints),
  ];
}

export function bindPngExport(app: App, paints: Paints, views: MapView[]): void {
  const { report, store } = app;
  byId("save-png").addEventListener("click", () => {
    const notes = overlayNotes(app, paints, views);
    figureOf(panelsOf(views, store.state), paints.legend(), notes).toBlob((blob) => {
      if (blob) save(blob, report.title, "maps.png");
    });
  });
}
