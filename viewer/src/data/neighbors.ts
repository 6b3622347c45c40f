import type { NeighborList, ScoredMap } from "./report";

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

export function neighborhoodOf(map: ScoredMap, point: number, k: number): Neighborhood {
  const inData = listed(map.trueNeighbors, point, k).map(([row, dataRank, mapRank]) => ({
    row,
    dataRank,
    mapRank,
  }));
  return {
    kept: inData.filter(({ mapRank }) => mapRank <= k),
    torn: inData.filter(({ mapRank }) => mapRank > k),
    false: listed(map.mapNeighbors, point, k)
      .map(([row, mapRank, dataRank]) => ({ row, dataRank, mapRank }))
      .filter(({ dataRank }) => dataRank > k),
  };
}
