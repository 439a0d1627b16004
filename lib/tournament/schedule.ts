/**
 * Games that one job plays in order, from fresh players. Nothing is carried from one match to the
 * next, so results do not depend on which job or machine plays it, or when.
 */
export interface Match {
  /** Games are numbered from 1 across the whole tournament. */
  readonly firstGame: number;
  readonly games: number;
  /** Indexes of entrants. */
  readonly players: readonly number[];
}

export interface Schedule {
  readonly games: number;
  /** Whether games were played as they came, so that none can be missing. */
  readonly isOpen?: boolean;
  /** How many entrants are in each game. */
  readonly seats: number;
  matches(): Iterable<Match>;
}

export interface Shard {
  /** From 1. */
  readonly part: number;
  readonly parts: number;
}

export function* shareOf(schedule: Schedule, { part, parts }: Shard): Generator<Match> {
  let index = 0;
  for (const match of schedule.matches()) {
    if (index % parts === part - 1) yield match;
    index++;
  }
}
