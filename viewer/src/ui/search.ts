import { sum } from "d3-array";
import type { Paints } from "../color/paints";
import { byId, fill, html } from "../dom";
import { showShortTitles } from "../short-names";
import type { App } from "../state";
import { type Match, matchesFor } from "./matches";

/** So few features are seen in the Colour menu at a glance, and hardly looked for. */
const FEW_FEATURES = 10;

function noMatchText({ texts, features }: App["report"]): string {
  const named = sum(features, (table) => (table.noun === "feature" ? table.features.length : 0));
  const kinds = [
    "id",
    "label",
    named > FEW_FEATURES && "feature",
    texts.length > 0 && "text",
  ].filter(Boolean);
  return `No ${kinds.slice(0, -1).join(", ")} or ${kinds.at(-1)} matches.`;
}

export function bindSearch(app: App, paints: Paints): void {
  const field = byId<HTMLInputElement>("search");
  const list = byId("matches");
  const box = field.parentElement as HTMLElement;
  const { texts, features } = app.report;
  const nothing = noMatchText(app.report);
  if (texts.length + features.length > 0) {
    field.placeholder =
      texts.length > 0 ? "Find text, an id or a label" : "Find an id, label, feature";
  }
  const entry = ({ text, detail, choose }: Match): HTMLElement => {
    const onclick = (): void => {
      choose();
      field.focus();
      list.hidden = true;
    };
    // Safari does not focus a clicked button, and the list would close before the click.
    const onmousedown = (event: Event): void => event.preventDefault();
    return html(
      "button",
      { onclick, onmousedown },
      html("span", { title: text }),
      html("small", {}, detail),
    );
  };
  const update = (): void => {
    const query = field.value.trim().toLowerCase();
    const entries = query ? matchesFor(app, paints, query).map(entry) : [];
    list.hidden = query === "";
    fill(list, ...entries, entries.length === 0 && html("p", {}, nothing));
    showShortTitles(list.querySelectorAll("span"), 28);
  };
  field.addEventListener("input", update);
  box.addEventListener("focusout", (event) => {
    if (!box.contains(event.relatedTarget as Node)) list.hidden = true;
  });
  box.addEventListener("keydown", (event) => {
    const stops = [field, ...list.querySelectorAll("button")];
    const at = stops.indexOf(event.target as HTMLInputElement);
    if (event.key === "Enter" && at === 0) stops[1]?.click();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    list.hidden = field.value === "";
    stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
  });
}
