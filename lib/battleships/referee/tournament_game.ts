import type { TournamentGame } from "../../tournament/game.ts";
import type { NewPlayer } from "../engine/player.ts";
import { REHEARSER } from "../operate/rehearser.ts";
import type { GameEvent } from "../rules/view.ts";
import { DEFAULT_PORT } from "../rules/wire.ts";
import { MEASURES, ShotAnalysis } from "./analysis.ts";
import { newAuditTrial } from "./audits.ts";
import { DRAWINGS } from "./drawings.tsx";
import { withDialect } from "./dialect.ts";
import { playMatch } from "./match.ts";
import { eventsOf } from "./moves.ts";
import { problemWith } from "./result_check.ts";
import { type BattleshipsTournament, scheduleOf, SETTINGS } from "./schedule.ts";

export const BATTLESHIPS: TournamentGame<BattleshipsTournament, GameEvent, NewPlayer> = {
  kind: "battleships",
  title: "Battleships",
  settings: SETTINGS,
  scheduleOf,
  usualPort: DEFAULT_PORT,
  roles: ["client", "server"],
  rehearser: REHEARSER,
  withDialect,
  playMatch,
  eventsOf,
  problemWith,
  newAuditTrial,
  measures: MEASURES,
  newAnalysis: () => new ShotAnalysis(),
  drawings: DRAWINGS,
  isSuspectWin: ({ loserHits }) => loserHits === undefined ? undefined : loserHits === 0,
};
