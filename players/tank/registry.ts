import type { SeatContext } from "../seat.ts";
import { parsePlayerSpec } from "../spec.ts";
import { openTankBot, TANK_LEVELS } from "./bots.ts";
import { lineDriver, screenDriver } from "./human.ts";
import type { TankSeat } from "./seat.ts";
import { webDriver } from "./web.ts";

export { openTankBot, TANK_LEVELS };

/** Turns a player's name into a player. A move file is read and checked here. */
export function openTankSeat(text: string, context: SeatContext): TankSeat {
  const { kind } = parsePlayerSpec(text, TANK_LEVELS);
  if (kind === "web") return webDriver(context);
  if (kind !== "human") return { newPlayer: openTankBot(text, context.random) };
  return (context.isFullScreen ? screenDriver : lineDriver)(context);
}
