// A work as the hashes of its runs: every stretch of so many tokens in one file.
import { type Grammar, grammarOf } from "./grammars.ts";
import type { SourceFile } from "./sources.ts";
import { type Token, tokensOf } from "./tokens.ts";

export const RUN_LENGTH = 16;

export interface HashedFile extends SourceFile {
  readonly grammar: Grammar;
  /** Where each token starts and ends in the text. */
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  /** The hash of the run that starts at each token. */
  readonly runs: Uint32Array;
  /** 1 for each run that still counts as the student's own. */
  readonly isOwn: Uint8Array;
}

export type HashedWork = readonly HashedFile[];

export async function hashWork(files: readonly SourceFile[]): Promise<HashedWork> {
  const work: HashedFile[] = [];
  for (const { path, text } of files) {
    const grammar = grammarOf(path);
    if (!grammar) continue;
    const tokens = tokensOf(text, await grammar.load());
    const runs = await hashRuns(tokens);
    const starts = new Uint32Array(tokens.map(({ from }) => from));
    const ends = new Uint32Array(tokens.map(({ to }) => to));
    work.push({
      path,
      text,
      grammar,
      starts,
      ends,
      runs,
      isOwn: new Uint8Array(runs.length).fill(1),
    });
  }
  return work;
}

async function hashRuns(tokens: readonly Token[]): Promise<Uint32Array> {
  const { RollingHash, TokenHash } = await import("@dodona/dolos-core");
  const [words, rolling] = [new TokenHash(), new RollingHash(RUN_LENGTH)];
  const hashes = tokens.map(({ word }) => rolling.nextHash(words.hashToken(word)));
  return new Uint32Array(hashes.slice(RUN_LENGTH - 1));
}

/**
 * Discounts the known runs, and those that lie mostly within them. Otherwise one changed token in
 * a starter would make sixteen new runs, shared with everyone who made the same change.
 */
export function discount(work: HashedWork, known: ReadonlySet<number>): void {
  for (const { runs, starts, isOwn } of work) {
    const isKnown = new Uint8Array(starts.length);
    runs.forEach((hash, at) => known.has(hash) && isKnown.fill(1, at, at + RUN_LENGTH));
    let count = 0;
    for (let last = 0; last < isKnown.length; last++) {
      const first = last - RUN_LENGTH + 1;
      count += isKnown[last]!;
      if (first < 0) continue;
      if (count > RUN_LENGTH / 2) isOwn[first] = 0;
      count -= isKnown[first]!;
    }
  }
}

/** Each run counts once, so that getters and tables of numbers weigh little. */
export function ownRuns(work: HashedWork): Uint32Array {
  const hashes = new Set<number>();
  for (const { runs, isOwn } of work) runs.forEach((hash, at) => isOwn[at] && hashes.add(hash));
  return Uint32Array.from(hashes);
}

/** Each run that several works have, with the indexes of those works in order. */
export function* sharedRuns(
  works: readonly Uint32Array[],
): Generator<{ hash: number; holders: number[] }> {
  // One sorted array of numbers takes far less memory than a map with millions of keys.
  const keys = new Float64Array(works.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  works.forEach((runs, index) => {
    for (const hash of runs) keys[filled++] = hash * works.length + index;
  });
  keys.sort();
  for (let at = 0; at < keys.length;) {
    const hash = Math.floor(keys[at]! / works.length);
    const base = hash * works.length;
    const holders: number[] = [];
    while (at < keys.length && keys[at]! < base + works.length) holders.push(keys[at++]! - base);
    if (holders.length > 1) yield { hash, holders };
  }
}
