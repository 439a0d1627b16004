import { type Accusation, AuditBook } from "./audit_book.ts";
import type { GameResult } from "./game_result.ts";
import type { Header } from "./results.ts";
import { sprtVerdict } from "./sprt.ts";
import { Standings, type Table } from "./standings.ts";
import type { Unplayable } from "./tournament.ts";

export interface Named {
  readonly name: string;
  readonly id?: string;
  readonly reason: string;
}

export interface Summary extends Table {
  readonly kind: string;
  readonly seed: number;
  readonly games: number;
  readonly scheduled: number;
  /** The first and last number of each run of games that has no result. */
  readonly missing: readonly (readonly [number, number])[];
  readonly sprt?: string;
  readonly unplayable: readonly Unplayable[];
  /** How many unrated audit games were played. */
  readonly audits: number;
  /** Those that failed their audit. They and their games are left out of everything else. */
  readonly disqualified: readonly Named[];
  /** Those that gave an answer that no fixed fleet could have given, with the first such. */
  readonly liars: readonly Named[];
}

/** Which of a tournament's games have been played. Each counts once, in whatever order they come. */
export class Ledger {
  #header: Header;
  #seen: Uint8Array;
  readonly #standings: Standings;
  readonly #audits: AuditBook;
  #games = 0;

  constructor(header: Header) {
    this.#header = header;
    this.#seen = new Uint8Array(header.schedule.games + 1);
    this.#standings = new Standings(header.game);
    this.#audits = new AuditBook(header.game.newAuditTrial);
  }

  get header(): Header {
    return this.#header;
  }

  /** Takes a later header of the same tournament, unless that knows of fewer entrants. */
  extend(header: Header): void {
    if (header.schedule.games < this.#header.schedule.games) return;
    this.#header = header;
    const seen = new Uint8Array(header.schedule.games + 1);
    seen.set(this.#seen);
    this.#seen = seen;
  }

  get games(): number {
    return this.#games;
  }

  has(game: number): boolean {
    return this.#seen[game] === 1;
  }

  /** The conclusion of a sequential test, as a sentence, once there is one. */
  get sprt(): string | undefined {
    const { entrants, sprtElo } = this.#header.tournament;
    if (sprtElo === undefined) return undefined;
    const [first, second] = entrants.map(({ name }) => name);
    const standings = this.#standings;
    const verdict = sprtVerdict(standings.timesAhead(0, 1), standings.timesAhead(1, 0), sprtElo);
    return verdict && {
      first: `${first} is stronger than ${second}.`,
      second: `${second} is stronger than ${first}.`,
      level: `${first} and ${second} are within ${sprtElo} Elo of each other.`,
    }[verdict];
  }

  add(result: GameResult): void {
    if (this.has(result.game)) return;
    this.#seen[result.game] = 1;
    this.#games++;
    this.#standings.add(result);
    this.#audits.add(result);
  }

  summary(): Summary {
    const { kind, seed, entrants } = this.#header.tournament;
    const { games, isOpen } = this.#header.schedule;
    const named = ({ player, reason }: Accusation): Named => ({
      name: entrants[player]!.name,
      id: entrants[player]!.id,
      reason,
    });
    const cheats = this.#audits.accused({ isProved: true });
    const table = this.#standings.table(entrants, cheats.map(({ player }) => player));
    const suspected = this.#audits.accused({ isProved: false }).map((suspect) =>
      named(suspect).name
    );
    return {
      kind,
      seed,
      games: this.#games,
      scheduled: isOpen ? this.#games : games,
      missing: this.sprt || isOpen ? [] : this.#missing(),
      sprt: this.sprt,
      ...table,
      suspects: [...new Set([...table.suspects, ...suspected])],
      audits: this.#audits.games,
      disqualified: cheats.map(named),
      liars: this.#audits.liars().map(named),
      unplayable: this.#header.unplayable,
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
