import { Failure } from "../../common/errors.ts";
import { Pending } from "../../common/pending.ts";
import { onAbort } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";
import { HumanPlayer } from "../engine/human_player.ts";
import type { Player } from "../engine/player.ts";
import { outcomeFor, resultOfGame } from "../referee/moves.ts";
import { referee } from "../referee/referee.ts";
import type { SeatConnection } from "../referee/seat.ts";
import { describeFault } from "../rules/fault_text.ts";
import { type Answer, isHit } from "../rules/message.ts";
import { type GameView, NEW_GAME, type Outcome } from "../rules/view.ts";
import { STANDARD_DIALECT } from "../rules/wire.ts";
import { playInMemory } from "./in_memory.ts";
import type { LobbyEvent } from "./log.ts";
import { MoveClock } from "./move_clock.ts";
import { ProgramPort } from "./program_port.ts";
import { type QuitReason, QUITTING } from "./quitting.ts";
import type { SavedGame } from "./saved_games.ts";

/** Where nobody else is kept waiting, the clock only clears away games that were abandoned. */
const PRACTICE_MOVE_MS = 30 * 60_000;
/** In a rated game, the clock waits this many moves' time in all for someone who is away. */
const SPARE_MOVES = 2;
/** The time between shots that a room can follow. */
export const PACE_MS = 400;
/** With no shot for this long, there is nothing to watch. */
const STALLED_MS = 30_000;

/** A person or an AI, or else the port at which a program is waiting. */
export type TablePlayer = Player | ProgramPort;

export type FinishedGame = Omit<Extract<LobbyEvent, { type: "game" }>, "type" | "game">;

/** What a table needs of the lobby. */
export interface TableHost {
  readonly moveMs: number;
  isAway(name: string): boolean;
  /** When their page last gave a sign of life. */
  heardAt(name: string): number;
  /** A name as pages show it. */
  shownName(name: string): string;
  save(table: number, game: SavedGame): void;
}

interface Quit {
  readonly seat: number;
  readonly reason: QuitReason;
  /** Whether the opponent was missing, so that there was no game to leave. */
  readonly isExcused: boolean;
}

/** One game, from the placing to the result. The player in seat 0 fires first. */
export class GameTable {
  /** The pages that show it. */
  readonly viewers = new Set<{ refresh(): void }>();
  /** Whether it is between two visitors. */
  readonly isRated: boolean;
  /** Whether it is a program's practice with an AI, which nobody should have to wait for. */
  readonly isAtFullSpeed: boolean;
  readonly #answers: Answer[] = [];
  readonly #clocks: readonly (MoveClock | undefined)[];
  readonly #ending = new AbortController();
  readonly #pause = new Pending<void>();
  #hits: readonly number[] = [0, 0];
  #nextShotAt = 0;
  /** When a tick first saw this many shots. */
  #progress: { readonly shots: number; readonly at: number } | undefined;
  #hasBegun = false;
  #ended: FinishedGame | "called-off" | undefined;
  #quit: Quit | undefined;

  /** `game` may be partly played, and is kept up to date. `players` are by seat. */
  constructor(
    readonly id: number,
    readonly game: SavedGame,
    readonly players: readonly TablePlayer[],
    private readonly host: TableHost,
  ) {
    const [first, second] = game.seats;
    this.isRated = first!.name !== second!.name && game.seats.every(({ kind }) => kind !== "ai");
    const moveMs = this.isRated ? host.moveMs : PRACTICE_MOVE_MS;
    const spareMs = this.isRated ? SPARE_MOVES * moveMs : 0;
    this.#clocks = players.map((player, seat) =>
      player instanceof HumanPlayer
        ? new MoveClock(player, moveMs, spareMs, () => host.heardAt(game.seats[seat]!.name))
        : undefined
    );
    this.isAtFullSpeed = !this.#hasPerson && !this.isRated;
  }

  /** By seat, as pages show them. */
  get names(): string[] {
    return this.game.seats.map(({ name }) => this.host.shownName(name));
  }

  /** By seat. */
  get hits(): readonly number[] {
    return this.#hits;
  }

  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  get isOver(): boolean {
    return this.#ended !== undefined;
  }

  get #hasPerson(): boolean {
    return this.#clocks.some(Boolean);
  }

  /** The people at it who have lost the connection. */
  get awayNames(): string[] {
    return this.#ended ? [] : this.names.filter((_, seat) => this.#isAway(seat));
  }

  /** Whether shots are being fired, rather than ships placed or nothing done. */
  isLive(now: number): boolean {
    return this.#hasBegun && now - (this.#progress?.at ?? now) < STALLED_MS;
  }

  /** What anyone may see, up to so many shots: the answers, and no ship that is afloat. */
  publicView(shots = Infinity): GameView {
    const answers = this.#answers.slice(0, shots);
    const outcome = answers.length === this.#answers.length ? this.#outcomeFrom(0) : undefined;
    const turn = answers.length % 2 === 0 ? "your-turn" : "their-turn";
    return {
      ...NEW_GAME,
      phase: outcome ? "over" : this.#hasBegun ? turn : "waiting",
      first: "you",
      shots: answers.filter((_, turn) => turn % 2 === 0),
      opponentShots: answers.filter((_, turn) => turn % 2 === 1),
      outcome,
    };
  }

  /** As the player in this seat is told it. */
  outcomeAt(seat: number): Outcome | undefined {
    const outcome = this.#outcomeFrom(seat);
    if (!outcome?.error || this.#quit?.seat !== seat) return outcome;
    return { ...outcome, error: QUITTING[this.#quit.reason][1] };
  }

  /** Whether a side forfeited, or called the game off though its opponent was there. */
  wasAbandonedBy(seat: number): boolean {
    if (this.#ended === "called-off") return this.#quit!.seat === seat && !this.#quit!.isExcused;
    return this.#ended?.forfeits?.some((forfeit) => forfeit.seat === seat) ?? false;
  }

  /** Gives nothing if the game was called off before it began. */
  async play(): Promise<FinishedGame | undefined> {
    this.#save();
    const ended = this.#ended = await this.#playOut();
    this.#ending.abort();
    for (const [seat, player] of this.players.entries()) {
      if (player instanceof ProgramPort) player.finish(() => this.outcomeAt(seat)!);
    }
    return ended === "called-off" ? undefined : ended;
  }

  refresh(): void {
    for (const viewer of this.viewers) viewer.refresh();
  }

  /** Ends the game at once, whoever's turn it is. */
  quit(seat: number, reason: QuitReason): void {
    if (this.#ending.signal.aborted) return;
    const isKeptWaiting = this.#isPlacing(1 - seat) && !this.#isPlacing(seat);
    const isExcused = this.#clocks[seat] !== undefined && (this.#isAway(1 - seat) || isKeptWaiting);
    this.#quit = { seat, reason, isExcused };
    this.#ending.abort(new Failure(QUITTING[reason][0]));
  }

  /** Runs the clocks of the people at it, and keeps the pace of a game that has none. */
  tick(now: number): void {
    for (const [seat, clock] of this.#clocks.entries()) {
      if (!clock?.hasRunOut(now)) continue;
      this.quit(seat, this.#isAway(seat) ? "away" : "late");
    }
    const shots = this.#answers.length;
    if (this.#hasBegun && this.#progress?.shots !== shots) this.#progress = { shots, at: now };
    if (now < this.#nextShotAt || !this.#pause.answer()) return;
    this.#nextShotAt = Math.max(now, this.#nextShotAt + PACE_MS);
  }

  /** When this seat must have moved, or else the other, if the game is waiting for a person. */
  dueAt(seat: number, now: number): number | undefined {
    if (this.#ended) return undefined;
    const dueOf = (seat: number) => this.#clocks[seat]?.dueAt(now, this.#isAway(seat));
    return dueOf(seat) ?? dueOf(1 - seat);
  }

  /** It is worded afresh each time, since the host may have removed a name since. */
  #outcomeFrom(seat: number): Outcome | undefined {
    if (this.#ended !== "called-off") {
      return this.#ended && outcomeFor(seat, this.#ended, this.names);
    }
    const { seat: quitter, reason } = this.#quit!;
    const error = `${this.names[quitter]} called the game off. ${QUITTING[reason][0]}`;
    return { result: "aborted", error };
  }

  #isAway(seat: number): boolean {
    const { name, kind } = this.game.seats[seat]!;
    return kind === "person" && this.host.isAway(name);
  }

  #isPlacing(seat: number): boolean {
    const player = this.players[seat];
    return player instanceof HumanPlayer && player.isPlacing;
  }

  #save(): void {
    if (!this.isAtFullSpeed && !this.#ending.signal.aborted) this.host.save(this.id, this.game);
  }

  async #playOut(): Promise<FinishedGame | "called-off"> {
    let connections: SeatConnection[];
    try {
      connections = await Promise.all(this.players.map((_, seat) => this.#connect(seat)));
      this.#ending.signal.throwIfAborted();
    } catch (error) {
      if (!this.#quit) throw error;
      return "called-off";
    }
    this.#hasBegun = true;
    this.refresh();
    const { offences } = await referee(connections, { onAnswer: (it) => this.#note(it) });
    const quit = this.#answers.at(-1)?.type === "destroyed" ? undefined : this.#quit;
    // Like a person who leaves while placing, a program that goes before it moves gives no win.
    const noShow = offences.find(({ fault, hasMoved }) => fault.kind === "closed" && !hasMoved);
    if (noShow && !quit && this.isRated) {
      this.quit(noShow.seat, "noShow");
      return "called-off";
    }
    const forfeits = quit ? [{ seat: quit.seat, reason: QUITTING[quit.reason][0] }] : offences.map(
      ({ seat, fault }) => {
        const subject = this.players[seat] instanceof ProgramPort ? "The program" : "It";
        return { seat, reason: describeFault(fault, subject) };
      },
    );
    const { seats, round } = this.game;
    const names = seats.map(({ name }) => name);
    return { ...resultOfGame(this.#answers, forfeits), names, isRated: this.isRated, round };
  }

  async #note(answer: Answer): Promise<void> {
    const seat = this.#answers.length % 2;
    if (isHit(answer)) this.#hits = this.#hits.with(seat, this.#hits[seat]! + 1);
    this.#answers.push(answer);
    if (this.#answers.length > this.game.shots.length) {
      this.game.shots.push(answer.cell);
      this.#save();
    }
    this.refresh();
    if (this.#hasPerson || this.isAtFullSpeed || answer.type === "destroyed") return;
    // If the game is quit meanwhile, the referee finds the connections closed.
    await this.#pause.ask(this.#ending.signal).catch(() => {});
  }

  /** Settles once the player has a fleet. */
  async #connect(seat: number): Promise<SeatConnection> {
    const player = this.players[seat]!;
    const isProgram = player instanceof ProgramPort;
    const onClose = (): void => this.#hasBegun ? undefined : this.quit(seat, "noShow");
    const transport = isProgram ? player.take(onClose) : await this.#seat(player, seat);
    onAbort(this.#ending.signal, () => transport.close());
    const connection = { transport, role: "client", dialect: STANDARD_DIALECT } as const;
    if (!isProgram) return { ...connection, moveMs: undefined };
    const trace = (line: string): void => {
      player.trace(line);
      this.refresh();
    };
    return { ...connection, moveMs: this.host.moveMs, trace };
  }

  async #seat(player: Player, seat: number): Promise<Transport> {
    const { seats, shots } = this.game;
    const fleet = seats[seat]!.fleet ??= await player.placeFleet(this.#ending.signal);
    this.#save();
    const earlierShots = shots.filter((_, turn) => turn % 2 === seat);
    return playInMemory(player, { fleet, earlierShots, onEvent: () => this.refresh() });
  }
}
