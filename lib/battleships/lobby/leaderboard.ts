import { elosOf, type PairScore } from "../../tournament/ratings.ts";
import type { Placing } from "../page/lobby/state.ts";

interface Score {
  readonly index: number;
  wins: number;
  losses: number;
}

/** Wins and losses by name. Only totals are kept, so a rematch takes no more memory. */
export class Leaderboard {
  readonly #records = new Map<string, Score>();
  readonly #pairs = new Map<string, PairScore>();
  #byRating: Placing[] | undefined;

  add(winner: string, loser: string): void {
    const [first, second] = [this.#recordOf(winner), this.#recordOf(loser)];
    first.wins++;
    second.losses++;
    const [a, b] = [first.index, second.index];
    const wins = (this.#pairs.get(`${a} ${b}`)?.wins ?? 0) + 1;
    this.#pairs.set(`${a} ${b}`, { winner: a, loser: b, wins });
    this.#byRating = undefined;
  }

  winsOf(name: string): number {
    return this.#records.get(name)?.wins ?? 0;
  }

  /** Ranked as a tournament's report ranks them. */
  byRating(): readonly Placing[] {
    if (!this.#byRating) {
      const elos = elosOf(this.#records.size, [...this.#pairs.values()]);
      this.#byRating = this.#ranked((a, b) => b.elo! - a.elo! || b.wins - a.wins, elos);
    }
    return this.#byRating;
  }

  /** Ranked as a round is: by wins, and then by the fewest losses. */
  byWins(): readonly Placing[] {
    return this.#ranked((a, b) => b.wins - a.wins || a.losses - b.losses);
  }

  #ranked(compare: (a: Placing, b: Placing) => number, elos?: readonly number[]): Placing[] {
    const rows = [...this.#records].map(([name, { index, wins, losses }]): Placing => (
      { rank: 0, name, wins, losses, elo: elos?.[index] }
    )).sort(compare);
    let rank = 0;
    return rows.map((row, n) => {
      if (n === 0 || compare(rows[n - 1]!, row) !== 0) rank = n + 1;
      return { ...row, rank };
    });
  }

  #recordOf(name: string): Score {
    const record = this.#records.get(name) ?? { index: this.#records.size, wins: 0, losses: 0 };
    this.#records.set(name, record);
    return record;
  }
}
