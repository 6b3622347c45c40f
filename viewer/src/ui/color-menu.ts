import { group } from "d3-array";
import type { Paints } from "../color/paints";
import { byId, fill, html } from "../dom";
import type { App } from "../state";

/** More features than this are found by typing their names. */
const MAX_LISTED_FEATURES = 100;

export function bindColorMenu({ report, store }: App, paints: Paints): void {
  const menu = byId<HTMLSelectElement>("color-by");
  for (const [label, entries] of group(paints.choices, ([, choice]) => choice.heading)) {
    const list = menu.appendChild(html("optgroup", { label }));
    for (const [value, choice] of entries) list.append(html("option", { value }, choice.label));
  }
  const named = report.features.filter(({ isNamed, noun }) => isNamed && noun === "feature");
  const all = named.flatMap(({ features }) => [...features].sort((a, b) => a.column - b.column));
  const listed = all.length <= MAX_LISTED_FEATURES ? all : [];
  const found = html("option", { value: "found", hidden: true });
  const hint = html("option", { value: "search" }, "Type a feature's name…");
  const options = listed.map(({ name }, at) => html("option", { value: `column-${at}` }, name));
  if (report.features.length > 0) {
    const label = "Features";
    menu.append(html("optgroup", { label }, ...options, found, all !== listed && hint));
  }

  const showChosen = (): void => {
    const { colorBy } = store.state;
    const place = typeof colorBy === "string" ? -1 : listed.indexOf(colorBy.feature);
    found.hidden = typeof colorBy === "string" || place >= 0;
    fill(found, !found.hidden && paints.choice().label);
    menu.value = typeof colorBy === "string" ? colorBy : (options[place] ?? found).value;
  };
  menu.addEventListener("change", () => {
    const [option] = menu.selectedOptions;
    if (options.includes(option)) {
      paints.colorByFeature(listed[options.indexOf(option)]);
    } else if (option === hint) {
      showChosen();
      byId("search").focus();
    } else {
      paints.colorBy(menu.value);
    }
  });

  const [ramp, groups] = [byId("as-ramp"), byId("as-groups")];
  for (const button of [ramp, groups]) {
    button.addEventListener("click", () => {
      if (button.ariaPressed !== "true") paints.colorBy(store.state.colorBy, !store.state.flipped);
    });
  }
  store.watch(["colorBy", "flipped"], ({ flipped }) => {
    showChosen();
    const choice = paints.choice();
    byId("reading").hidden = !flipped && !choice.flipped?.();
    groups.ariaPressed = String(choice.groups !== undefined);
    ramp.ariaPressed = String(choice.groups === undefined);
  });
}
