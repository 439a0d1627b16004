import { CELLS } from "../../lib/battleships/rules/cell.ts";
import { Chart } from "../../lib/battleships/rules/chart.ts";
import { Defender } from "../../lib/battleships/rules/defender.ts";
import { randomLayout } from "../../lib/battleships/rules/fleet.ts";
import { DOCKYARD } from "../../lib/battleships/rules/ship.ts";
import { Random } from "../../lib/common/random.ts";
import { serveJobs } from "../../lib/common/workers.ts";
import { chooseTarget } from "../../players/battleships/ai/shooting.ts";
import type { Tuning } from "../../players/battleships/ai/tuning.ts";
import { Wariness } from "../../players/battleships/ai/variety.ts";
import { CLASSIC, uniformPrior } from "./opponents.ts";

/** Two tunings to try on one layout. */
export interface Trial {
  readonly seed: string;
  readonly up: Tuning;
  readonly down: Tuning;
}

export interface TrialResult extends Trial {
  /** The shots that `up` needed, less those of `down`. */
  readonly difference: number;
}

function shotsToSink(seed: string, tuning: Tuning): number {
  const random = new Random(seed);
  const dockyard = random.pick([DOCKYARD, CLASSIC]);
  const defender = new Defender(randomLayout(random, dockyard));
  const [chart, prior] = [new Chart(), uniformPrior(dockyard)];
  const variety = new Wariness().drawVariety(random);
  for (let shots = 1;; shots++) {
    const target = chooseTarget(chart, prior, random.fork(shots), variety, tuning);
    const answer = defender.answer(CELLS[target]!);
    if (answer.type === "destroyed") return shots;
    chart.add(answer);
  }
}

serveJobs<Trial, TrialResult>((trial, emit) => {
  const { seed, up, down } = trial;
  emit({ ...trial, difference: shotsToSink(seed, up) - shotsToSink(seed, down) });
});
