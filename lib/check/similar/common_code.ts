// Code that so much of the class has that it sets no pair apart: idioms, and an unnamed handout.
import { percentile } from "../../common/statistics.ts";
import type { Grammar } from "./grammars.ts";
import { type HashedWork, ownRuns, sharedRuns } from "./runs.ts";

/** A run is common past this share of the works in its language, kept within these counts. */
const RING = { share: 2 / 3, least: 8, most: 40 };
/** A few works that all share this much are one program, rather than built on one handout. */
const ONE_PROGRAM = 0.75;

export function commonRuns(works: readonly HashedWork[]): Set<number> {
  const present = works.map((work) => ({ runs: ownRuns(work), grammar: mainGrammar(work) }))
    .filter(({ runs }) => runs.length > 0);
  const byGrammar = Map.groupBy(present, ({ grammar }) => grammar);
  const common = new Set<number>();
  const inEveryWork: number[] = [];
  for (const { hash, holders } of sharedRuns(present.map(({ runs }) => runs))) {
    const peers = byGrammar.get(present[holders[0]!]!.grammar)!.length;
    const largestRing = Math.min(RING.most, Math.max(RING.least, RING.share * peers));
    if (holders.length > largestRing) common.add(hash);
    else if (holders.length === present.length && holders.length > 2) inEveryWork.push(hash);
  }
  const usualSize = percentile(present.map(({ runs }) => runs.length), 0.5);
  if (inEveryWork.length < ONE_PROGRAM * usualSize) inEveryWork.forEach((hash) => common.add(hash));
  return common;
}

function mainGrammar(work: HashedWork): Grammar | undefined {
  return work.toSorted((a, b) => b.runs.length - a.runs.length)[0]?.grammar;
}
