import type * as v from "valibot";
import type { Random } from "../common/random.ts";
import type { Role } from "../common/role.ts";
import type { Launch, StartupLimit } from "../programs/launch.ts";
import type { Machine } from "../programs/machine.ts";
import type { Rehearser } from "../programs/operate/rehearsal.ts";
import type { AuditTrial } from "./audit_book.ts";
import type { Entrant } from "./entrants.ts";
import type { GameResult } from "./game_result.ts";
import type { Match, Schedule } from "./schedule.ts";
import type { Scoring } from "./standings.ts";
import type { Tournament } from "./tournament.ts";

export interface MatchContext<Bot> {
  /** The match's entrants, in the order of its `players`. */
  readonly entrants: readonly Entrant[];
  readonly openBot: (source: string, random: Random) => Bot;
  readonly emit: (result: GameResult) => void;
  /** Whether no other match is being played meanwhile. */
  readonly isAlone: boolean;
  readonly signal: AbortSignal;
}

/** `overloaded`: it stopped at a game that the machine was too busy to judge fairly. */
export type MatchEnd = "played" | "overloaded";

/** What a game hands over so that tournaments can be held in it. */
export interface TournamentGame<
  Settings extends Tournament = Tournament,
  Event = unknown,
  Bot = unknown,
> extends Scoring {
  readonly kind: Settings["kind"];
  readonly title: string;
  readonly settings: v.GenericSchema<unknown, Settings>;
  /** The port that programs have built in, if they have one. */
  readonly usualPort: number;
  /** The roles in which a program can take part, best first. */
  readonly roles: readonly Role[];
  readonly rehearser?: Rehearser;
  scheduleOf(tournament: Settings): Schedule;
  /** Starts a program, to add what the game must know of it before play, such as its dialect. */
  withDialect(
    launch: Launch,
    machine: Machine,
    rules: Settings,
    limit: StartupLimit,
  ): Promise<Launch>;
  /** Throws if these entrants cannot all play on one machine. */
  checkField?(entrants: readonly Entrant[]): void;
  playMatch(tournament: Settings, match: Match, context: MatchContext<Bot>): Promise<MatchEnd>;
  /** Present if programs are audited for cheating. */
  readonly newAuditTrial?: () => AuditTrial;
  /** How a result contradicts itself or the schedule, if it does. Asked of every line that is read. */
  problemWith(result: GameResult, tournament: Settings): string | undefined;
  /** Reads a result's `moves` back, as a record of that game would have them. */
  eventsOf(result: GameResult, tournament: Settings): Event[];
}
