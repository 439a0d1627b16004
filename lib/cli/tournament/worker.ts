// A tournament's thread. Here the arena meets the built-in players, which it does not import.
import { openBot } from "../../../players/battleships/registry.ts";
import { openTankBot } from "../../../players/tank/registry.ts";
import { playBattleshipsMatch } from "../../arena/battleships_match.ts";
import type { GameResult } from "../../arena/results.ts";
import type { MatchJob } from "../../arena/run.ts";
import { playTankMatch } from "../../arena/tank_match.ts";
import { serveJobs } from "../../common/workers.ts";

serveJobs<MatchJob, GameResult>(({ tournament, match, entrants }, emit, signal) => {
  const context = { entrants, emit, signal };
  return tournament.kind === "tank"
    ? playTankMatch(tournament, match, { ...context, openBot: openTankBot })
    : playBattleshipsMatch(tournament, match, {
      ...context,
      openBot: (source, random) => openBot(source, { random }),
    });
});
