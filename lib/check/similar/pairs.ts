import { commonRuns } from "./common_code.ts";
import { type SharedPassage, sharedPassages } from "./passages.ts";
import { discount, type HashedWork, hashWork, ownRuns, sharedRuns } from "./runs.ts";
import type { SourceFile } from "./sources.ts";

export type SimilarPair = {
  /** Indexes into the works; `first` is the lower. */
  readonly first: number;
  readonly second: number;
  /** The share of the smaller work's own code that the other has too, from 0 to 1. */
  readonly similarity: number;
  /** The longest first. In a long list, empty if both works have passages higher up. */
  readonly passages: readonly SharedPassage[];
};

export interface Likeness extends Omit<SimilarPair, "passages"> {
  /** How many different runs both have. */
  readonly shared: number;
}

/** Independent solutions to one assignment have measured under 0.2. */
const LEAST_SIMILARITY = 0.35;
/** About fifteen lines. Less than that can be alike by chance, or be a tip that went round. */
const LEAST_SHARED_RUNS = 150;
/** A ring of forty makes 780 pairs, whose passages would all be the same. */
const PAIRS_ALWAYS_QUOTED = 30;

/** The pairs of works that are far more alike than the rest, the most alike first. */
export async function findSimilar(
  works: readonly (readonly SourceFile[])[],
  handedOut: readonly SourceFile[],
): Promise<SimilarPair[]> {
  if (works.length < 2) return [];
  const hashed = await ownCodeOf(works, handedOut);
  const quoted = new Set<number>();
  return likenesses(hashed)
    .filter(({ similarity, shared }) =>
      similarity >= LEAST_SIMILARITY && shared >= LEAST_SHARED_RUNS
    )
    .sort((a, b) => b.similarity - a.similarity || b.shared - a.shared)
    .map(({ first, second, similarity }, rank) => {
      const isQuoted = rank < PAIRS_ALWAYS_QUOTED || !quoted.has(first) || !quoted.has(second);
      quoted.add(first).add(second);
      const passages = isQuoted ? sharedPassages(hashed[first]!, hashed[second]!) : [];
      return { first, second, similarity: Math.round(similarity * 100) / 100, passages };
    });
}

/** The works, with what was handed out and what is common in the class discounted. */
async function ownCodeOf(
  works: readonly (readonly SourceFile[])[],
  handedOut: readonly SourceFile[],
): Promise<HashedWork[]> {
  const given = new Set(ownRuns(await hashWork(handedOut)));
  const hashed: HashedWork[] = [];
  for (const work of works) hashed.push(await hashWork(work));
  for (const work of hashed) discount(work, given);
  const common = commonRuns(hashed);
  for (const work of hashed) discount(work, common);
  return hashed;
}

/** Every pair that shares anything. */
export function likenesses(works: readonly HashedWork[]): Likeness[] {
  const runs = works.map(ownRuns);
  const counts = works.map((_, second) => new Uint32Array(second));
  for (const { holders } of sharedRuns(runs)) {
    holders.forEach((second, place) => {
      for (let earlier = 0; earlier < place; earlier++) counts[second]![holders[earlier]!]!++;
    });
  }
  return counts.flatMap((row, second) =>
    Array.from(row, (shared, first) => {
      const smaller = Math.min(runs[first]!.length, runs[second]!.length);
      return { first, second, shared, similarity: shared / smaller };
    }).filter(({ shared }) => shared > 0)
  );
}
