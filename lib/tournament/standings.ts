import type { Forfeit, GameResult } from "./game_result.ts";
import { type Rating, ratingsOf } from "./ratings.ts";

/** For each entrant. The rest are counted, and stay in the results file. */
const FORFEITS_KEPT = 5;

/** Something that is averaged over an entrant's games. */
export interface Measure {
  /** Its field in a {@link Standing}. */
  readonly key: string;
  readonly title: string;
  /** Undefined if this game gives no sample for this seat. */
  sample(result: GameResult, seat: number): number | undefined;
}

export interface Scoring {
  readonly measures: readonly Measure[];
  /** For a seat that won by play, whether the win looks too good to be true. */
  isSuspectWin?(result: GameResult, seat: number): boolean | undefined;
}

export interface Standing extends Rating {
  readonly rank: number;
  readonly name: string;
  readonly id?: string;
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  /** Losses by forfeit, which `losses` includes. */
  readonly forfeits: number;
  /** The mean of each {@link Measure}, or null if it has no sample. */
  readonly [measure: string]: string | number | null | undefined;
}

export interface ForfeitReport extends Omit<Forfeit, "seat"> {
  readonly game: number;
  readonly name: string;
}

export interface Table {
  readonly standings: readonly Standing[];
  /** In rank order both ways: how often the row finished ahead of the column. */
  readonly crossTable: readonly (readonly number[])[];
  readonly forfeits: readonly ForfeitReport[];
  /** Entrants most of whose wins look too good to be true. That is no proof of a lie. */
  readonly suspects: readonly string[];
  /** Games that could not be played, and are nobody's loss. */
  readonly voided: readonly { game: number; names: string[]; reason: string }[];
}

class Average {
  sum = 0;
  count = 0;

  add(sample: number | boolean | undefined): void {
    if (sample === undefined) return;
    this.sum += Number(sample);
    this.count++;
  }

  get rounded(): number | null {
    return this.count > 0 ? Math.round(100 * this.sum / this.count) / 100 : null;
  }
}

interface Account {
  games: number;
  wins: number;
  forfeits: number;
  readonly measures: Average[];
  readonly suspectWins: Average;
  /** By rival. A tie counts half to each. */
  readonly ahead: number[];
  /** The same, with each game weighted by how much one pair in it tells. */
  readonly evidence: number[];
  kept: Omit<ForfeitReport, "name">[];
}

/** Totals and ratings over any games, in any order. It needs no schedule, nor a fixed field. */
export class Standings {
  readonly #scoring: Scoring;
  readonly #accounts: Account[] = [];
  readonly #voids: { game: number; players: readonly number[]; reason: string }[] = [];

  constructor(scoring: Scoring) {
    this.#scoring = scoring;
  }

  timesAhead(player: number, rival: number): number {
    return this.#account(player).ahead[rival] ?? 0;
  }

  add(result: GameResult): void {
    const { game, players, scores, forfeits = [] } = result;
    if (result.void !== undefined) {
      this.#voids.push({ game, players, reason: result.void });
      return;
    }
    const places = scores.map((score, seat) =>
      forfeits.some((forfeit) => forfeit.seat === seat) ? -Infinity : score
    );
    const best = Math.max(...places);
    // The pairs within one game are not independent: a ranking of k holds 3 / (k + 1) as much.
    const weight = 3 / (players.length + 1);
    players.forEach((player, seat) => {
      const account = this.#account(player);
      const place = places[seat]!;
      account.games++;
      this.#scoring.measures.forEach(({ sample }, n) =>
        account.measures[n]!.add(sample(result, seat))
      );
      if (place === -Infinity) return;
      if (place === best) {
        account.wins++;
        account.suspectWins.add(this.#scoring.isSuspectWin?.(result, seat));
      }
      players.forEach((rival, rivalSeat) => {
        if (rival === player || place < places[rivalSeat]!) return;
        const share = place > places[rivalSeat]! ? 1 : 0.5;
        account.ahead[rival] = (account.ahead[rival] ?? 0) + share;
        account.evidence[rival] = (account.evidence[rival] ?? 0) + share * weight;
      });
    });
    for (const { seat, ...evidence } of forfeits) {
      const account = this.#account(players[seat]!);
      account.forfeits++;
      account.kept = [...account.kept, { game, ...evidence }].sort((a, b) => a.game - b.game)
        .slice(0, FORFEITS_KEPT);
    }
  }

  /** `players` are in the order of the indexes that results use. */
  table(players: readonly { name: string; id?: string }[]): Table {
    const names = players.map(({ name }) => name);
    const accounts = names.map((_, player) => this.#account(player));
    const ratings = ratingsOf(
      accounts.map(({ evidence }) => names.map((_, rival) => evidence[rival] ?? 0)),
    );
    const compare = (a: number, b: number): number =>
      ratings[b]!.elo - ratings[a]!.elo || accounts[b]!.wins - accounts[a]!.wins;
    const order = [...names.keys()].sort(compare);
    const standings = order.map((player): Standing => {
      const { games, wins, forfeits, measures } = accounts[player]!;
      const means = this.#scoring.measures.map(({ key }, n) => [key, measures[n]!.rounded]);
      return {
        rank: order.findIndex((other) => compare(player, other) === 0) + 1,
        ...{
          name: names[player]!,
          id: players[player]!.id,
          games,
          wins,
          losses: games - wins,
          forfeits,
        },
        ...Object.fromEntries(means),
        ...ratings[player]!,
      };
    });
    return {
      standings,
      crossTable: order.map((player) => order.map((rival) => this.timesAhead(player, rival))),
      forfeits: order.flatMap((player) =>
        accounts[player]!.kept.map((forfeit) => ({ ...forfeit, name: names[player]! }))
      ),
      voided: this.#voids.toSorted((a, b) => a.game - b.game).map(({ game, players, reason }) => ({
        game,
        names: players.map((player) => names[player]!),
        reason,
      })),
      suspects: order.filter((player) => isSuspect(accounts[player]!)).map((n) => names[n]!),
    };
  }

  #account(player: number): Account {
    this.#accounts[player] ??= {
      ...{ games: 0, wins: 0, forfeits: 0, ahead: [], evidence: [], kept: [] },
      measures: this.#scoring.measures.map(() => new Average()),
      suspectWins: new Average(),
    };
    return this.#accounts[player];
  }
}

function isSuspect({ suspectWins: { sum, count } }: Account): boolean {
  return sum >= 3 && sum > 0.8 * count;
}
