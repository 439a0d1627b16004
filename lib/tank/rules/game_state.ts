import type { Command } from "./grid.ts";
import type { Refusal, ServerMessage } from "./message.ts";
import type { LoggedEvent, Unlogged } from "./record.ts";
import { isAlive, type Scene } from "./scene.ts";
import type { Setup } from "./setup.ts";
import { startingTanks, World } from "./world.ts";

/** Past this many in a second, a player's commands are refused and not logged, to bound memory. */
const MAX_COMMANDS_PER_SECOND = 60;

export interface Participant {
  readonly name: string;
  /** Must not block. */
  deliver(message: ServerMessage): void;
  /** Settles once all that was delivered has been sent, if that takes time. */
  flushed?(): Promise<void>;
}

export interface GameStateOptions {
  /** Seated at the start, after everyone who joined. They do not begin the countdown. */
  readonly reserves?: readonly Participant[];
  readonly onEvent?: (event: LoggedEvent) => void;
}

/** One game: its lobby, then its {@link World}, and its participants. Callers pass in the time. */
export class GameState {
  readonly #participants: Participant[] = [];
  /** Those who left the lobby. Their seats stay vacant, since the others already know their own. */
  readonly #departed = new Set<Participant>();
  readonly #reserves: readonly Participant[];
  readonly #onEvent: GameStateOptions["onEvent"];
  readonly #recentCommands = new Map<Participant, { second: number; count: number }>();
  readonly #unlogged: Unlogged[] = [];
  #startsAt = Infinity;
  #now = 0;
  #world: World | undefined;

  constructor(private readonly setup: Setup, { reserves = [], onEvent }: GameStateOptions = {}) {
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

  /** Undefined in the lobby. */
  get nextUpdateAt(): number | undefined {
    return this.#world && this.#startsAt + this.#world.nextUpdateAt;
  }

  get living(): Participant[] {
    return this.scene().tanks.filter(isAlive).map(({ seat }) => this.#participants[seat]!);
  }

  /** Seats and welcomes a player, or says why not. */
  join(participant: Participant): Refusal | undefined {
    if (this.#world) return this.isOver ? "GAME_HAS_FINISHED" : "GAME_ALREADY_STARTED";
    if (this.#participants.includes(participant)) return "ALREADY_ADDED";
    if (this.#isFull) return "PLAYERS_FULL";
    const { startDelayMs, startsWhenFull } = this.setup.rules;
    const fillsGame = this.#seatsTaken + 1 === this.setup.rules.players;
    this.#startsAt = Math.min(
      this.#startsAt,
      this.#now + (startsWhenFull && fillsGame ? 0 : startDelayMs),
    );
    this.#seat(participant);
  }

  /** Frees a seat in the lobby for the next to join. Gives false once the game has started. */
  leave(participant: Participant): boolean {
    if (this.#world || !this.#participants.includes(participant)) return false;
    this.#departed.add(participant);
    while (this.#departed.delete(this.#participants.at(-1)!)) this.#participants.pop();
    if (this.#participants.length === 0) this.#startsAt = Infinity;
    return true;
  }

  /** Starts at the next `advance`, whatever the timer says. */
  startNow(): void {
    if (!this.#world) this.#startsAt = this.#now;
  }

  /** `participant` is undefined for a sender who has not joined. */
  command(participant: Participant | undefined, command: Command): Refusal | undefined {
    if (this.isOver) return "GAME_HAS_FINISHED";
    if (!this.#world) return "GAME_NOT_STARTED_YET";
    if (!participant || !this.#participants.includes(participant)) return "NOT_A_VALID_CONTESTANT";
    if (this.#isFlooding(participant)) return this.refuse(participant, "TOO_QUICK");
    const seat = this.#participants.indexOf(participant);
    this.#onEvent?.({ type: "command", at: this.#now - this.#startsAt, seat, command });
    return this.#world.command(seat, command);
  }

  /** Counts a refusal of something that is not logged, so that a replay can still report it. */
  refuse(participant: Participant, refusal: keyof Unlogged): Refusal {
    const seat = this.#participants.indexOf(participant);
    if (!this.#world || this.isOver || seat < 0) return refusal;
    this.#world.countRefusal(seat, refusal);
    while (this.#unlogged.length <= seat) this.#unlogged.push({});
    this.#unlogged[seat]![refusal] = (this.#unlogged[seat]![refusal] ?? 0) + 1;
    return refusal;
  }

  /** `now` is whole milliseconds on any clock that starts at 0 or later. */
  advance(now: number): void {
    this.#now = now;
    if (this.isOver || now < this.#startsAt) return;
    const world = this.#world ?? this.#start();
    for (const message of world.advance(now - this.#startsAt)) this.#broadcast(message);
    if (!world.isOver) return;
    const points = this.scene().tanks.map(({ points }) => points);
    const unlogged = this.#unlogged;
    this.#onEvent?.({ type: "end", points, ...unlogged.length > 0 && { unlogged } });
  }

  /** The arena as it really is, with `viewer` marked if it has a seat. */
  scene(viewer?: Participant): Scene {
    // Until the game is full, a reserve's seat depends on who else will join.
    const seated = this.#world || !this.#isFull ? this.#participants : this.#seatingAtStart();
    const names = seated.map(({ name }) => name);
    const you = viewer && seated.includes(viewer) ? seated.indexOf(viewer) : undefined;
    if (this.#world) return { ...this.#world.scene(names), you };
    const now = this.#startsAt === Infinity ? 0 : this.#now - this.#startsAt;
    const scene = new World(this.setup, seated.length).scene(names);
    const tanks = scene.tanks.filter(({ seat }) => !this.#departed.has(seated[seat]!));
    return { ...scene, phase: "lobby", tanks, now, you };
  }

  /** Reserves take any vacant seats first. */
  #seatingAtStart(): Participant[] {
    const reserves = [...this.#reserves];
    const seated = this.#participants.map((participant) =>
      this.#departed.has(participant) ? reserves.shift() ?? participant : participant
    );
    return [...seated, ...reserves];
  }

  get #seatsTaken(): number {
    return this.#participants.length - this.#departed.size + this.#reserves.length;
  }

  get #isFull(): boolean {
    return this.#seatsTaken >= this.setup.rules.players;
  }

  #seat(participant: Participant): void {
    const vacant = this.#participants.findIndex((seated) => this.#departed.has(seated));
    if (vacant >= 0) this.#departed.delete(this.#participants[vacant]!);
    const seat = vacant >= 0 ? vacant : this.#participants.length;
    this.#participants[seat] = participant;
    const pose = startingTanks(this.setup, seat + 1).at(-1)!;
    participant.deliver({ type: "welcome", seat: pose.seat, pose, terrain: this.setup.terrain });
  }

  #start(): World {
    const setup = this.setup;
    for (const participant of this.#reserves) this.#seat(participant);
    this.#startsAt = this.#now;
    this.#world = new World(setup, this.#participants.length);
    this.#onEvent?.({ type: "start", setup, names: this.#participants.map(({ name }) => name) });
    const starts = startingTanks(setup, this.#participants.length);
    this.#broadcast({ type: "start", starts, terrain: setup.terrain });
    return this.#world;
  }

  #broadcast(message: ServerMessage): void {
    for (const participant of this.#participants) participant.deliver(message);
  }

  #isFlooding(participant: Participant): boolean {
    const second = Math.floor(this.#now / 1000);
    const recent = this.#recentCommands.get(participant);
    const count = recent?.second === second ? recent.count + 1 : 1;
    this.#recentCommands.set(participant, { second, count });
    return count > MAX_COMMANDS_PER_SECOND;
  }
}
