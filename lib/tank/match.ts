import type { Command } from "./grid.ts";
import type { Refusal, ServerMessage } from "./message.ts";
import type { Scene } from "./scene.ts";
import type { Setup } from "./setup.ts";
import { startingTanks, World } from "./world.ts";

/** Past this many in a second, a player's commands are refused unheard, to bound memory. */
const MAX_COMMANDS_PER_SECOND = 60;

export interface Entrant {
  readonly name: string;
  /** Must not block. */
  deliver(message: ServerMessage): void;
}

/** What must be kept to play a game again. Times count from its start. */
export type MatchEvent =
  | { readonly type: "start"; readonly setup: Setup; readonly names: readonly string[] }
  | {
    readonly type: "command";
    readonly at: number;
    readonly seat: number;
    readonly command: Command;
  }
  | { readonly type: "end"; readonly points: readonly number[] };

export interface MatchOptions {
  /** Players whose seats are kept, after those of everyone who joins. They start no timer. */
  readonly reserves?: readonly Entrant[];
  readonly onEvent?: (event: MatchEvent) => void;
}

/** A lobby and then a world, with the players to tell about both. Callers pass in the time. */
export class Match {
  readonly #setup: Setup;
  readonly #entrants: Entrant[] = [];
  readonly #reserves: readonly Entrant[];
  readonly #onEvent: MatchOptions["onEvent"];
  readonly #recentCommands = new Map<Entrant, { second: number; count: number }>();
  #startsAt = Infinity;
  #now = 0;
  #world: World | undefined;

  constructor(setup: Setup, { reserves = [], onEvent }: MatchOptions = {}) {
    this.#setup = setup;
    this.#reserves = reserves;
    this.#onEvent = onEvent;
    if (this.#isFull) this.#startsAt = 0;
  }

  get isOver(): boolean {
    return this.#world?.isOver ?? false;
  }

  /** The next time at which something happens by itself. */
  get nextAt(): number {
    return this.#startsAt + (this.#world?.nextAt ?? 0);
  }

  /** Seats and welcomes a player, or says why not. */
  join(entrant: Entrant): Refusal | undefined {
    if (this.#world) return this.isOver ? "GAME_HAS_FINISHED" : "GAME_ALREADY_STARTED";
    if (this.#entrants.includes(entrant)) return "ALREADY_ADDED";
    if (this.#isFull) return "PLAYERS_FULL";
    const { startDelayMs, startsWhenFull } = this.#setup.rules;
    const fillsGame = this.#taken + 1 === this.#setup.rules.players;
    this.#startsAt = Math.min(
      this.#startsAt,
      this.#now + (startsWhenFull && fillsGame ? 0 : startDelayMs),
    );
    this.#seat(entrant);
  }

  /** Starts at the next `advance`, whatever the timer says. */
  startNow(): void {
    if (!this.#world) this.#startsAt = this.#now;
  }

  /** `entrant` is undefined for a stranger. */
  command(entrant: Entrant | undefined, command: Command): Refusal | undefined {
    if (this.isOver) return "GAME_HAS_FINISHED";
    if (!this.#world) return "GAME_NOT_STARTED_YET";
    if (!entrant || !this.#entrants.includes(entrant)) return "NOT_A_VALID_CONTESTANT";
    if (this.#isFlooding(entrant)) return "TOO_QUICK";
    const seat = this.#entrants.indexOf(entrant);
    this.#onEvent?.({ type: "command", at: this.#now - this.#startsAt, seat, command });
    return this.#world.command(seat, command);
  }

  /** `now` is whole milliseconds on any clock that starts at 0 or later. */
  advance(now: number): void {
    this.#now = now;
    if (this.isOver || now < this.#startsAt) return;
    const world = this.#world ?? this.#start();
    for (const message of world.advance(now - this.#startsAt)) this.#broadcast(message);
    if (!world.isOver) return;
    this.#onEvent?.({ type: "end", points: this.scene().tanks.map(({ points }) => points) });
  }

  /** The arena as it really is, with `viewer` marked if it has a seat. */
  scene(viewer?: Entrant): Scene {
    const seated = this.#world ? this.#entrants : [...this.#entrants, ...this.#reserves];
    const names = seated.map(({ name }) => name);
    const you = viewer && seated.includes(viewer) ? seated.indexOf(viewer) : undefined;
    if (this.#world) return { ...this.#world.scene(names), you };
    const now = this.#startsAt === Infinity ? 0 : this.#now - this.#startsAt;
    return { ...new World(this.#setup, seated.length).scene(names), phase: "lobby", now, you };
  }

  get #taken(): number {
    return this.#entrants.length + this.#reserves.length;
  }

  get #isFull(): boolean {
    return this.#taken >= this.#setup.rules.players;
  }

  #seat(entrant: Entrant): void {
    const pose = startingTanks(this.#setup, this.#entrants.push(entrant)).at(-1)!;
    entrant.deliver({ type: "welcome", seat: pose.seat, pose, terrain: this.#setup.terrain });
  }

  #start(): World {
    const setup = this.#setup;
    for (const entrant of this.#reserves) this.#seat(entrant);
    this.#startsAt = this.#now;
    this.#world = new World(setup, this.#entrants.length);
    this.#onEvent?.({ type: "start", setup, names: this.#entrants.map(({ name }) => name) });
    const starts = startingTanks(setup, this.#entrants.length);
    this.#broadcast({ type: "start", starts, terrain: setup.terrain });
    return this.#world;
  }

  #broadcast(message: ServerMessage): void {
    for (const entrant of this.#entrants) entrant.deliver(message);
  }

  #isFlooding(entrant: Entrant): boolean {
    const second = Math.floor(this.#now / 1000);
    const recent = this.#recentCommands.get(entrant);
    const count = recent?.second === second ? recent.count + 1 : 1;
    this.#recentCommands.set(entrant, { second, count });
    return count > MAX_COMMANDS_PER_SECOND;
  }
}
