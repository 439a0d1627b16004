import type { ResultForfeit } from "./game_result.ts";

/** For each entrant. The rest are counted, and stay in the results file. */
const FORFEITS_KEPT = 5;
const NO_FORFEITS: readonly KeptForfeit[] = [];

export interface KeptForfeit extends Omit<ResultForfeit, "seat"> {
  readonly game: number;
}

/** A sum and what it is to be divided by. */
export type Sample = readonly [sum: number, count: number];

/** One player's totals over some games. Accounts add up, so games can be left out afterwards. */
export class Account {
  games = 0;
  wins = 0;
  forfeits = 0;
  /** The earliest few. */
  kept = NO_FORFEITS;
  /** Smaller than a `Map`, which matters with an account for each pair of 500 entrants. */
  readonly #samples: Record<string, [sum: number, count: number]> = {};

  static sum(accounts: Iterable<Account>): Account {
    const total = new Account();
    for (const account of accounts) {
      total.games += account.games;
      total.wins += account.wins;
      total.forfeits += account.forfeits;
      total.#keep(account.kept);
      for (const [key, sample] of Object.entries(account.#samples)) total.addSample(key, sample);
    }
    return total;
  }

  sample(key: string): Sample {
    return this.#samples[key] ?? [0, 0];
  }

  addSample(key: string, [sum, count]: Sample): void {
    this.#samples[key] ??= [0, 0];
    this.#samples[key][0] += sum;
    this.#samples[key][1] += count;
  }

  addForfeit(forfeit: KeptForfeit): void {
    this.forfeits++;
    this.#keep([forfeit]);
  }

  #keep(forfeits: readonly KeptForfeit[]): void {
    if (forfeits.length === 0) return;
    this.kept = [...this.kept, ...forfeits].sort((a, b) => a.game - b.game).slice(0, FORFEITS_KEPT);
  }
}
