import type { Numbers } from "./blocks";
import type { Metric } from "./manifest";
import { type Rows, rowStart } from "./rows";

/** From one row to every row, in the data's units, as SciPy defines them. NaN for a missing pair. */
export type Distances = (row: number) => Float64Array;

/** Between `a` and `b[at...]`, over `count` columns. In `zeros` more columns both rows are zero. */
type Kernel = (a: Float64Array, b: Numbers, at: number, count: number, zeros: number) => number;

/** Below this, squares have lost digits to underflow. */
const TINY = 1e-290;

const euclidean: Kernel = (a, b, at, count) => {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += (a[i] - b[at + i]) * (a[i] - b[at + i]);
  if (sum > TINY && sum < Infinity) return Math.sqrt(sum);
  let length = 0;
  for (let i = 0; i < count; i++)
    if (a[i] !== b[at + i]) length = Math.hypot(length, a[i] - b[at + i]);
  return length;
};

const manhattan: Kernel = (a, b, at, count) => {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += Math.abs(a[i] - b[at + i]);
  return sum;
};

/** One minus the cosine, after centring each row on its mean if `centered`. */
function angular(centered: boolean): Kernel {
  return (a, b, at, count, zeros) => {
    let meanA = 0;
    let meanB = 0;
    let sizeA = 0;
    let sizeB = 0;
    for (let i = 0; i < count; i++) {
      meanA += a[i];
      meanB += b[at + i];
      sizeA += Math.abs(a[i]);
      sizeB += Math.abs(b[at + i]);
    }
    meanA = centered ? meanA / (count + zeros) : 0;
    meanB = centered ? meanB / (count + zeros) : 0;
    // Each row is brought near unit size, so that no square overflows.
    const unitA = 1 / sizeA;
    const unitB = 1 / sizeB;
    let ab = zeros * (meanA * unitA) * (meanB * unitB);
    let aa = zeros * (meanA * unitA) ** 2;
    let bb = zeros * (meanB * unitB) ** 2;
    for (let i = 0; i < count; i++) {
      const x = (a[i] - meanA) * unitA;
      const y = (b[at + i] - meanB) * unitB;
      ab += x * y;
      aa += x * x;
      bb += y * y;
    }
    return Math.max(0, 1 - ab / Math.sqrt(aa * bb));
  };
}

const jaccard: Kernel = (a, b, at, count) => {
  let either = 0;
  let both = 0;
  for (let i = 0; i < count; i++) {
    if (a[i] !== 0 || b[at + i] !== 0) either++;
    if (a[i] !== 0 && b[at + i] !== 0) both++;
  }
  return either === 0 ? 0 : (either - both) / either;
};

const hamming: Kernel = (a, b, at, count, zeros) => {
  let different = 0;
  for (let i = 0; i < count; i++) if (a[i] !== b[at + i]) different++;
  return different / (count + zeros);
};

const brayCurtis: Kernel = (a, b, at, count) => {
  let total = 0;
  for (let i = 0; i < count; i++) total += Math.abs(a[i] + b[at + i]);
  return total === 0 ? 0 : manhattan(a, b, at, count, 0) / total;
};

const KERNELS = {
  euclidean,
  manhattan,
  cosine: angular(false),
  correlation: angular(true),
  jaccard,
  hamming,
  "bray-curtis": brayCurtis,
};

function fromTriangle({ size, values }: Rows): Distances {
  const below = (high: number, low: number): number => values[(high * (high - 1)) / 2 + low];
  return (row) =>
    new Float64Array(size).map((_, other) =>
      other === row ? 0 : below(Math.max(row, other), Math.min(row, other)),
    );
}

function fromDense({ size, columns, values }: Rows, kernel: Kernel): Distances {
  return (row) => {
    const own = Float64Array.from(values.subarray(row * columns, (row + 1) * columns));
    const distances = new Float64Array(size);
    for (let other = 0; other < size; other++) {
      if (other !== row) distances[other] = kernel(own, values, other * columns, columns, 0);
    }
    return distances;
  };
}

/** Each pair is laid out densely over the columns that either row uses, this row's first. */
function fromSparse(rows: Rows, columnOf: Numbers, kernel: Kernel): Distances {
  const { size, columns, values } = rows;
  let longest = 0;
  for (let row = 0; row < size; row++) {
    longest = Math.max(longest, rowStart(rows, row + 1) - rowStart(rows, row));
  }
  // Hashed features have millions of columns, nearly all of them empty.
  const used = new Map<number, number>();
  const usedOf = Int32Array.from(columnOf, (column) => {
    if (!used.has(column)) used.set(column, used.size);
    return used.get(column) ?? 0;
  });
  return (row) => {
    const start = rowStart(rows, row);
    const stored = rowStart(rows, row + 1) - start;
    const own = new Float64Array(stored + longest);
    const theirs = new Float64Array(stored + longest);
    const slotOf = new Int32Array(used.size).fill(-1);
    own.set(values.subarray(start, start + stored));
    for (let slot = 0; slot < stored; slot++) slotOf[usedOf[start + slot]] = slot;

    const distances = new Float64Array(size);
    for (let other = 0; other < size; other++) {
      if (other === row) continue;
      theirs.fill(0, 0, stored);
      let count = stored;
      for (let at = rowStart(rows, other), end = rowStart(rows, other + 1); at < end; at++) {
        const slot = slotOf[usedOf[at]];
        theirs[slot < 0 ? count++ : slot] = values[at];
      }
      distances[other] = kernel(own, theirs, 0, count, columns - count);
    }
    return distances;
  };
}

export function distancesOf(rows: Rows, metric: Metric): Distances {
  if (metric === "precomputed" || metric === "geodesic") return fromTriangle(rows);
  const kernel = KERNELS[metric];
  return rows.sparse ? fromSparse(rows, rows.sparse.columnOf, kernel) : fromDense(rows, kernel);
}
