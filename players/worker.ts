// A tournament's thread. Here the arena meets the built-in players, which it does not import.
import { openBot } from "./battleships/registry.ts";
import { openTankBot } from "./tank/registry.ts";
import { playBattleshipsMatch } from "../lib/battleships/referee/match.ts";
import type { GameResult } from "../lib/tournament/results.ts";
import type { MatchJob } from "../lib/tournament/run.ts";
import { playTankMatch } from "../lib/tank/referee/match.ts";
import { serveJobs } from "../lib/common/workers.ts";

serveJobs<MatchJob, GameResult>(({ tournament, match, entrants }, emit, signal) => {
  const context = { entrants, emit, signal };
  return tournament.kind === "tank"
    ? playTankMatch(tournament, match, { ...context, openBot: openTankBot })
    : playBattleshipsMatch(tournament, match, {
      ...context,
      openBot: (source, random) => openBot(source, { random }),
    });
});
