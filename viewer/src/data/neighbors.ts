import { memoize } from "../memoize";
import { rowsWhere } from "./labels";
import type { NeighborList, Report, ScoredMap } from "./report";

export interface Neighbor {
  row: number;
  dataRank: number;
  mapRank: number;
}

/** A point's k nearest in the data and in the map, by what the map makes of them. */
export interface Neighborhood {
  kept: Neighbor[];
  torn: Neighbor[];
  false: Neighbor[];
}

function listed(list: NeighborList, row: number, k: number): [number, number, number][] {
  const entries: [number, number, number][] = [];
  for (let place = 0; place < k; place++) {
    const at = row * k + place;
    // A point with too few known distances fills its list with itself.
    if (list.rows[at] !== row) entries.push([list.rows[at], place + 1, list.ranks[at]]);
  }
  return entries;
}

export function neighborhoodOf(
  { trueNeighbors, mapNeighbors }: ScoredMap,
  point: number,
  { k, listed: length }: Report,
): Neighborhood {
  const inData = listed(trueNeighbors, point, length).map(([row, dataRank, mapRank]) => ({
    row,
    dataRank,
    mapRank,
  }));
  return {
    kept: inData.filter(({ mapRank }) => mapRank <= k),
    torn: inData.filter(({ mapRank }) => mapRank > k),
    false: (mapNeighbors ? listed(mapNeighbors, point, length) : [])
      .map(([row, mapRank, dataRank]) => ({ row, dataRank, mapRank }))
      .filter(({ dataRank }) => dataRank > k),
  };
}

/** The true neighbours of `selection` that are not in it, the most often named first. */
export const neighborsOutside = memoize(
  ({ maps, size, listed: length }: Report, selection: number[]) => {
    const { rows: neighbors } = maps[0].trueNeighbors;
    const linksTo = new Uint32Array(size);
    let links = 0;
    for (const row of selection) {
      for (let at = row * length; at < (row + 1) * length && neighbors[at] !== row; at++) {
        linksTo[neighbors[at]]++;
        links++;
      }
    }
    for (const row of selection) linksTo[row] = 0;
    const rows = rowsWhere(size, (row) => linksTo[row] > 0).sort((a, b) => linksTo[b] - linksTo[a]);
    return { links, linksTo, rows };
  },
);
