import { InputError } from "../../common/errors.ts";
import type { Random } from "../../common/random.ts";
import type { Listener } from "../../net/network.ts";
import type { NewPlayer } from "../engine/player.ts";
import type { Level } from "../page/lobby/choices.ts";
import { Leaderboard } from "./leaderboard.ts";
import { MAX_PROGRAM_PORTS, MAX_VISITORS } from "./limits.ts";
import type { LobbyEvent } from "./log.ts";
import { checkedName, sameNameKey } from "./names.ts";
import { pairUp } from "./pairing.ts";
import { ProgramPort } from "./program_port.ts";
import { botSide, PersonSide, programSide, type Side } from "./sides.ts";
import { type Played, Table } from "./table.ts";
import { type Screen, Visitor } from "./visitor.ts";

/** A reload takes less than this. */
const AWAY_MS = 3000;
/** In a round, a person has this long to see a result before being paired again. */
const RESULT_MS = 5000;
/** Where nobody else is kept waiting, the clock only clears away games that were abandoned. */
const PRACTICE_MOVE_MS = 30 * 60_000;

export interface LobbyOptions {
  readonly bots: Readonly<Record<Level, NewPlayer>>;
  /** The time for each move. */
  readonly moveMs: number;
  readonly random: Random;
  /** In milliseconds since 1970, since a round outlives a restart. */
  readonly now: () => number;
  /** Port 0 is any free one. */
  readonly listen: (port: number) => Listener;
  readonly openScreen: (visitor: Visitor, key: string) => Screen;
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

/** Who is here and who is playing whom. All that must last goes through {@link Lobby.apply}. */
export class Lobby {
  /** By {@link sameNameKey}. */
  readonly visitors = new Map<string, Visitor>();
  readonly removed = new Set<string>();
  readonly tables = new Map<number, Table>();
  readonly leaderboard = new Leaderboard();
  readonly options: LobbyOptions;
  round: Round | undefined;
  isDoorOpen = true;
  /** Set when the hall looks different, for whoever shows it to clear. */
  hasChanged = true;
  #games = 0;
  #tablesOpened = 0;

  constructor(options: LobbyOptions) {
    this.options = options;
  }

  get isInRound(): boolean {
    return this.options.now() < (this.round?.endsAt ?? 0);
  }

  find(name: string): Visitor | undefined {
    return this.visitors.get(sameNameKey(name));
  }

  isAway(visitor: Visitor): boolean {
    return !visitor.screen.isWatched && this.options.now() - visitor.seenAt > AWAY_MS;
  }

  /** Whether a game with another visitor could start now. */
  isFree(visitor: Visitor): boolean {
    return !visitor.isPlaying &&
      (visitor.fieldsProgram ? visitor.program!.isWaiting : !this.isAway(visitor));
  }

  record(event: LobbyEvent): void {
    this.options.write(event);
    this.apply(event);
  }

  /** Makes an event take effect, whether it is new or read back after a restart. */
  apply(event: LobbyEvent): void {
    this.hasChanged = true;
    if (event.type === "visitor") {
      const visitor = new Visitor(event.name);
      visitor.screen = this.options.openScreen(visitor, event.key);
      this.visitors.set(sameNameKey(event.name), visitor);
    } else if (event.type === "removed") this.#remove(event.name);
    else if (event.type === "door") this.isDoorOpen = event.isOpen;
    else if (event.type === "round") {
      const { round: number, endsAt } = event;
      if (this.round?.number === number) this.round.endsAt = endsAt;
      else this.round = { number, endsAt, scores: new Leaderboard() };
    } else if (event.type === "game") {
      this.#games = event.game;
      const winner = event.scores.indexOf(1);
      if (!event.isRated || winner < 0) return;
      const names = [event.names[winner]!, event.names[1 - winner]!] as const;
      this.leaderboard.add(...names);
      if (event.round === this.round?.number) this.round?.scores.add(...names);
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

  /** Opens a visitor's own port, which takes programs from `address`. */
  openPort(visitor: Visitor, address: string, port = 0): void {
    const open = [...this.visitors.values()].filter(({ program }) => program).length;
    if (open >= MAX_PROGRAM_PORTS) throw new InputError("No port is left for another program.");
    visitor.program = new ProgramPort(this.options.listen(port), address, () => {
      this.hasChanged = true;
      this.#startProgram(visitor);
      visitor.screen.refresh();
    });
  }

  /** Numbers and logs a finished game. */
  recordGame(played: Played): void {
    const round = played.isRated && this.isInRound ? this.round!.number : undefined;
    this.record({ type: "game", game: this.#games + 1, ...played, round });
  }

  playBot(visitor: Visitor, level: Level, { byProgram = false } = {}): void {
    const bot = botSide(level, this.options.bots[level], visitor.name);
    this.#start([[visitor, byProgram]], bot);
  }

  playEachOther(first: Visitor, second: Visitor): void {
    first.lastOpponent = second.name;
    second.lastOpponent = first.name;
    this.#start([[first, first.fieldsProgram], [second, second.fieldsProgram]]);
  }

  /** Gives up the visitor's game, if one is on. */
  resign(visitor: Visitor, reason: string): void {
    const side = visitor.person ?? visitor.table?.sides.find(({ name }) => name === visitor.name);
    if (side) visitor.table!.quit(side, reason);
  }

  /** Runs the clocks, and pairs whoever is waiting. It must be called a few times a second. */
  tick(): void {
    const now = this.options.now();
    for (const visitor of this.visitors.values()) {
      if (visitor.screen.isWatched) visitor.seenAt = now;
      this.#startProgram(visitor);
    }
    for (const table of this.tables.values()) {
      const moveMs = table.isRated ? this.options.moveMs : PRACTICE_MOVE_MS;
      table.tick(now, moveMs, ({ name }) => {
        const visitor = this.find(name);
        return !visitor || this.isAway(visitor);
      });
    }
    const seekers = [...this.visitors.values()].flatMap((visitor) => {
      const since = this.isFree(visitor) ? this.#seekingSince(visitor) : undefined;
      if (since === undefined || since > now) return [];
      const { name, lastOpponent } = visitor;
      const wins = this.isInRound ? this.round!.scores.winsOf(name) : 0;
      return { visitor, name, lastOpponent, wins, waitedMs: now - since };
    });
    const areOthersPlaying = [...this.tables.values()].some(({ isRated }) => isRated);
    for (const [first, second] of pairUp(seekers, areOthersPlaying)) {
      this.playEachOther(first.visitor, second.visitor);
    }
  }

  close(): void {
    for (const table of this.tables.values()) table.quit(table.sides[0]!, "The lobby closed.");
    this.tables.clear();
    for (const { program } of this.visitors.values()) program?.close();
  }

  #seekingSince(visitor: Visitor): number | undefined {
    if (visitor.seekingSince !== undefined) return visitor.seekingSince;
    if (!this.isInRound || visitor.isSittingOut) return undefined;
    return visitor.finishedAt + (visitor.person ? RESULT_MS : 0);
  }

  #remove(name: string): void {
    const visitor = this.find(name);
    if (!visitor) return;
    this.resign(visitor, "The host removed them.");
    visitor.program?.close();
    visitor.screen.close("The host has removed you from the lobby.");
    this.visitors.delete(sameNameKey(name));
    this.removed.add(sameNameKey(name));
    for (const other of this.visitors.values()) {
      if (other.challenged === visitor) other.challenged = undefined;
    }
  }

  /** A program that plays an AI, or its own author, needs no pairing. */
  #startProgram(visitor: Visitor): void {
    const { program, programOpponent: opponent } = visitor;
    if (!program?.isWaiting || visitor.isPlaying || opponent === "anyone") return;
    // Its author is left to look at the last game for as long as they like.
    if (visitor.person || !visitor.gameRate.allows()) return;
    if (opponent === "me") this.#start([[visitor, true], [visitor, false]]);
    else this.playBot(visitor, opponent, { byProgram: true });
  }

  #start(players: readonly [visitor: Visitor, byProgram: boolean][], bot?: Side): void {
    const visitors = [...new Set(players.map(([visitor]) => visitor))];
    const onChange = (): void => table.onChange();
    for (const visitor of visitors) {
      visitor.table?.onChange();
      for (const shown of [visitor.table, visitor.watching]) shown?.viewers.delete(visitor.screen);
      Object.assign(visitor, { person: undefined, watching: undefined, notice: "" });
      Object.assign(visitor, { seekingSince: undefined, challenged: undefined });
    }
    const sides = players.map(([visitor, byProgram]) => {
      if (byProgram) {
        return programSide(visitor.name, visitor.program!, this.options.moveMs, onChange);
      }
      visitor.person = new PersonSide(visitor.name, onChange);
      return visitor.person;
    });
    this.#tablesOpened++;
    const order = this.options.random.shuffled(bot ? [...sides, bot] : sides);
    const table = new Table(this.#tablesOpened, order, visitors.length === 2);
    for (const visitor of visitors) visitor.table = table;
    table.viewers = new Set(visitors.map(({ screen }) => screen));
    this.tables.set(table.id, table);
    this.hasChanged = true;
    this.#play(table, visitors).catch(this.options.onFailure);
  }

  async #play(table: Table, visitors: readonly Visitor[]): Promise<void> {
    const playing = table.play();
    table.onChange();
    const played = await playing;
    // A game that the lobby's own closing cut short is nobody's loss.
    if (!this.tables.delete(table.id)) return;
    if (played) this.recordGame(played);
    this.hasChanged = true;
    for (const visitor of visitors) {
      visitor.finishedAt = this.options.now();
      // Whoever has walked off would otherwise waste one opponent after another.
      const hasQuit = table.quitter?.side.name === visitor.name;
      if (hasQuit && table.isRated && this.isInRound) visitor.isSittingOut = true;
    }
    table.onChange();
  }
}
