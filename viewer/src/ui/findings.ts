import { gapHistogram } from "../charts/gap";
import { type Finding, groupingOf, rowsOf } from "../data/findings";
import { byId, type Child, fill, html, linkButton } from "../dom";
import { counted, quantity } from "../format";
import { type App, openFindingOf, type Store } from "../state";

const FIRST_FEW = 5;

export async function openFinding(store: Store, finding: Finding): Promise<void> {
  const rows = await rowsOf(finding);
  store.set({ selection: rows, chosen: { finding, rows }, pinned: null });
}

function evidenceOf({ evidence, size }: Finding): HTMLElement {
  const { counts_a: first, counts_b: second } = evidence;
  const hasHistogram = first && second && first.length > 0;
  const figures = Object.entries(evidence).flatMap(([name, value]) =>
    typeof value === "number" ? [`${name.replaceAll("_", " ")} ${quantity(value)}`] : [],
  );
  return html(
    "div",
    { class: "evidence" },
    hasHistogram && gapHistogram(first, second),
    hasHistogram &&
      html(
        "p",
        { class: "note" },
        "The points of both sides, along the line between them in the data. A real gap is a valley.",
      ),
    html("p", { class: "note" }, `${counted(size, "point")} selected: ${figures.join(", ")}.`),
  );
}

function legendOf(findings: Finding[]): Child {
  const lines =
    findings.some(({ joins }) => joins.length > 0) && "Orange lines join what belongs together. ";
  const rings = findings.some(({ marked }) => marked.length > 0) && "Rings mark a hidden cluster. ";
  return (
    findings.length > 0 &&
    html(
      "p",
      { class: "note" },
      lines,
      rings,
      "Click a finding to see its points and its evidence.",
    )
  );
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
