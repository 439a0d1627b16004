import type { PlayerContext } from "../local_player.ts";
import { parsePlayerSpec } from "../spec.ts";
import { openTankBot, TANK_LEVELS } from "./bots.ts";
import { lineDriver, screenDriver } from "./human.ts";
import type { LocalTankPlayer } from "./local_player.ts";
import { webDriver } from "./web.ts";

/** Turns a player's name into a player. A move file is read and checked here. */
export function openTankPlayer(text: string, context: PlayerContext): LocalTankPlayer {
  const { kind } = parsePlayerSpec(text, TANK_LEVELS);
  if (kind === "web") return webDriver(context);
  if (kind !== "human") return { newPlayer: openTankBot(text, context.random) };
  return (context.isFullScreen ? screenDriver : lineDriver)(context);
}
