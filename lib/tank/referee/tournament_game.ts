import type { TournamentGame } from "../../tournament/game.ts";
import type { TankPlayer } from "../engine/player.ts";
import type { TankEvent } from "../rules/record.ts";
import { SERVER_PORT } from "../rules/wire.ts";
import { withDialect } from "./dialect.ts";
import { checkField } from "./field.ts";
import { MEASURES } from "./measures.ts";
import { playMatch } from "./match.ts";
import { eventsOf } from "./moves.ts";
import { problemWith } from "./result_check.ts";
import { scheduleOf, SETTINGS, type TankTournament } from "./schedule.ts";

export const BATTLE_TANK: TournamentGame<TankTournament, TankEvent, () => TankPlayer> = {
  kind: "tank",
  title: "Battle Tank",
  settings: SETTINGS,
  scheduleOf,
  usualPort: SERVER_PORT,
  roles: ["client"],
  withDialect,
  checkField,
  playMatch,
  eventsOf,
  problemWith,
  measures: MEASURES,
};
