import { fill, html } from "../dom";
import { showShortTitles } from "../short-names";
import type { Store } from "../state";

const TAB_LETTERS = 14;

/** Buttons that choose which of several maps the lists and tables describe. */
export function bindMapTabs(store: Store, holder: HTMLElement): void {
  const tabs = store.state.shown.map((_, active) =>
    html("button", { onclick: () => store.set({ active }) }),
  );
  holder.hidden = tabs.length < 2;
  fill(holder, ...tabs);
  store.watch(["shown", "active"], ({ shown, active }) => {
    for (const [panel, tab] of tabs.entries()) {
      tab.title = shown[panel].name;
      tab.ariaPressed = String(panel === active);
    }
    showShortTitles(tabs, TAB_LETTERS);
  });
}
