import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import { randomFleet } from "../../../lib/battleships/rules/fleet.ts";
import type { Random } from "../../../lib/common/random.ts";
import type { NewPlayer } from "../../../lib/battleships/engine/player.ts";
import { shootAtRandom, shootByDensity, shootByHunting, type Shooter } from "./simple.ts";
import { type LearningOptions, strongest } from "./strongest.ts";

/** Makes one AI for a run of games. */
export type Level = (random: Random, options: LearningOptions) => NewPlayer;

export const LEVELS: ReadonlyMap<string, Level> = new Map([
  ["ai", strongest],
  ["ai:random", memoryless(shootAtRandom)],
  ["ai:hunt", memoryless(shootByHunting)],
  ["ai:density", memoryless(shootByDensity)],
]);

function memoryless(shoot: Shooter): Level {
  return (random) => {
    let games = 0;
    return () => {
      games++;
      const game = random.fork(games);
      const aim = game.fork("shots");
      return {
        placeFleet: () => randomFleet(game.fork("fleet")),
        chooseShot: (view) => CELLS[shoot(new Chart(view.shots), aim)]!,
      };
    };
  };
}
