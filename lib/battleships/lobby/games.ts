import { InputError } from "../../common/errors.ts";
import type { Random } from "../../common/random.ts";
import { quote } from "../../common/text.ts";
import { HumanPlayer } from "../engine/human_player.ts";
import type { NewPlayer } from "../engine/player.ts";
import type { SavedGame } from "./saved_games.ts";
import { type FinishedGame, GameTable, type TableHost } from "./table.ts";
import type { Visitor } from "./visitor.ts";

export interface GamesOptions {
  /** By name, in the order that pages offer them. */
  readonly bots: ReadonlyMap<string, { readonly label: string; readonly newPlayer: NewPlayer }>;
  /** The time for each move. */
  readonly moveMs: number;
  readonly random: Random;
  /** Keeps a table's game for a restart, or with no game forgets it. */
  readonly save: (table: number, game: SavedGame | undefined) => void;
  /** Told of a bug, or of a log that cannot be written. */
  readonly onFailure: (error: unknown) => void;
}

interface GamesHost extends Pick<TableHost, "isAway" | "heardAt" | "shownName"> {
  onStart(): void;
  /** There is no result if the game was called off. */
  onEnd(table: GameTable, result: FinishedGame | undefined, visitors: readonly Visitor[]): void;
}

/** Who is to take a seat. */
interface Party extends Pick<SavedGame["seats"][number], "name" | "kind"> {
  /** Absent for an AI, and for a program that plays its own author. */
  readonly visitor?: Visitor;
}

/** The games that are on. It seats their players, and sees each game to its end. */
export class Games {
  readonly tables = new Map<number, GameTable>();
  #lastId = 0;

  constructor(private readonly options: GamesOptions, private readonly host: GamesHost) {}

  requireBot(level: string): void {
    if (!this.options.bots.has(level)) {
      throw new InputError(`There is no AI called ${quote(level)}.`);
    }
  }

  startWithBot(visitor: Visitor, level: string, kind: Party["kind"] = "person"): void {
    this.requireBot(level);
    this.#start([{ name: visitor.name, kind, visitor }, { name: level, kind: "ai" }]);
  }

  startRated(first: Visitor, second: Visitor, round?: number): void {
    const parties = [first, second].map((visitor): Party => (
      { name: visitor.name, kind: visitor.isPlayedByProgram ? "program" : "person", visitor }
    ));
    this.#start(parties, round);
  }

  /** Starts a game for their program, if it is waiting to play an AI or its own author. */
  startPractice(visitor: Visitor): void {
    const { name, program } = visitor;
    if (!program?.isWaiting || visitor.isPlaying || visitor.isPlayedByProgram) return;
    // An author who is looking at the result of their own game is not interrupted.
    if (visitor.game?.human || !program.gameRate.allows()) return;
    if (program.opponent !== "me") return this.startWithBot(visitor, program.opponent, "program");
    this.#start([{ name, kind: "person", visitor }, { name, kind: "program" }]);
  }

  /** Carries on with a game from before a restart, unless one of its players has gone. */
  resume(id: number, game: SavedGame, find: (name: string) => Visitor | undefined): void {
    this.#lastId = Math.max(this.#lastId, id);
    const visitors = game.seats.map(({ name, kind }) => kind === "ai" ? undefined : find(name));
    const isBack = game.seats.every(({ name, kind }, seat) =>
      kind === "ai"
        ? this.options.bots.has(name)
        : kind === "person" && visitors[seat]?.isPlaying === false
    );
    if (isBack) return this.#open(id, game, visitors);
    this.options.save(id, undefined);
    for (const visitor of visitors) {
      visitor?.tell(
        "The lobby was restarted, and your game could not go on. It counts for nobody.",
      );
    }
  }

  /** The games are left as they were saved, so nobody loses one. */
  close(): void {
    for (const table of this.tables.values()) table.quit(0, "closed");
    this.tables.clear();
  }

  #start(parties: readonly Party[], round?: number): void {
    const seated = this.options.random.shuffled(parties);
    const seats = seated.map(({ name, kind }) => ({ name, kind, layoutSeed: crypto.randomUUID() }));
    this.#open(++this.#lastId, { seats, round, shots: [] }, seated.map(({ visitor }) => visitor));
  }

  /** `seated` is by seat. */
  #open(id: number, game: SavedGame, seated: readonly (Visitor | undefined)[]): void {
    const { bots, moveMs, save, onFailure } = this.options;
    const visitors = seated.filter((visitor) => visitor !== undefined);
    const players = game.seats.map(({ name, kind }, seat) => {
      const visitor = seated[seat] ?? visitors[0]!;
      if (kind === "ai") return bots.get(name)!.newPlayer(visitor.name);
      return kind === "program" ? visitor.program! : new HumanPlayer();
    });
    const table = new GameTable(id, game, players, { ...this.host, moveMs, save });
    seated.forEach((visitor, seat) => visitor?.startGame(table, seat));
    this.tables.set(id, table);
    this.#play(table, visitors).catch(onFailure);
    this.host.onStart();
    table.refresh();
  }

  async #play(table: GameTable, visitors: readonly Visitor[]): Promise<void> {
    const result = await table.play();
    if (!this.tables.delete(table.id)) return;
    // Forgotten first, so that a kill just here cannot make it count twice.
    this.options.save(table.id, undefined);
    this.host.onEnd(table, result, visitors);
  }
}
