import { FINDING_INK } from "../color/palette";
import { type Finding, groupingOf } from "../data/findings";
import type { ScoredMap } from "../data/report";
import { openFindingOf, type State } from "../state";
import type { Viewport } from "./layout";
import { disc, type Pen, stroke } from "./marks";

/** Lines between the parts that belong together, and rings on some points of a hidden cluster. */
export function drawFindings(pen: Pen, view: Viewport, findings: Finding[]): void {
  const joins = findings.flatMap((finding) => finding.joins);
  pen.beginPath();
  for (const [from, to] of joins) {
    pen.moveTo(view.x(from), view.y(from));
    pen.lineTo(view.x(to), view.y(to));
  }
  stroke(pen, "#ffffffd0", 4.4);
  stroke(pen, FINDING_INK, 2.4);
  for (const row of joins.flat()) disc(pen, view.x(row), view.y(row), 3.2, FINDING_INK);

  pen.beginPath();
  for (const row of findings.flatMap((finding) => finding.marked)) {
    pen.moveTo(view.x(row) + 4.5, view.y(row));
    pen.arc(view.x(row), view.y(row), 4.5, 0, 2 * Math.PI);
  }
  stroke(pen, "#ffffffb0", 2.8);
  stroke(pen, FINDING_INK, 1.4);
}

/** The one that is open, or else all faults. */
export function drawnFindings(map: ScoredMap, state: State): Finding[] {
  if (!map.findings || !state.findings) return [];
  const { findings } = groupingOf(map.findings, state.groups);
  const open = openFindingOf(state);
  return findings.filter((finding) => (open ? finding === open : finding.fault));
}
