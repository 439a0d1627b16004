import { Random } from "../../lib/common/random.ts";
import { serveJobs } from "../../lib/common/workers.ts";
import { TankGame } from "../../lib/tank/engine/game.ts";
import { PRESETS } from "../../lib/tank/rules/rules.ts";
import { winnersOf } from "../../lib/tank/rules/scene.ts";
import { generateSetup } from "../../lib/tank/rules/setup.ts";
import { greedyTank } from "../../players/tank/ai/simple.ts";
import { strongestTank } from "../../players/tank/ai/strongest.ts";

export interface Trial {
  readonly seed: string;
  readonly preset: keyof typeof PRESETS;
  /** Where `ai` sits among four `ai:greedy`. */
  readonly seat: number;
}

/** Emits the AI's share of the win. */
serveJobs<Trial, number>(({ seed, preset, seat }, emit) => {
  const random = new Random(seed);
  const bots = [0, 1, 2, 3, 4].map((other) => (
    { name: "", player: other === seat ? strongestTank() : greedyTank() }
  ));
  const { tanks } = new TankGame(generateSetup(PRESETS[preset], random), { random, bots })
    .simulate();
  const winners = winnersOf(tanks);
  emit(winners.includes(seat) ? 1 / winners.length : 0);
});
