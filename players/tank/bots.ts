import { InputError } from "../../lib/common/errors.ts";
import type { Random } from "../../lib/common/random.ts";
import { quote } from "../../lib/common/text.ts";
import type { TankPlayer } from "../../lib/tank/engine/player.ts";
import { parsePlayerSpec } from "../spec.ts";
import { greedyTank, randomTank } from "./ai/simple.ts";
import { hunterTank, strongestTank } from "./ai/strongest.ts";
import { loadTankMoves, scriptedTank } from "./script.ts";

export const TANK_LEVELS = new Map<string, (random: Random) => TankPlayer>([
  ["ai", strongestTank],
  ["ai:random", randomTank],
  ["ai:greedy", greedyTank],
  ["ai:hunter", hunterTank],
]);

/** The players that need nobody at a screen. */
export function openTankBot(text: string, random: Random): () => TankPlayer {
  const spec = parsePlayerSpec(text, TANK_LEVELS);
  let games = 0;
  if (spec.kind === "ai") {
    return () => {
      games++;
      return spec.level(random.fork(games));
    };
  }
  if (spec.kind !== "script") throw new InputError(`${quote(text)} needs a person. Choose a bot.`);
  const steps = loadTankMoves(spec.path);
  return () => scriptedTank(steps);
}
