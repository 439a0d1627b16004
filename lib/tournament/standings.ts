import { Account, type KeptForfeit, type Sample } from "./account.ts";
import type { Analysis, Drawings } from "./analysis.ts";
import { Details } from "./details.ts";
import type { GameResult } from "./game_result.ts";
import { GameSample } from "./game_sample.ts";
import { type Rating, ratingsOf } from "./ratings.ts";

const SUSPECT_WINS = "suspect wins";
/** Stands for the rivals in a game of more than two. */
const THE_FIELD = -1;

/** A figure for each entrant: a mean of samples, or else a finding of the game's analysis. */
export interface Measure {
  /** Its field in a {@link Standing}. */
  readonly key: string;
  readonly title: string;
  /** Completes a sentence that begins with the title and "is". */
  readonly meaning?: string;
  /** Whether it is only in JSON and CSV, for the programs that read it. */
  readonly isForExportOnly?: boolean;
  /** Whether people see it only in the entrant's own section, and there only if it is not 0. */
  readonly isDetail?: boolean;
  /** Whether the analysis gives its 95% interval. People are not shown a figure that lacks one. */
  readonly hasInterval?: boolean;
  /** Whole numbers, which add up alike in any order. Undefined if this game gives none. */
  sample?(result: GameResult, seat: number): Sample | undefined;
}

/** The fields of a {@link Standing} that hold the ends of a measure's interval. */
export function intervalKeys(key: string): [low: string, high: string] {
  return [`${key}Low`, `${key}High`];
}

export interface Scoring {
  readonly measures: readonly Measure[];
  readonly newAnalysis?: () => Analysis;
  /** Present if the report can show the boards of a duel. */
  readonly drawings?: Drawings;
  /** For a seat that won by play, whether the win looks too good to be true. */
  isSuspectWin?(result: GameResult, seat: number): boolean | undefined;
}

export interface Standing extends Rating {
  /** Null if it has no games. */
  readonly rank: number | null;
  readonly name: string;
  readonly id?: string;
  readonly games: number;
  readonly wins: number;
  readonly losses: number;
  /** Losses by forfeit, which `losses` includes. */
  readonly forfeits: number;
  /** Each {@link Measure}, or null if its games do not tell. */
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
  readonly details: Details;
}

interface PlayerRecord {
  /** By rival, so that a rival's games can be left out. */
  readonly accounts: Map<number, Account>;
  /** By rival. A tie counts half to each. */
  readonly ahead: number[];
  /** By rival: the games that both were in. */
  readonly meetings: number[];
  readonly wins: GameSample;
  readonly losses: GameSample;
}

/** Totals and ratings over any games, in any order. It needs no schedule, nor a fixed field. */
export class Standings {
  readonly #records: PlayerRecord[] = [];
  readonly #voids: { game: number; players: readonly number[]; reason: string }[] = [];
  readonly #analysis: Analysis | undefined;
  /** The same in every game of a tournament. */
  #seats = 2;

  constructor(private readonly scoring: Scoring) {
    this.#analysis = scoring.newAnalysis?.();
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
    this.#seats = players.length;
    this.#analysis?.add(result);
    const places = scores.map((score, seat) =>
      forfeits.some((forfeit) => forfeit.seat === seat) ? -Infinity : score
    );
    players.forEach((_, seat) => {
      const hasWon = places[seat] === Math.max(...places) && places[seat]! > -Infinity;
      this.#addToAccount(result, seat, hasWon);
      this.#addToSample(result, seat, hasWon);
      this.#addPlacing(players, places, seat);
    });
  }

  /** `players` are in the order of the indexes that results use. Duels with `excluded` do not count. */
  table(
    players: readonly { name: string; id?: string }[],
    excluded: readonly number[] = [],
  ): Table {
    const names = players.map(({ name }) => name);
    const rated = [...players.keys()].filter((player) => !excluded.includes(player));
    // Pairs within one game are not independent, so with k players each counts for 3 / (k + 1).
    const weight = 3 / (this.#seats + 1);
    const ratings = ratingsOf(
      rated.map((player) => rated.map((rival) => weight * this.timesAhead(player, rival))),
    );
    const findings = this.#analysis?.findings(rated);
    const rows = rated.map((player, n) => {
      const counted = [...this.#recordOf(player).accounts].filter(([rival]) =>
        !excluded.includes(rival)
      );
      return {
        player,
        rating: ratings[n]!,
        findings: findings?.[n],
        account: Account.sum(counted.map(([, account]) => account)),
      };
    });
    type Row = typeof rows[number];
    // An entrant with no games comes last, since its rating is only the starting guess.
    const compare = (a: Row, b: Row): number =>
      Math.sign(b.account.games) - Math.sign(a.account.games) || b.rating.elo - a.rating.elo ||
      b.account.wins - a.account.wins;
    rows.sort(compare);
    const profiles = rows.map(({ player, findings }) => {
      const { meetings, wins, losses } = this.#recordOf(player);
      return {
        player,
        meetings: rows.map((rival) => meetings[rival.player] ?? 0),
        heatMaps: findings?.heatMaps ?? [],
        wins: wins.games(excluded),
        losses: losses.games(excluded),
      };
    });
    return {
      standings: rows.map((row): Standing => {
        const { name, id } = players[row.player]!;
        const { games, wins, forfeits } = row.account;
        const figures = this.scoring.measures.map((
          { key },
        ) => [key, meanOf(row.account.sample(key))]);
        return {
          rank: games === 0 ? null : rows.findIndex((other) => compare(row, other) === 0) + 1,
          name,
          id,
          games,
          wins,
          losses: games - wins,
          forfeits,
          ...Object.fromEntries(figures),
          ...row.findings?.figures,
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
      details: new Details(names, profiles),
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
    for (const measure of this.scoring.measures) {
      const sample = measure.sample?.(result, seat);
      if (sample) account.addSample(measure.key, sample);
    }
    const isSuspectWin = hasWon ? this.scoring.isSuspectWin?.(result, seat) : undefined;
    if (isSuspectWin !== undefined) account.addSample(SUSPECT_WINS, [Number(isSuspectWin), 1]);
    for (const { seat: offender, ...evidence } of forfeits) {
      if (offender === seat) account.addForfeit({ game, ...evidence });
    }
  }

  #addToSample(result: GameResult, seat: number, hasWon: boolean): void {
    if (!this.scoring.drawings || result.moves === "") return;
    const { wins, losses } = this.#recordOf(result.players[seat]!);
    (hasWon ? wins : losses).add(result, result.players[1 - seat]!);
  }

  #addPlacing(players: readonly number[], places: readonly number[], seat: number): void {
    const { ahead, meetings } = this.#recordOf(players[seat]!);
    const place = places[seat]!;
    players.forEach((rival, rivalSeat) => {
      if (rivalSeat === seat) return;
      meetings[rival] = (meetings[rival] ?? 0) + 1;
      if (place === -Infinity || place < places[rivalSeat]!) return;
      ahead[rival] = (ahead[rival] ?? 0) + (place > places[rivalSeat]! ? 1 : 0.5);
    });
  }

  #recordOf(player: number): PlayerRecord {
    this.#records[player] ??= {
      accounts: new Map(),
      ahead: [],
      meetings: [],
      wins: new GameSample(),
      losses: new GameSample(),
    };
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
