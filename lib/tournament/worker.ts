import { serveJobs } from "../common/workers.ts";
import { withUsualPort } from "../programs/ports.ts";
import { type Entrant, needsUsualPort } from "./entrants.ts";
import type { MatchContext, TournamentGame } from "./game.ts";
import type { GameResult } from "./game_result.ts";
import type { Match } from "./schedule.ts";
import type { Tournament } from "./tournament.ts";

/** What a worker is given. */
export interface MatchJob {
  readonly tournament: Tournament;
  readonly match: Match;
  readonly entrants: readonly Entrant[];
  readonly isAlone: boolean;
}

export type MatchNews = GameResult | "overloaded";

export interface GameWithBots {
  readonly game: TournamentGame;
  readonly openBot: MatchContext<unknown>["openBot"];
}

/** Pairs a game with its own kind of built-in player. */
export function withBots<Settings extends Tournament, Bot>(
  game: TournamentGame<Settings, unknown, Bot>,
  openBot: MatchContext<Bot>["openBot"],
): GameWithBots {
  return { game, openBot };
}

/** Makes this thread play the matches that it is sent. */
export function serveMatches(...games: GameWithBots[]): void {
  serveJobs<MatchJob, MatchNews>(async ({ tournament, match, entrants, isAlone }, emit, signal) => {
    const { game, openBot } = games.find(({ game }) => game.kind === tournament.kind)!;
    const use = entrants.some(needsUsualPort) ? "exclusive" : "none";
    const end = await withUsualPort(
      game.usualPort,
      { use, signal },
      () => game.playMatch(tournament, match, { entrants, openBot, emit, isAlone, signal }),
    );
    if (end === "overloaded") emit(end);
  });
}
