/** `compute`, which runs again only when an argument differs from the last call's. */
export function memoize<Args extends unknown[], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, i) => arg === args[i])) last = { args, result: compute(...args) };
    return last.result;
  };
}

/** `compute`, which runs when it is first called. */
export function once<Result>(compute: () => Result): () => Result {
  return memoize(compute);
}
