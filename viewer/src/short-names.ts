import { group, range } from "d3-array";

/** Each round tells apart the names that the last one left alike. */
const ROUNDS = 5;
const MAX_PEERS = 60;
const SEPARATORS = " _-.,;:/\\|";

interface LongName {
  whole: string;
  letters: string[];
  /** The places at which it differs from others, the latest found first. */
  forks: number[];
}

/** Places, by how much they are worth keeping. */
function* byWorth({ letters, forks }: LongName): Generator<number> {
  const isInWord = (at: number): boolean => at in letters && !SEPARATORS.includes(letters[at]);
  yield* forks.filter((fork) => fork in letters);
  for (const fork of forks) {
    for (let at = fork + 1; isInWord(at); at++) yield at;
    for (let at = fork - 1; isInWord(at); at--) yield at;
  }
  for (let step = 0; step < letters.length; step++) yield* [letters.length - 1 - step, step];
}

function cutToFit(name: LongName, length: number): string {
  const { letters } = name;
  const withOnly = (places: number[]): string[] =>
    [...places, letters.length]
      .sort((a, b) => a - b)
      .flatMap((at, i, all) => [at > (all[i - 1] ?? -1) + 1 ? "…" : "", letters[at]])
      .filter(Boolean);
  const kept: number[] = [];
  for (const at of byWorth(name)) {
    if (kept.includes(at)) continue;
    if (withOnly([...kept, at]).length > length) break;
    kept.push(at);
  }
  return withOnly(kept).join("");
}

/** Gives each the place where it parts from the one most like it. They are in order. */
function addForks(alike: LongName[]): void {
  for (const [i, { letters, forks }] of alike.entries()) {
    const shared = (other?: LongName): number =>
      range(letters.length).find((at) => letters[at] !== other?.letters[at]) ?? letters.length;
    forks.unshift(Math.max(shared(alike[i - 1]), shared(alike[i + 1])));
  }
}

/**
 * Each name within `length` letters. A long name keeps its two ends, and the word in which it
 * differs from those that it would then read like, as in the library's `short_names`.
 */
export function shortNames(names: string[], length: number): string[] {
  const long: LongName[] = [...new Set(names)]
    .sort()
    .map((whole) => ({ whole, letters: [...whole], forks: [] }))
    .filter(({ letters }) => letters.length > length);
  const texts = new Map<string, string>();
  for (let round = 0, open = long; round <= ROUNDS && open.length > 0; round++) {
    for (const name of open) texts.set(name.whole, cutToFit(name, length));
    const crowds = [...group(long, ({ whole }) => texts.get(whole)).values()].filter(
      (alike) => alike.length > 1,
    );
    for (const alike of crowds) addForks(alike);
    open = crowds.flat();
  }
  return names.map((name) => texts.get(name) ?? name);
}

/** Gives each element its title, cut short, as its text: apart from `peers` too, if those are few. */
export function showShortTitles(
  elements: Iterable<HTMLElement>,
  length: number,
  peers: string[] = [],
): void {
  const all = [...elements];
  const titles = all.map(({ title }) => title);
  const texts = shortNames([...titles, ...(peers.length <= MAX_PEERS ? peers : [])], length);
  for (const [at, element] of all.entries()) element.textContent = texts[at];
}
