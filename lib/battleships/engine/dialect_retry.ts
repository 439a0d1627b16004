import type { Dialect } from "../rules/wire.ts";

/** A try at playing a peer, and another dialect that could explain why it went wrong. */
export interface Attempt {
  readonly otherDialect?: Dialect;
}

/**
 * Nobody is blamed for reading an open point another way. While another dialect could explain the
 * latest attempt, this plays again in that one. The first attempt stands unless a later is better.
 */
export async function retryInOtherDialect<Result extends Attempt>(
  first: Result,
  playIn: (dialect: Dialect) => Promise<Result>,
  isBetter: (retry: Result, best: Result) => boolean,
): Promise<Result> {
  let best = first;
  let latest = first;
  while (latest.otherDialect) {
    latest = await playIn(latest.otherDialect);
    if (isBetter(latest, best)) best = latest;
  }
  return best;
}
