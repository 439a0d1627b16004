// A tournament's worker thread. It passes the built-in players to the games, which cannot import them.
import { BATTLESHIPS } from "../lib/battleships/referee/tournament_game.ts";
import { BATTLE_TANK } from "../lib/tank/referee/tournament_game.ts";
import { serveMatches, withBots } from "../lib/tournament/worker.ts";
import { openBot } from "./battleships/bots.ts";
import { openTankBot } from "./tank/bots.ts";

serveMatches(
  withBots(BATTLESHIPS, (source, random) => openBot(source, { random })),
  withBots(BATTLE_TANK, openTankBot),
);
