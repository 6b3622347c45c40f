import type { App } from "../state";

function rising(selection: number[]): Uint32Array {
  return Uint32Array.from(selection).sort();
}

/** Shares the selection with the notebook widget whose frame this page is in, if there is one. */
export function bindNotebook({ report, store }: App): void {
  if (window.parent === window) return;
  // Null until a widget has answered, so that any other parent learns nothing.
  let shared: number[] | null = null;

  window.addEventListener("message", ({ source, data }) => {
    if (source !== window.parent || data?.truemap !== "select") return;
    const rows = Array.from<number>(data.rows).filter((row) => row < report.size);
    const own = rising(store.state.selection);
    // The widget echoes what the page selects, which must not close an open finding.
    const isEcho = rows.length === own.length && rows.every((row, place) => row === own[place]);
    shared = isEcho ? store.state.selection : rows;
    if (!isEcho) store.set({ selection: rows, pinned: null });
  });
  store.watch(["selection"], ({ selection }) => {
    if (shared === null || selection === shared) return;
    shared = selection;
    window.parent.postMessage({ truemap: "selected", rows: rising(selection) }, "*");
  });
  window.parent.postMessage({ truemap: "ready" }, "*");
}
