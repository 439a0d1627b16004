import { needsUsualPort } from "../../programs/ports.ts";
import type { TournamentGame } from "../../tournament/game.ts";
import type { TankPlayer } from "../engine/player.ts";
import type { TankEvent } from "../rules/playback.ts";
import { playMatch } from "./match.ts";
import { eventsOf } from "./moves.ts";
import { scheduleOf, SETTINGS, type TankTournament } from "./schedule.ts";

export const BATTLE_TANK: TournamentGame<TankTournament, TankEvent, () => TankPlayer> = {
  kind: "tank",
  title: "Battle Tank",
  settings: SETTINGS,
  scheduleOf,
  examine: (command) => Promise.resolve(command),
  needsFixedPort: (command, { dialect }) =>
    needsUsualPort(command, { isCalledBack: dialect !== "documented" }),
  playMatch,
  eventsOf,
  measures: [{
    key: "meanPoints",
    title: "Mean points",
    sample: ({ scores }, seat) => scores[seat],
  }],
};
