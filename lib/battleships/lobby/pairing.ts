/** How long two who have just played wait for other opponents, while other games are on. */
const REPEAT_WAIT_MS = 10_000;

export interface Seeker {
  readonly name: string;
  readonly lastOpponent: string | undefined;
  readonly waitedMs: number;
  /** In the round. */
  readonly wins: number;
}

/** Pairs each seeker, longest waiting first, with the nearest in wins that it has not just met. */
export function pairUp<T extends Seeker>(
  seekers: readonly T[],
  areOthersPlaying: boolean,
): [T, T][] {
  const free = seekers.toSorted((a, b) => b.waitedMs - a.waitedMs);
  const pairs: [T, T][] = [];
  for (let first = free.shift(); first; first = free.shift()) {
    const { name, lastOpponent, waitedMs, wins } = first;
    const isRepeat = (other: T): boolean =>
      other.name === lastOpponent || other.lastOpponent === name;
    const mayRepeat = !areOthersPlaying || waitedMs >= REPEAT_WAIT_MS;
    const [best] = free.filter((other) => mayRepeat || !isRepeat(other)).sort((a, b) =>
      Number(isRepeat(a)) - Number(isRepeat(b)) || Math.abs(a.wins - wins) - Math.abs(b.wins - wins)
    );
    if (best) pairs.push([first, ...free.splice(free.indexOf(best), 1)] as [T, T]);
  }
  return pairs;
}
