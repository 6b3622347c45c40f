import { showCharts } from "./charts/charts";
import { sweepCard } from "./charts/sweep";
import { paintsOf } from "./color/paints";
import { loadReport } from "./data/report";
import { byId, fill } from "./dom";
import { linkMendedViews, MapView } from "./map/view";
import { showSelectionSection } from "./selection/section";
import { showSelection } from "./selection/summary";
import { Store } from "./state";
import { bindCsvExport } from "./ui/export-csv";
import { bindPngExport } from "./ui/export-png";
import { showFindings } from "./ui/findings";
import { showGroups } from "./ui/groups";
import { showHeading } from "./ui/heading";
import { showLegend } from "./ui/legend";
import { bindNotebook } from "./ui/notebook";
import { panelCard } from "./ui/panel";
import { showPoint } from "./ui/point";
import { rankingCard, showRanking } from "./ui/ranking";
import { showScores } from "./ui/scores";
import { bindSearch } from "./ui/search";
import { bindToolbar } from "./ui/toolbar";
import { bindTooltip } from "./ui/tooltip";
import { showWorst } from "./ui/worst";

async function start(): Promise<void> {
  const report = await loadReport();
  const app = { report, store: new Store(report) };
  const paints = paintsOf(app);
  const views = app.store.state.shown.map((_, panel) => new MapView(app, paints, panel));
  linkMendedViews(views, report.maps);
  const cards = views.map((view) => panelCard(app, view));
  if (report.sweep) cards.splice(1, 0, sweepCard(app, report.sweep));
  if (report.ranking) {
    cards.push(rankingCard(app));
    showRanking(app, report.ranking);
  }
  fill(byId("panels"), ...cards);

  bindToolbar(app, paints);
  showLegend(app, paints);
  bindPngExport(app, paints, views);
  for (const part of [bindSearch, bindTooltip, showSelectionSection]) part(app, paints);
  const parts = [
    showHeading,
    showPoint,
    showFindings,
    showWorst,
    showSelection,
    showGroups,
    showCharts,
    showScores,
    bindCsvExport,
    bindNotebook,
  ];
  for (const part of parts) part(app);

  // For a script that drives the page: where a panel draws a row, in CSS pixels from its corner.
  const locate = (panel: number, row: number): number[] => {
    const { viewport } = views[panel];
    return [viewport.x(row), viewport.y(row)];
  };
  Object.assign(window, { truemap: { locate } });

  document.body.dataset.state = "ready";
  for (const view of views) view.redraw();
}

start().catch((error: unknown) => {
  document.body.dataset.state = "failed";
  fill(byId("status"), `This report could not be opened. The file may be damaged. (${error})`);
  throw error;
});
