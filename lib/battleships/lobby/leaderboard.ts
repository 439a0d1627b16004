import { elosOf } from "../../tournament/ratings.ts";
import type { Placing } from "../page/lobby/state.ts";

/** The games that one name won against another. */
interface Wins {
  readonly winner: string;
  readonly loser: string;
  readonly wins: number;
}

/** Wins and losses by name. Only totals are kept, so a rematch takes no more memory. */
export class Leaderboard {
  readonly #pairs = new Map<string, Wins>();
  readonly #wins = new Map<string, number>();
  #byRating: { readonly rows: Placing[]; readonly removals: number } | undefined;

  /** `removed` has the names that get no place. It may grow. */
  constructor(private readonly removed: ReadonlySet<string>) {}

  add(winner: string, loser: string): void {
    const key = JSON.stringify([winner, loser]);
    this.#pairs.set(key, { winner, loser, wins: (this.#pairs.get(key)?.wins ?? 0) + 1 });
    this.#wins.set(winner, this.winsOf(winner) + 1);
    this.#byRating = undefined;
  }

  winsOf(name: string): number {
    return this.#wins.get(name) ?? 0;
  }

  /** Ranked as a tournament's report ranks them. Games with a removed name do not count. */
  byRating(): readonly Placing[] {
    if (this.#byRating?.removals === this.removed.size) return this.#byRating.rows;
    const pairs = [...this.#pairs.values()]
      .filter(({ winner, loser }) => !this.removed.has(winner) && !this.removed.has(loser));
    const totals = totalsOf(pairs);
    const indexes = new Map(totals.map(({ name }, index) => [name, index]));
    const elos = elosOf(
      totals.length,
      pairs.map(({ winner, loser, wins }) => (
        { winner: indexes.get(winner)!, loser: indexes.get(loser)!, wins }
      )),
    );
    const rated = totals.map((row, index) => ({ ...row, elo: elos[index] }));
    const rows = ranked(rated, (a, b) => b.elo! - a.elo! || b.wins - a.wins);
    this.#byRating = { rows, removals: this.removed.size };
    return rows;
  }

  /**
   * Ranked as a round is: by wins, and then by the fewest losses. A game with a removed name took
   * its opponent's time like any other, so it still counts for them.
   */
  byWins(): readonly Placing[] {
    const rows = totalsOf(this.#pairs.values()).filter(({ name }) => !this.removed.has(name));
    return ranked(rows, (a, b) => b.wins - a.wins || a.losses - b.losses);
  }
}

type Totals = Omit<Placing, "rank">;

function totalsOf(pairs: Iterable<Wins>): Totals[] {
  const totals = new Map<string, Totals>();
  function count(name: string, field: "wins" | "losses", games: number): void {
    const row = totals.get(name) ?? { name, wins: 0, losses: 0 };
    totals.set(name, { ...row, [field]: row[field] + games });
  }
  for (const { winner, loser, wins } of pairs) {
    count(winner, "wins", wins);
    count(loser, "losses", wins);
  }
  return [...totals.values()];
}

/** Equals share a rank. */
function ranked(rows: readonly Totals[], compare: (a: Totals, b: Totals) => number): Placing[] {
  let rank = 0;
  return rows.toSorted(compare).map((row, n, sorted) => {
    if (n === 0 || compare(sorted[n - 1]!, row) !== 0) rank = n + 1;
    return { rank, ...row };
  });
}
