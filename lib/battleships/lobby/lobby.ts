import { InputError, messageOf } from "../../common/errors.ts";
import type { Listener } from "../../net/network.ts";
import { NameClaims } from "./claims.ts";
import { Games, type GamesOptions } from "./games.ts";
import { Leaderboard } from "./leaderboard.ts";
import { MAX_PROGRAM_PORTS, MAX_VISITORS } from "./limits.ts";
import type { LobbyEvent } from "./log.ts";
import { checkedName, REMOVED_NAME, sameNameKey } from "./names.ts";
import { pairUp } from "./pairing.ts";
import { ProgramPort } from "./program_port.ts";
import { Projector } from "./projector.ts";
import { Round } from "./round.ts";
import type { SavedGame } from "./saved_games.ts";
import type { FinishedGame, GameTable } from "./table.ts";
import { Visitor, type VisitorPage } from "./visitor.ts";

export interface LobbyOptions extends GamesOptions {
  /** In milliseconds since 1970, since a round outlives a restart. */
  readonly now: () => number;
  /** Port 0 is any free one. */
  readonly listen: (port: number) => Listener;
  readonly openPage: (visitor: Visitor, key: string) => VisitorPage;
  /** Keeps an event, before it takes effect. */
  readonly write: (event: LobbyEvent) => void;
}

/** Who is here, and who is to play whom. Whatever must outlive a restart is a logged event. */
export class Lobby {
  /** By {@link sameNameKey}. */
  readonly visitors = new Map<string, Visitor>();
  readonly #removed = new Set<string>();
  readonly leaderboard = new Leaderboard(this.#removed);
  /** Oldest first. */
  readonly rounds: Round[] = [];
  readonly claims = new NameClaims();
  readonly projector = new Projector();
  readonly games: Games;
  isDoorOpen = true;
  /** Whether the hall has changed since it was last sent to the pages. */
  hasChanged = true;
  #gamesLogged = 0;

  constructor(readonly options: LobbyOptions) {
    this.games = new Games(options, {
      isAway: (name) => this.find(name)?.isAway(options.now()) ?? true,
      heardAt: (name) => this.find(name)?.heardAt ?? -Infinity,
      shownName: (name) => this.#removed.has(name) ? REMOVED_NAME : name,
      onStart: () => {
        this.hasChanged = true;
        // A program's practice would be over before the next tick.
        if (!this.projector.feature) this.#project();
      },
      onEnd: (table, result, visitors) => this.#finish(table, result, visitors),
    });
  }

  /** The round that is on, if one is. */
  get round(): Round | undefined {
    const latest = this.rounds.at(-1);
    return latest?.isOver(this.options.now()) ? undefined : latest;
  }

  find(name: string): Visitor | undefined {
    return this.visitors.get(sameNameKey(name));
  }

  /** The visitor whom they are playing, or whose result they are looking at. */
  opponentOf({ game }: Visitor): Visitor | undefined {
    return game?.table.isRated ? this.find(game.table.game.seats[1 - game.seat]!.name) : undefined;
  }

  /** Logs an event, and only then lets it take effect. */
  record(event: LobbyEvent): void {
    this.options.write(event);
    this.#apply(event);
  }

  /** Carries on from an earlier run, with its visitors' ports and the games that were on. */
  restore(
    events: Iterable<LobbyEvent>,
    games: ReadonlyMap<number, SavedGame>,
    warn: (text: string) => void,
  ): void {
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
    for (const [id, game] of [...games]) this.games.resume(id, game, (name) => this.find(name));
  }

  enter(typed: string, key: string): void {
    if (!this.isDoorOpen) throw new InputError("The host has closed the door.");
    const name = checkedName(typed);
    if (this.find(name)) {
      throw new InputError(
        "That name is taken. Choose another, or ask for it back if it is yours.",
      );
    }
    if ([...this.#removed].some((it) => sameNameKey(it) === sameNameKey(name))) {
      throw new InputError("That name is taken. Choose another.");
    }
    if (this.visitors.size >= MAX_VISITORS) throw new InputError("The lobby is full.");
    this.record({ type: "visitor", name, key });
  }

  /** Sets whom a visitor's program plays. If they have no port, opens one for `address` alone. */
  connectProgram(visitor: Visitor, opponent: string, address: string, port = 0): void {
    if (opponent !== "me" && opponent !== "anyone") this.games.requireBot(opponent);
    if (visitor.program) {
      visitor.program.opponent = opponent;
      return;
    }
    const open = [...this.visitors.values()].filter(({ program }) => program).length;
    if (open >= MAX_PROGRAM_PORTS) throw new InputError("No port is left for another program.");
    visitor.program = new ProgramPort(this.options.listen(port), address, opponent, () => {
      this.hasChanged = true;
      this.games.startPractice(visitor);
      visitor.refresh();
    });
  }

  /** Numbers and logs a finished game. It counts in a round only if it began and ended in it. */
  recordGame(game: FinishedGame): void {
    const round = game.round === this.round?.number ? game.round : undefined;
    this.record({ type: "game", game: this.#gamesLogged + 1, ...game, round });
  }

  /** Runs the clocks, and pairs whoever is waiting. It must be called a few times a second. */
  tick(): void {
    const now = this.options.now();
    for (const visitor of this.visitors.values()) {
      visitor.notePresence(now);
      this.games.startPractice(visitor);
      const { challenged } = visitor;
      if (!challenged || challenged.isFree(now)) continue;
      visitor.challenge(undefined);
      visitor.tell(`${challenged.name} is no longer free.`);
    }
    for (const table of this.games.tables.values()) table.tick(now);
    this.#pairSeekers(now);
    this.#project();
  }

  close(): void {
    this.games.close();
    for (const { program } of this.visitors.values()) program?.close();
  }

  #apply(event: LobbyEvent): void {
    this.hasChanged = true;
    if (event.type === "visitor") this.#admit(event.name, event.key);
    else if (event.type === "removed") this.#remove(event.name);
    else if (event.type === "door") this.isDoorOpen = event.isOpen;
    else if (event.type === "round") this.#setRound(event.round, event.endsAt);
    else if (event.type === "sitting-out") {
      const visitor = this.find(event.name);
      if (visitor) visitor.isSittingOut = event.isOut;
    } else if (event.type === "game") {
      this.#gamesLogged = event.game;
      const winner = event.scores.indexOf(1);
      if (!event.isRated || winner < 0) return;
      const names = [event.names[winner]!, event.names[1 - winner]!] as const;
      this.leaderboard.add(...names);
      this.rounds.findLast(({ number }) => number === event.round)?.scores.add(...names);
    }
  }

  #admit(name: string, key: string): void {
    const openPage = (visitor: Visitor): VisitorPage => this.options.openPage(visitor, key);
    const visitor = this.find(name);
    if (!visitor) return void this.visitors.set(sameNameKey(name), new Visitor(name, openPage));
    visitor.page.close("The host has moved your name to another browser.");
    visitor.page = openPage(visitor);
    this.claims.settle(name);
  }

  #setRound(number: number, endsAt: number): void {
    const latest = this.rounds.at(-1);
    if (latest?.number === number) latest.endsAt = endsAt;
    else {
      this.rounds.push(new Round(number, endsAt, this.#removed));
      for (const visitor of this.visitors.values()) visitor.beginRound();
    }
  }

  #remove(name: string): void {
    const visitor = this.find(name);
    if (!visitor) return;
    visitor.resign("removed");
    visitor.watch(undefined);
    visitor.program?.close();
    visitor.page.close("The host has removed you from the lobby.");
    this.visitors.delete(sameNameKey(name));
    this.#removed.add(visitor.name);
    this.claims.settle(visitor.name);
    for (const other of this.visitors.values()) {
      if (other.challenged === visitor) other.challenge(undefined);
      if (other.notice.startsWith(`${visitor.name} `)) other.notice = "";
      other.refresh();
    }
  }

  #pairSeekers(now: number): void {
    const { round } = this;
    const seekers = [...this.visitors.values()].flatMap((visitor) => {
      const from = visitor.pairableFrom(round !== undefined);
      if (from === undefined || from > now || !visitor.isFree(now)) return [];
      const { name, lastOpponent } = visitor;
      const wins = round?.scores.winsOf(name) ?? 0;
      return { visitor, name, lastOpponent, wins, waitedMs: now - from };
    });
    const areOthersPlaying = [...this.games.tables.values()].some(({ isRated }) => isRated);
    for (const [first, second] of pairUp(seekers, areOthersPlaying)) {
      this.games.startRated(first.visitor, second.visitor, round?.number);
    }
  }

  #project(): void {
    this.projector.tick(this.options.now(), [...this.games.tables.values()], this.rounds.at(-1));
  }

  #finish(table: GameTable, result: FinishedGame | undefined, visitors: readonly Visitor[]): void {
    if (result) this.recordGame(result);
    this.hasChanged = true;
    const isInRound = this.round !== undefined && this.round.number === table.game.round;
    for (const visitor of visitors) {
      // They may have walked away, or their program may fail every game and hand out wins.
      if (isInRound && table.wasAbandonedBy(visitor.game!.seat)) {
        this.record({ type: "sitting-out", name: visitor.name, isOut: true });
      }
      visitor.finishGame(this.options.now());
    }
  }
}
