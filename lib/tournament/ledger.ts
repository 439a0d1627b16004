import { type Rating, ratingsOf } from "./ratings.ts";
import type { Forfeit, GameResult } from "./results.ts";
import { sprtVerdict } from "./sprt.ts";
import { seatsPerGame, totalGames, type Tournament } from "./tournament.ts";

/** For each entrant. The rest are counted, and stay in the results file. */
const FORFEITS_KEPT = 5;

export interface Standing extends Rating {
  readonly rank: number;
  readonly name: string;
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  /** Losses by forfeit, which `losses` includes. */
  readonly forfeits: number;
  /** In Battleships, over the games won by sinking the fleet; null if there were none. */
  readonly meanShots?: number | null;
  readonly meanPoints?: number | null;
}

export interface ForfeitReport extends Omit<Forfeit, "seat"> {
  readonly game: number;
  readonly name: string;
}

export interface Summary {
  readonly kind: Tournament["kind"];
  readonly seed: number;
  readonly games: number;
  readonly scheduled: number;
  /** The first and last number of each run of games that has no result. */
  readonly missing: readonly (readonly [number, number])[];
  readonly sprt?: string;
  readonly standings: readonly Standing[];
  /** In rank order both ways: how often the row finished ahead of the column. */
  readonly crossTable: readonly (readonly number[])[];
  readonly forfeits: readonly ForfeitReport[];
  /** Entrants that were not hit at all in most of their wins. That is no proof of a lie. */
  readonly suspects: readonly string[];
}

interface Account {
  games: number;
  wins: number;
  forfeits: number;
  unscathedWins: number;
  /** The sum and count of the shots or points that are averaged. */
  total: number;
  samples: number;
  kept: ForfeitReport[];
}

function isSuspect({ unscathedWins, samples }: Account): boolean {
  return unscathedWins >= 3 && unscathedWins > 0.8 * samples;
}

/** The totals of a tournament. Each game counts once, and the order of the games does not matter. */
export class Ledger {
  readonly tournament: Tournament;
  readonly #seen: Uint8Array;
  readonly #accounts: Account[];
  /** A tie counts half to each. */
  readonly #ahead: number[][];
  #games = 0;

  constructor(tournament: Tournament) {
    const { entrants } = this.tournament = tournament;
    this.#seen = new Uint8Array(totalGames(tournament) + 1);
    this.#accounts = entrants.map(() => ({
      games: 0,
      wins: 0,
      forfeits: 0,
      unscathedWins: 0,
      total: 0,
      samples: 0,
      kept: [],
    }));
    this.#ahead = entrants.map(() => entrants.map(() => 0));
  }

  get games(): number {
    return this.#games;
  }

  has(game: number): boolean {
    return this.#seen[game] === 1;
  }

  /** The conclusion of a sequential test, as a sentence, once there is one. */
  get sprt(): string | undefined {
    const { tournament } = this;
    if (tournament.kind !== "battleships" || tournament.sprtElo === undefined) return undefined;
    const [first, second] = tournament.entrants.map(({ name }) => name);
    const verdict = sprtVerdict(this.#ahead[0]![1]!, this.#ahead[1]![0]!, tournament.sprtElo);
    if (verdict === "level") {
      return `${first} and ${second} are within ${tournament.sprtElo} Elo of each other.`;
    }
    return verdict &&
      (verdict === "first"
        ? `${first} is stronger than ${second}.`
        : `${second} is stronger than ${first}.`);
  }

  add({ game, players, scores, shots, loserHits, forfeits = [] }: GameResult): void {
    if (this.has(game)) return;
    this.#seen[game] = 1;
    this.#games++;
    const places = scores.map((score, seat) =>
      forfeits.some((forfeit) => forfeit.seat === seat) ? -Infinity : score
    );
    const best = Math.max(...places);
    players.forEach((player, seat) => {
      const account = this.#accounts[player]!;
      const place = places[seat]!;
      const isWinner = place === best && place > -Infinity;
      const sample = this.tournament.kind === "tank" ? scores[seat] : isWinner ? shots : undefined;
      account.games++;
      account.wins += Number(isWinner);
      account.unscathedWins += Number(isWinner && loserHits === 0);
      account.total += sample ?? 0;
      account.samples += Number(sample !== undefined);
      players.forEach((other, otherSeat) => {
        if (other === player || place === -Infinity || place < places[otherSeat]!) return;
        this.#ahead[player]![other]! += place > places[otherSeat]! ? 1 : 0.5;
      });
    });
    for (const { seat, ...evidence } of forfeits) {
      const account = this.#accounts[players[seat]!]!;
      const report = { game, name: this.tournament.entrants[players[seat]!]!.name, ...evidence };
      account.forfeits++;
      account.kept = [...account.kept, report].sort((a, b) => a.game - b.game).slice(
        0,
        FORFEITS_KEPT,
      );
    }
  }

  summary(): Summary {
    const { kind, seed, entrants } = this.tournament;
    // The pairs within one game are not independent: a ranking of k holds 3 / (k + 1) as much.
    const weight = 3 / (seatsPerGame(this.tournament) + 1);
    const ratings = ratingsOf(this.#ahead.map((row) => row.map((count) => count * weight)));
    const accounts = this.#accounts;
    const order = [...entrants.keys()].sort((a, b) =>
      ratings[b]!.elo - ratings[a]!.elo || accounts[b]!.wins - accounts[a]!.wins
    );
    const standings = order.map((entrant): Standing => {
      const { games, wins, forfeits, total, samples } = accounts[entrant]!;
      const mean = samples > 0 ? Math.round(100 * total / samples) / 100 : null;
      const isLevel = (other: number): boolean =>
        ratings[other]!.elo === ratings[entrant]!.elo && accounts[other]!.wins === wins;
      return {
        rank: order.findIndex(isLevel) + 1,
        name: entrants[entrant]!.name,
        games,
        wins,
        losses: games - wins,
        forfeits,
        ...kind === "tank" ? { meanPoints: mean } : { meanShots: mean },
        ...ratings[entrant]!,
      };
    });
    return {
      ...{ kind, seed, games: this.#games, scheduled: this.#seen.length - 1 },
      missing: this.sprt ? [] : this.#missing(),
      sprt: this.sprt,
      standings,
      crossTable: order.map((a) => order.map((b) => this.#ahead[a]![b]!)),
      forfeits: order.flatMap((entrant) => accounts[entrant]!.kept),
      suspects: order.filter((entrant) => isSuspect(accounts[entrant]!)).map((entrant) =>
        entrants[entrant]!.name
      ),
    };
  }

  #missing(): [number, number][] {
    const runs: [number, number][] = [];
    for (let first = this.#seen.indexOf(0, 1); first > 0;) {
      const next = this.#seen.indexOf(1, first);
      runs.push([first, (next < 0 ? this.#seen.length : next) - 1]);
      first = next < 0 ? -1 : this.#seen.indexOf(0, next);
    }
    return runs;
  }
}
