import { gapHistogram } from "../charts/gap";
import { type Finding, groupingOf, rowsOf } from "../data/findings";
import { byId, type Child, fill, html, linkButton } from "../dom";
import { counted } from "../format";
import { type App, openFindingOf, type Store } from "../state";
import { findingMarksNote } from "./captions";

const FIRST_FEW = 5;

export async function openFinding(store: Store, finding: Finding): Promise<void> {
  const rows = await rowsOf(finding);
  store.set({ selection: rows, chosen: { finding, rows }, pinned: null });
}

function evidenceOf({ evidence, size }: Finding): HTMLElement {
  const { counts_a: first = [], counts_b: second = [], links, valley } = evidence;
  return html(
    "div",
    { class: "evidence" },
    first.length > 0 && gapHistogram(first, second),
    html(
      "p",
      { class: "note" },
      first.length > 0 &&
        "Both sides, along the line between them in the data. A real gap is a valley. ",
      valley !== undefined &&
        `Here the middle has ${Math.round(100 * valley)}% of the lower peak's height. `,
      links !== undefined && `${counted(links, "link")} to near neighbours cross it. `,
      `${counted(size, "point")} selected.`,
    ),
  );
}

function legendOf(findings: Finding[]): Child {
  const advice = " Click a finding to see its points and its evidence.";
  return findings.length > 0 && html("p", { class: "note" }, findingMarksNote(findings), advice);
}

export function showFindings({ store }: App): void {
  const holder = byId("findings-list");
  let showsAll = false;
  const render = (): void => {
    const { shown, active, groups } = store.state;
    const found = shown[active].findings;
    holder.hidden = !found;
    if (!found) return;
    const { findings } = groupingOf(found, groups);
    const open = openFindingOf(store.state);
    const hadFocus = [...holder.querySelectorAll("li > button")].findIndex((button) =>
      button.matches(":focus"),
    );
    const item = (finding: Finding): HTMLElement => {
      const toggle = () =>
        finding === open ? store.set({ selection: [] }) : openFinding(store, finding);
      return html(
        "li",
        { class: finding.fault ? "misleads" : "", "data-kind": finding.kind },
        html("button", { "aria-expanded": finding === open, onclick: toggle }, finding.text),
        finding === open && evidenceOf(finding),
      );
    };
    const listed = findings.filter(
      (finding, place) => showsAll || place < FIRST_FEW || finding === open,
    );
    const showAll = (): void => {
      showsAll = true;
      render();
    };
    fill(
      holder,
      html("h2", {}, "Findings"),
      html("p", {}, found.overview),
      html("ul", {}, ...listed.map(item)),
      listed.length < findings.length && linkButton(`Show all ${findings.length}`, showAll),
      legendOf(findings),
    );
    holder.querySelectorAll<HTMLElement>("li > button")[hadFocus]?.focus({ preventScroll: true });
    holder.querySelector(".evidence")?.parentElement?.scrollIntoView({ block: "nearest" });
  };
  store.watch(["shown", "active", "groups", "selection"], render);
}
