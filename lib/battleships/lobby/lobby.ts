import { InputError, messageOf } from "../../common/errors.ts";
import type { Random } from "../../common/random.ts";
import { quote } from "../../common/text.ts";
import type { Listener } from "../../net/network.ts";
import { HumanPlayer } from "../engine/human_player.ts";
import type { NewPlayer } from "../engine/player.ts";
import { Leaderboard } from "./leaderboard.ts";
import { MAX_PROGRAM_PORTS, MAX_VISITORS } from "./limits.ts";
import type { LobbyEvent } from "./log.ts";
import { checkedName, sameNameKey } from "./names.ts";
import { pairUp } from "./pairing.ts";
import { ProgramPort } from "./program_port.ts";
import { type FinishedGame, GameTable, type NamedPlayer } from "./table.ts";
import { Visitor, type VisitorPage } from "./visitor.ts";

export interface LobbyOptions {
  /** By name, in the order that pages offer them. */
  readonly bots: ReadonlyMap<string, { readonly label: string; readonly newPlayer: NewPlayer }>;
  /** The time for each move. */
  readonly moveMs: number;
  readonly random: Random;
  /** In milliseconds since 1970, since a round outlives a restart. */
  readonly now: () => number;
  /** Port 0 is any free one. */
  readonly listen: (port: number) => Listener;
  readonly openPage: (visitor: Visitor, key: string) => VisitorPage;
  /** Keeps an event, before it takes effect. */
  readonly write: (event: LobbyEvent) => void;
  /** Told of a bug, or of a log that cannot be written. */
  readonly onFailure: (error: unknown) => void;
}

export interface Round {
  readonly number: number;
  endsAt: number;
  readonly scores: Leaderboard;
}

/** Who is here and who is playing whom. Whatever must outlive a restart is a logged event. */
export class Lobby {
  /** By {@link sameNameKey}. */
  readonly visitors = new Map<string, Visitor>();
  readonly removed = new Set<string>();
  readonly tables = new Map<number, GameTable>();
  readonly leaderboard = new Leaderboard();
  round: Round | undefined;
  isDoorOpen = true;
  /** Whether the hall has changed since it was last sent to the pages. */
  hasChanged = true;
  #games = 0;
  #tablesOpened = 0;

  constructor(readonly options: LobbyOptions) {}

  get isInRound(): boolean {
    return this.options.now() < (this.round?.endsAt ?? 0);
  }

  find(name: string): Visitor | undefined {
    return this.visitors.get(sameNameKey(name));
  }

  /** Logs an event, and only then lets it take effect. */
  record(event: LobbyEvent): void {
    this.options.write(event);
    this.#apply(event);
  }

  /** Carries on from the events of an earlier run, and opens its visitors' ports again. */
  restore(events: Iterable<LobbyEvent>, warn: (text: string) => void): void {
    const ports = new Map<string, Extract<LobbyEvent, { type: "port" }>>();
    for (const event of events) {
      if (event.type === "port") ports.set(event.name, event);
      else this.#apply(event);
    }
    for (const { name, port, address, opponent } of ports.values()) {
      const visitor = this.find(name);
      if (!visitor || !port || !opponent) continue;
      try {
        this.connectProgram(visitor, opponent, address, port);
      } catch (error) {
        warn(`${name} must connect their program again. ${messageOf(error)}`);
      }
    }
  }

  enter(typed: string, key: string): void {
    if (!this.isDoorOpen) throw new InputError("The host has closed the door.");
    const name = checkedName(typed);
    if (this.find(name) || this.removed.has(sameNameKey(name))) {
      throw new InputError("That name is taken. Choose another.");
    }
    if (this.visitors.size >= MAX_VISITORS) throw new InputError("The lobby is full.");
    this.record({ type: "visitor", name, key });
  }

  /** Sets whom a visitor's program plays. If they have no port, opens one for `address` alone. */
  connectProgram(visitor: Visitor, opponent: string, address: string, port = 0): void {
    if (opponent !== "me" && opponent !== "anyone") this.#newBot(opponent);
    if (visitor.program) {
      visitor.program.opponent = opponent;
      return;
    }
    const open = [...this.visitors.values()].filter(({ program }) => program).length;
    if (open >= MAX_PROGRAM_PORTS) throw new InputError("No port is left for another program.");
    visitor.program = new ProgramPort(this.options.listen(port), address, opponent, () => {
      this.hasChanged = true;
      this.#startProgram(visitor);
      visitor.page.refresh();
    });
  }

  /** Numbers and logs a finished game. */
  recordGame(game: FinishedGame): void {
    const round = game.isRated && this.isInRound ? this.round!.number : undefined;
    this.record({ type: "game", game: this.#games + 1, ...game, round });
  }

  playBot(
    visitor: Visitor,
    level: string,
    player: NamedPlayer["player"] = new HumanPlayer(),
  ): void {
    const bot = { name: level, player: this.#newBot(level)(visitor.name) };
    this.#start([visitor], [{ name: visitor.name, player }, bot]);
  }

  playEachOther(first: Visitor, second: Visitor): void {
    const players = [first, second].map(({ name, program, isPlayedByProgram }) => (
      { name, player: isPlayedByProgram ? program! : new HumanPlayer() }
    ));
    this.#start([first, second], players);
  }

  /** Runs the clocks, and pairs whoever is waiting. It must be called a few times a second. */
  tick(): void {
    const now = this.options.now();
    for (const visitor of this.visitors.values()) {
      visitor.notePresence(now);
      this.#startProgram(visitor);
    }
    for (const table of this.tables.values()) {
      table.tick(now, (name) => this.find(name)?.isAway(now) ?? true);
    }
    this.#pairSeekers(now);
  }

  close(): void {
    for (const table of this.tables.values()) table.quit(0, "The lobby closed.");
    this.tables.clear();
    for (const { program } of this.visitors.values()) program?.close();
  }

  #apply(event: LobbyEvent): void {
    this.hasChanged = true;
    if (event.type === "visitor") {
      const visitor = new Visitor(event.name, (it) => this.options.openPage(it, event.key));
      this.visitors.set(sameNameKey(event.name), visitor);
    } else if (event.type === "removed") this.#remove(event.name);
    else if (event.type === "door") this.isDoorOpen = event.isOpen;
    else if (event.type === "round") this.#setRound(event.round, event.endsAt);
    else if (event.type === "game") {
      this.#games = event.game;
      const winner = event.scores.indexOf(1);
      if (!event.isRated || winner < 0) return;
      const names = [event.names[winner]!, event.names[1 - winner]!] as const;
      this.leaderboard.add(...names);
      if (event.round === this.round?.number) this.round?.scores.add(...names);
    }
  }

  #setRound(number: number, endsAt: number): void {
    if (this.round?.number === number) this.round.endsAt = endsAt;
    else {
      this.round = { number, endsAt, scores: new Leaderboard() };
      for (const visitor of this.visitors.values()) visitor.joinRound();
    }
  }

  #remove(name: string): void {
    const visitor = this.find(name);
    if (!visitor) return;
    visitor.resign("The host removed them.");
    visitor.program?.close();
    visitor.page.close("The host has removed you from the lobby.");
    this.visitors.delete(sameNameKey(name));
    this.removed.add(sameNameKey(name));
    for (const other of this.visitors.values()) {
      if (other.challenged === visitor) other.challenge(undefined);
    }
  }

  #newBot(level: string): NewPlayer {
    const bot = this.options.bots.get(level);
    if (!bot) throw new InputError(`There is no AI called ${quote(level)}.`);
    return bot.newPlayer;
  }

  #pairSeekers(now: number): void {
    const { isInRound } = this;
    const seekers = [...this.visitors.values()].flatMap((visitor) => {
      const from = visitor.pairableFrom(isInRound);
      if (from === undefined || from > now || !visitor.isFree(now)) return [];
      const { name, lastOpponent } = visitor;
      const wins = isInRound ? this.round!.scores.winsOf(name) : 0;
      return { visitor, name, lastOpponent, wins, waitedMs: now - from };
    });
    const areOthersPlaying = [...this.tables.values()].some(({ isRated }) => isRated);
    for (const [first, second] of pairUp(seekers, areOthersPlaying)) {
      this.playEachOther(first.visitor, second.visitor);
    }
  }

  /** A program that plays an AI, or its own author, needs no pairing. */
  #startProgram(visitor: Visitor): void {
    const { name, program } = visitor;
    if (!program?.isWaiting || visitor.isPlaying || visitor.isPlayedByProgram) return;
    // An author who is looking at the result of their own game is not interrupted.
    if (visitor.game?.human || !visitor.gameRate.allows()) return;
    if (program.opponent !== "me") return this.playBot(visitor, program.opponent, program);
    this.#start([visitor], [{ name, player: new HumanPlayer() }, { name, player: program }]);
  }

  /** Each visitor takes the seat of the player with the same index. */
  #start(visitors: readonly Visitor[], players: readonly NamedPlayer[]): void {
    const seats = this.options.random.shuffled(players);
    this.#tablesOpened++;
    const isRated = visitors.length === 2;
    const table = new GameTable(this.#tablesOpened, seats, isRated, this.options.moveMs);
    visitors.forEach((visitor, n) => visitor.startGame(table, seats.indexOf(players[n]!)));
    this.tables.set(table.id, table);
    this.hasChanged = true;
    this.#play(table, visitors).catch(this.options.onFailure);
    table.refresh();
  }

  async #play(table: GameTable, visitors: readonly Visitor[]): Promise<void> {
    const game = await table.play();
    // A game that was cut short by closing the lobby is nobody's loss.
    if (!this.tables.delete(table.id)) return;
    if (game) this.recordGame(game);
    this.hasChanged = true;
    for (const visitor of visitors) {
      // Someone who quit may have walked away, so the round stops giving them opponents.
      if (table.quitterName === visitor.name && table.isRated && this.isInRound) visitor.sitOut();
      visitor.finishGame(this.options.now());
    }
  }
}
