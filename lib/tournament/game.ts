import type * as v from "valibot";
import type { Random } from "../common/random.ts";
import type { CommandLine } from "../programs/command_line.ts";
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
  readonly signal: AbortSignal;
}

/** What a game hands over so that tournaments can be held in it. */
export interface TournamentGame<
  Settings extends Tournament = Tournament,
  Event = unknown,
  Bot = unknown,
> extends Scoring {
  readonly kind: Settings["kind"];
  readonly title: string;
  readonly settings: v.GenericSchema<unknown, Settings>;
  scheduleOf(tournament: Settings): Schedule;
  /** Finds out what must be known of a program before play. */
  examine(command: CommandLine, tournament: Settings, signal: AbortSignal): Promise<CommandLine>;
  /** Whether this program may need a port that only one game can have at a time. */
  needsFixedPort(command: CommandLine, tournament: Settings): boolean;
  playMatch(tournament: Settings, match: Match, context: MatchContext<Bot>): Promise<void>;
  /** Reads a result's `moves` back, as a record of that game would have them. */
  eventsOf(result: GameResult, tournament: Settings): Event[];
}
