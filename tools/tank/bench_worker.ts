import { Random } from "../../lib/common/random.ts";
import { serveJobs } from "../../lib/common/workers.ts";
import { TankGame } from "../../lib/tank/engine/game.ts";
import type { TankPlayer } from "../../lib/tank/engine/player.ts";
import type { Rules } from "../../lib/tank/rules/rules.ts";
import { isAlive, winnersOf } from "../../lib/tank/rules/scene.ts";
import { generateSetup } from "../../lib/tank/rules/setup.ts";
import { greedyTank } from "../../players/tank/ai/simple.ts";
import { openTankBot } from "../../players/tank/bots.ts";

export interface Trial {
  readonly seed: string;
  readonly rules: Rules;
  /** By seat: a value of `--player`, or `hesitant`. */
  readonly players: readonly string[];
  /** The seat that is measured. */
  readonly seat: number;
}

export interface TrialResult {
  /** Its share of the win. */
  readonly share: number;
  readonly hasSurvived: boolean;
  readonly decisionsMs: readonly number[];
}

/** Leaves out one command in five, so that its way cannot be forecast to the step. */
function hesitantTank(random: Random): TankPlayer {
  const greedy = greedyTank();
  return {
    nextCommand: (scene, me) => random.fraction() < 0.2 ? undefined : greedy.nextCommand(scene, me),
  };
}

function open(name: string, random: Random): TankPlayer {
  return name === "hesitant" ? hesitantTank(random) : openTankBot(name, random)();
}

serveJobs<Trial, TrialResult>(({ seed, rules, players, seat }, emit) => {
  const random = new Random(seed);
  const decisionsMs: number[] = [];
  const timed = (player: TankPlayer): TankPlayer => ({
    nextCommand(scene, me) {
      const started = performance.now();
      const command = player.nextCommand(scene, me);
      decisionsMs.push(performance.now() - started);
      return command;
    },
  });
  const bots = players.map((name, place) => {
    const player = open(name, random.fork(place));
    return { name, player: place === seat ? timed(player) : player };
  });
  const setup = generateSetup(rules, random);
  const { tanks } = new TankGame(setup, { random, bots }).simulate();
  const winners = winnersOf(tanks);
  const share = winners.includes(seat) ? 1 / winners.length : 0;
  emit({ share, hasSurvived: isAlive(tanks[seat]!), decisionsMs });
});
