import type { Feature } from "./data/features";
import type { Finding } from "./data/findings";
import type { LabelColumn } from "./data/labels";
import type { Report, ScoredMap } from "./data/report";

export interface State {
  /** The map in each panel. A sweep or a ranking changes the first. */
  shown: ScoredMap[];
  /** The panel that the lists and tables describe. */
  active: number;
  /** A key of `colorChoices`, or a feature with each row's value. */
  colorBy: string | { feature: Feature; values: Float64Array };
  /** Whether whole numbers are groups where they would be a ramp, or the reverse. */
  flipped: boolean;
  /** What the default range of the colour scale is multiplied by. */
  range: number;
  cells: boolean;
  marks: boolean;
  /** Whether a mended map shows its far moves. */
  moves: boolean;
  names: boolean;
  /** Whether findings are drawn on the maps. */
  findings: boolean;
  axes: [number, number];
  /** The column whose groups are named on the maps and read in the table. */
  groups: LabelColumn | null;
  lasso: boolean;
  /** The point under the pointer. */
  hover: { row: number; panel: number } | null;
  /** Whether the pointer has rested on the map, so that passing over it changes no colour. */
  rested: boolean;
  pinned: number | null;
  selection: number[];
  /** An earlier selection, to set this one against in place of all other points. */
  against: number[] | null;
  /** The finding whose rows were last selected. */
  chosen: { finding: Finding; rows: number[] } | null;
}

export class Store {
  private readonly watchers: { keys: (keyof State)[]; react: (state: State) => void }[] = [];
  state: State;

  constructor({ maps, sweep, ranking, labels }: Report) {
    const others = ranking ? [maps[0]] : maps.filter((map) => map.tradeoff === null);
    const grouping = maps[0].findings?.groupings[0];
    this.state = {
      shown: sweep ? [maps[sweep.suggested], ...others] : others,
      active: 0,
      colorBy: "faults",
      flipped: false,
      range: 1,
      cells: true,
      marks: true,
      moves: true,
      names: true,
      findings: true,
      axes: [0, 1],
      groups:
        labels.find((column) => (grouping ? column.name === grouping.column : !column.numbers)) ??
        null,
      lasso: false,
      hover: null,
      rested: false,
      pinned: null,
      selection: [],
      against: null,
      chosen: null,
    };
  }

  /** Calls `react` now, and whenever one of `keys` changes. */
  watch(keys: (keyof State)[], react: (state: State) => void): void {
    this.watchers.push({ keys, react });
    react(this.state);
  }

  /** Puts a map that no panel has into the first. */
  show(map: ScoredMap): void {
    const { shown } = this.state;
    if (!shown.includes(map)) this.set({ shown: [map, ...shown.slice(1)], active: 0 });
  }

  set(changes: Partial<State>): void {
    const before = this.state;
    const after = { ...before, ...changes };
    // Letting go ends a comparison, which nothing on the page would show any more.
    if (after.selection.length === 0 && after.selection !== EMPTY_CATCH) after.against = null;
    this.state = after;
    for (const { keys, react } of this.watchers) {
      if (keys.some((key) => before[key] !== after[key])) react(this.state);
    }
  }
}

/** The selection after a lasso around nothing. Unlike no selection, it does not stand for all. */
export const EMPTY_CATCH: number[] = [];

export const FOCUS_KEYS = ["pinned", "hover", "rested"] as const;

/** The point whose surroundings in the data are shown. */
export function focusOf({ pinned, hover, rested }: State): number | null {
  return pinned ?? (rested && hover ? hover.row : null);
}

/** A finding stays open for as long as its rows are the selection. */
export function openFindingOf({ chosen, selection }: State): Finding | null {
  return chosen?.rows === selection ? chosen.finding : null;
}

/** What every part of the page works from. */
export interface App {
  report: Report;
  store: Store;
}
