import { Account, type KeptForfeit, type Sample } from "./account.ts";
import type { GameResult } from "./game_result.ts";
import { type Rating, ratingsOf } from "./ratings.ts";

const SUSPECT_WINS = "suspect wins";
/** Stands for the rivals in a game of more than two. */
const THE_FIELD = -1;

/** Something that is averaged over an entrant's games. */
export interface Measure {
  /** Its field in a {@link Standing}. */
  readonly key: string;
  readonly title: string;
  /** Undefined if this game gives no sample for this seat. */
  sample(result: GameResult, seat: number): Sample | undefined;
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

export interface ForfeitReport extends KeptForfeit {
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

interface PlayerRecord {
  /** By rival, so that a rival's games can be left out. */
  readonly accounts: Map<number, Account>;
  /** By rival. A tie counts half to each. */
  readonly ahead: number[];
  /** The same, with each game weighted by how much one pair in it tells. */
  readonly evidence: number[];
}

/** Totals and ratings over any games, in any order. It needs no schedule, nor a fixed field. */
export class Standings {
  readonly #scoring: Scoring;
  readonly #records: PlayerRecord[] = [];
  readonly #voids: { game: number; players: readonly number[]; reason: string }[] = [];

  constructor(scoring: Scoring) {
    this.#scoring = scoring;
  }

  timesAhead(player: number, rival: number): number {
    return this.#recordOf(player).ahead[rival] ?? 0;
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
    players.forEach((_, seat) => {
      this.#addToAccount(
        result,
        seat,
        places[seat] === Math.max(...places) && places[seat]! > -Infinity,
      );
      if (places[seat]! > -Infinity) this.#addPlacing(players, places, seat);
    });
  }

  /** `players` are in the order of the indexes that results use. Duels with `excluded` do not count. */
  table(
    players: readonly { name: string; id?: string }[],
    excluded: readonly number[] = [],
  ): Table {
    const names = players.map(({ name }) => name);
    const rated = [...players.keys()].filter((player) => !excluded.includes(player));
    const ratings = ratingsOf(
      rated.map((player) => rated.map((rival) => this.#recordOf(player).evidence[rival] ?? 0)),
    );
    const rows = rated.map((player, n) => {
      const counted = [...this.#recordOf(player).accounts].filter(([rival]) =>
        !excluded.includes(rival)
      );
      return {
        player,
        rating: ratings[n]!,
        account: Account.sum(counted.map(([, account]) => account)),
      };
    });
    type Row = typeof rows[number];
    // With no games, a rating is only the prior's, and says nothing.
    const compare = (a: Row, b: Row): number =>
      Math.sign(b.account.games) - Math.sign(a.account.games) || b.rating.elo - a.rating.elo ||
      b.account.wins - a.account.wins;
    rows.sort(compare);
    return {
      standings: rows.map((row): Standing => {
        const { name, id } = players[row.player]!;
        const { games, wins, forfeits } = row.account;
        const means = this.#scoring.measures.map((
          { key },
        ) => [key, meanOf(row.account.sample(key))]);
        return {
          rank: rows.findIndex((other) => compare(row, other) === 0) + 1,
          ...{ name, id, games, wins, losses: games - wins, forfeits },
          ...Object.fromEntries(means),
          ...row.rating,
        };
      }),
      crossTable: rows.map((row) => rows.map((rival) => this.timesAhead(row.player, rival.player))),
      forfeits: rows.flatMap(({ player, account }) =>
        account.kept.map((forfeit) => ({ ...forfeit, name: names[player]! }))
      ),
      suspects: rows.filter(({ account }) => isSuspect(account)).map(({ player }) =>
        names[player]!
      ),
      voided: this.#voids.toSorted((a, b) => a.game - b.game).map(({ game, players, reason }) => (
        { game, names: players.map((player) => names[player]!), reason }
      )),
    };
  }

  #addToAccount(result: GameResult, seat: number, hasWon: boolean): void {
    const { game, players, forfeits = [] } = result;
    const { accounts } = this.#recordOf(players[seat]!);
    const rival = players.length === 2 ? players[1 - seat]! : THE_FIELD;
    const account = accounts.get(rival) ?? new Account();
    accounts.set(rival, account);
    account.games++;
    account.wins += Number(hasWon);
    for (const measure of this.#scoring.measures) {
      const sample = measure.sample(result, seat);
      if (sample) account.addSample(measure.key, sample);
    }
    const isSuspectWin = hasWon ? this.#scoring.isSuspectWin?.(result, seat) : undefined;
    if (isSuspectWin !== undefined) account.addSample(SUSPECT_WINS, [Number(isSuspectWin), 1]);
    for (const { seat: offender, ...evidence } of forfeits) {
      if (offender === seat) account.addForfeit({ game, ...evidence });
    }
  }

  #addPlacing(players: readonly number[], places: readonly number[], seat: number): void {
    const { ahead, evidence } = this.#recordOf(players[seat]!);
    // The pairs within one game are not independent: a ranking of k holds 3 / (k + 1) as much.
    const weight = 3 / (players.length + 1);
    players.forEach((rival, rivalSeat) => {
      if (rivalSeat === seat || places[seat]! < places[rivalSeat]!) return;
      const share = places[seat]! > places[rivalSeat]! ? 1 : 0.5;
      ahead[rival] = (ahead[rival] ?? 0) + share;
      evidence[rival] = (evidence[rival] ?? 0) + share * weight;
    });
  }

  #recordOf(player: number): PlayerRecord {
    this.#records[player] ??= { accounts: new Map(), ahead: [], evidence: [] };
    return this.#records[player];
  }
}

function meanOf([sum, count]: Sample): number | null {
  return count > 0 ? Math.round(100 * sum / count) / 100 : null;
}

function isSuspect(account: Account): boolean {
  const [suspectWins, wins] = account.sample(SUSPECT_WINS);
  return suspectWins >= 3 && suspectWins > 0.8 * wins;
}
