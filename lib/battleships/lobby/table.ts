import { Failure } from "../../common/errors.ts";
import { onAbort } from "../../common/wait.ts";
import { memoryTransports, type Transport } from "../../net/transport.ts";
import { playGame } from "../engine/game.ts";
import { HumanPlayer } from "../engine/human_player.ts";
import { type Observer, type Player, withChanges } from "../engine/player.ts";
import { outcomeFor, resultOfGame } from "../referee/moves.ts";
import { referee } from "../referee/referee.ts";
import type { SeatConnection } from "../referee/seat.ts";
import { describeFault } from "../rules/fault_text.ts";
import { type Answer, isHit } from "../rules/message.ts";
import { advance, type GameView, NEW_GAME, type Outcome } from "../rules/view.ts";
import { STANDARD_DIALECT } from "../rules/wire.ts";
import type { LobbyEvent } from "./log.ts";
import { ProgramPort } from "./program_port.ts";

/** Placing takes this many moves' time. */
const PLACING_MOVES = 3;
/** Someone who is disconnected when their time runs out gets this many moves' time, once a game. */
const GRACE_MOVES = 2;
/** Where nobody else is kept waiting, the clock only clears away games that were abandoned. */
const PRACTICE_MOVE_MS = 30 * 60_000;

/** A person or an AI, or else the port at which a program is waiting. */
export interface NamedPlayer {
  readonly name: string;
  readonly player: Player | ProgramPort;
}

export type FinishedGame = Omit<Extract<LobbyEvent, { type: "game" }>, "type" | "game" | "round">;

/** One game, from the placing to the result. The player in seat 0 fires first. */
export class GameTable {
  /** The pages that show it. */
  readonly viewers = new Set<{ refresh(): void }>();
  readonly #answers: Answer[] = [];
  readonly #clocks = new Map<HumanPlayer, { turn: number; dueAt: number }>();
  readonly #graced = new Set<HumanPlayer>();
  readonly #ending = new AbortController();
  #hasBegun = false;
  /** By seat, once the game is over. */
  #outcomes: Outcome[] | undefined;
  #quitter: { readonly seat: number; readonly reason: string } | undefined;

  constructor(
    readonly id: number,
    readonly seats: readonly NamedPlayer[],
    readonly isRated: boolean,
    private readonly moveMs: number,
  ) {}

  get names(): string[] {
    return this.seats.map(({ name }) => name);
  }

  /** By seat. */
  get hits(): number[] {
    return this.seats.map((_, seat) => this.#shotsOf(seat).filter(isHit).length);
  }

  /** Who left or ran out of time, if anyone did. */
  get quitterName(): string | undefined {
    return this.#quitter && this.names[this.#quitter.seat];
  }

  /** What anyone may see: the answers, and no ship that is afloat. */
  get publicView(): GameView {
    const turn = this.#answers.length % 2 === 0 ? "your-turn" : "their-turn";
    return {
      ...NEW_GAME,
      phase: this.#outcomes ? "over" : this.#hasBegun ? turn : "waiting",
      first: "you",
      shots: this.#shotsOf(0),
      opponentShots: this.#shotsOf(1),
      outcome: this.#outcomes?.[0],
    };
  }

  /** Gives nothing if the game was called off before both fleets were placed. */
  async play(): Promise<FinishedGame | undefined> {
    let connections: SeatConnection[];
    try {
      connections = await Promise.all(this.seats.map(({ player }) => this.#connect(player)));
    } catch (error) {
      if (!this.#quitter) throw error;
      const reason = `${this.quitterName} called the game off. ${this.#quitter.reason}`;
      this.#end(() => ({ result: "aborted", error: reason }));
      return undefined;
    }
    this.#hasBegun = true;
    const result = resultOfGame(this.#answers, await this.#referee(connections));
    this.#end((seat) => outcomeFor(seat, result, this.names));
    return { ...result, names: this.names, isRated: this.isRated };
  }

  refresh(): void {
    for (const viewer of this.viewers) viewer.refresh();
  }

  /** Ends the game at once, whoever's turn it is. */
  quit(seat: number, reason: string): void {
    if (this.#ending.signal.aborted) return;
    this.#quitter = { seat, reason };
    this.#ending.abort(new Failure(reason));
  }

  /** Runs the clocks of the people at it. `isAway` says whether one has lost the connection. */
  tick(now: number, isAway: (name: string) => boolean): void {
    const moveMs = this.isRated ? this.moveMs : PRACTICE_MOVE_MS;
    for (const [seat, { name, player }] of this.seats.entries()) {
      if (!(player instanceof HumanPlayer)) continue;
      const turn = player.isPlacing ? -1 : player.view.shots.length;
      const clock = this.#clocks.get(player);
      if (!player.isDue) this.#clocks.delete(player);
      else if (clock?.turn !== turn) {
        const moves = player.isPlacing ? PLACING_MOVES : 1;
        this.#clocks.set(player, { turn, dueAt: now + moves * moveMs });
        this.refresh();
      } else if (now < clock.dueAt) continue;
      else if (isAway(name) && !this.#graced.has(player)) {
        this.#graced.add(player);
        clock.dueAt += GRACE_MOVES * moveMs;
        this.refresh();
      } else this.quit(seat, isAway(name) ? "They did not come back." : "Their time ran out.");
    }
  }

  /** When `viewer` must have moved, or else the other person, if the game is waiting for them. */
  dueAt(viewer: HumanPlayer): number | undefined {
    const due = [viewer, ...this.#clocks.keys()].find(({ isDue }) => isDue);
    return due && this.#clocks.get(due)?.dueAt;
  }

  #shotsOf(seat: number): Answer[] {
    return this.#answers.filter((_, turn) => turn % 2 === seat);
  }

  /** Settles once the player has a fleet. */
  async #connect(player: Player | ProgramPort): Promise<SeatConnection> {
    const isProgram = player instanceof ProgramPort;
    const transport = isProgram ? player.take() : await this.#startInMemory(player);
    onAbort(this.#ending.signal, () => transport.close());
    const connection = { transport, role: "client", dialect: STANDARD_DIALECT } as const;
    if (!isProgram) return { ...connection, moveMs: undefined };
    const trace = (line: string): void => {
      player.trace(line);
      this.refresh();
    };
    return { ...connection, moveMs: this.moveMs, trace };
  }

  async #startInMemory(player: Player): Promise<Transport> {
    const fleet = await player.placeFleet(this.#ending.signal);
    const observe: Observer = (event, view) => {
      if (!(player instanceof HumanPlayer)) return player.observe?.(event, view);
      // Only the table knows of a forfeit, so the table tells a person how the game ended.
      if (event.type === "end" || this.#outcomes) return;
      player.observe(event, view);
      this.refresh();
    };
    const [ours, theirs] = memoryTransports(["player", "referee"]);
    const placed = withChanges(player, { placeFleet: () => fleet, observe });
    // An error also reaches the referee, through the transport, and is thrown there.
    playGame(placed, theirs, { role: "client", reveal: false }).catch(() => {});
    return ours;
  }

  /** Plays the game out, and gives its forfeits. */
  async #referee(connections: SeatConnection[]): Promise<{ seat: number; reason: string }[]> {
    const { offences } = await referee(connections, {
      onAnswer: (answer) => {
        this.#answers.push(answer);
        this.refresh();
      },
    });
    if (this.#quitter && this.#answers.at(-1)?.type !== "destroyed") return [this.#quitter];
    return offences.map(({ seat, fault }) => {
      const subject = this.seats[seat]!.player instanceof ProgramPort ? "The program" : "It";
      return { seat, reason: describeFault(fault, subject) };
    });
  }

  #end(outcomeAt: (seat: number) => Outcome): void {
    this.#outcomes = this.seats.map((_, seat) => outcomeAt(seat));
    this.#ending.abort();
    for (const [seat, { player }] of this.seats.entries()) {
      const event = { type: "end", outcome: this.#outcomes[seat]! } as const;
      if (player instanceof ProgramPort) player.finish(event.outcome);
      else if (player instanceof HumanPlayer) player.observe(event, advance(player.view, event));
    }
  }
}
