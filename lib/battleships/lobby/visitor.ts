import { RateLimit } from "../../common/rate_limit.ts";
import { HumanPlayer } from "../engine/human_player.ts";
import { GAME_RATE, PAGE_RATE } from "./limits.ts";
import type { ProgramPort } from "./program_port.ts";
import type { QuitReason } from "./quitting.ts";
import type { GameTable } from "./table.ts";

/** A reload takes less than this. */
const AWAY_MS = 3000;
/** In a round, a person has this long to see a result before being paired again. */
const RESULT_MS = 5000;

/** What the lobby needs of a visitor's page. */
export interface VisitorPage {
  /** The time since its last sign of life, which is infinite while no browser has it open. */
  silentMs(): number;
  refresh(): void;
  close(reason: string): void;
}

/** A visitor's place in a game. */
export interface OwnGame {
  readonly table: GameTable;
  readonly seat: number;
  /** Absent if their program has the seat. */
  readonly human?: HumanPlayer;
}

/** `since` is when their last game ended. After it, they see its result until they move on. */
type Activity =
  | { kind: "idle"; since: number; challenged?: Visitor }
  | { kind: "playing"; game: OwnGame }
  | { kind: "finished"; game: OwnGame; since: number; challenged?: Visitor };

/** Someone who has given a name. */
export class Visitor {
  readonly messageRate = new RateLimit(PAGE_RATE);
  readonly gameRate = new RateLimit(GAME_RATE);
  page: VisitorPage;
  program: ProgramPort | undefined;
  /** The last thing that they should be told, such as that a challenge was declined. */
  notice = "";
  /** Whether the round that is on gives them no opponents. */
  isSittingOut = false;
  /** When they asked to play whoever is free, which they can do only between rounds. */
  seekingSince: number | undefined;
  #activity: Activity = { kind: "idle", since: 0 };
  #watching: GameTable | undefined;
  #lastOpponent: string | undefined;
  /** When their page was last open, as far as is known, and when it last gave a sign of life. */
  #openAt = -Infinity;
  #heardAt = -Infinity;

  constructor(readonly name: string, openPage: (visitor: Visitor) => VisitorPage) {
    this.page = openPage(this);
  }

  get isPlaying(): boolean {
    return this.#activity.kind === "playing";
  }

  /** The game that they or their program are in, or have finished and not yet left. */
  get game(): OwnGame | undefined {
    return this.#activity.kind === "idle" ? undefined : this.#activity.game;
  }

  get challenged(): Visitor | undefined {
    return this.#activity.kind === "playing" ? undefined : this.#activity.challenged;
  }

  get watching(): GameTable | undefined {
    return this.#watching;
  }

  get lastOpponent(): string | undefined {
    return this.#lastOpponent;
  }

  get heardAt(): number {
    return this.#heardAt;
  }

  /** Whether it is their program, and not they, that plays other visitors. */
  get isPlayedByProgram(): boolean {
    return this.program?.opponent === "anyone";
  }

  isAway(now: number): boolean {
    return now - this.#openAt > AWAY_MS && this.page.silentMs() === Infinity;
  }

  /** Whether a game with another visitor could start now. */
  isFree(now: number): boolean {
    if (this.isPlaying) return false;
    return this.isPlayedByProgram ? this.program!.isWaiting : !this.isAway(now);
  }

  wantsPairing(isInRound: boolean): boolean {
    return isInRound ? !this.isSittingOut : this.seekingSince !== undefined;
  }

  /** From when the lobby may pair them, if it may. */
  pairableFrom(isInRound: boolean): number | undefined {
    if (this.#activity.kind === "playing" || !this.wantsPairing(isInRound)) return undefined;
    return this.seekingSince ?? this.#activity.since + (this.game?.human ? RESULT_MS : 0);
  }

  notePresence(now: number): void {
    const silentMs = this.page.silentMs();
    if (silentMs === Infinity) return;
    this.#openAt = now;
    this.#heardAt = now - silentMs;
  }

  refresh(): void {
    this.page.refresh();
  }

  /** Shows them a sentence on whichever screen they have. */
  tell(notice: string): void {
    this.notice = notice;
    this.refresh();
  }

  beginRound(): void {
    this.isSittingOut = false;
    this.seekingSince = undefined;
    this.challenge(undefined);
  }

  /** Replaces any earlier challenge. Someone who is playing has none. */
  challenge(other: Visitor | undefined): void {
    if (this.#activity.kind === "playing") return;
    const earlier = this.#activity.challenged;
    this.#activity.challenged = other;
    earlier?.refresh();
    other?.refresh();
  }

  watch(table: GameTable | undefined): void {
    this.#moveTo(this.#activity, table);
  }

  startGame(table: GameTable, seat: number): void {
    const player = table.players[seat];
    const human = player instanceof HumanPlayer ? player : undefined;
    if (table.isRated) this.#lastOpponent = table.game.seats[1 - seat]!.name;
    this.seekingSince = undefined;
    this.challenge(undefined);
    this.notice = "";
    this.#moveTo({ kind: "playing", game: { table, seat, human } }, undefined);
  }

  finishGame(now: number): void {
    if (this.#activity.kind !== "playing") return;
    this.#moveTo({ kind: "finished", game: this.#activity.game, since: now }, this.#watching);
  }

  returnToHall(): void {
    if (this.#activity.kind === "playing") return;
    this.challenge(undefined);
    this.#moveTo({ kind: "idle", since: this.#activity.since }, this.#watching);
  }

  /** Gives up their game, if one is on. */
  resign(reason: QuitReason): void {
    this.game?.table.quit(this.game.seat, reason);
  }

  /** Keeps them among the viewers of just the tables that their page shows. */
  #moveTo(activity: Activity, watching: GameTable | undefined): void {
    const earlier = this.game?.table;
    for (const table of [earlier, this.#watching]) table?.viewers.delete(this);
    this.#activity = activity;
    this.#watching = watching;
    for (const table of [this.game?.table, watching]) table?.viewers.add(this);
    // Their opponent's page says whether they are still there.
    earlier?.refresh();
  }
}
