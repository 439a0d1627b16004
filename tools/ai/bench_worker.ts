import { CELLS } from "../../lib/battleships/rules/cell.ts";
import { Chart } from "../../lib/battleships/rules/chart.ts";
import { randomFleet, randomLayout } from "../../lib/battleships/rules/fleet.ts";
import { Random } from "../../lib/common/random.ts";
import { serveJobs } from "../../lib/common/workers.ts";
import { play } from "../../lib/battleships/engine/play.ts";
import type { NewPlayer } from "../../lib/battleships/engine/player.ts";
import { LEVELS } from "../../players/battleships/ai/levels.ts";
import { chooseTarget } from "../../players/battleships/ai/shooting.ts";
import { shootByDensity } from "../../players/battleships/ai/simple.ts";
import { LAYOUTS } from "../../players/battleships/layouts.ts";
import { CLASSIC, HABITS, uniformPrior } from "./opponents.ts";
import { RIVALS } from "./rivals.ts";
import { shotsToSink } from "./solo.ts";

const MATCH_GAMES = 100;

/** One match's worth of games. */
export type Batch =
  & { readonly seed: string; readonly level: string; readonly hideouts?: readonly number[] }
  & (
    | { readonly kind: "first" | "match"; readonly layout: string }
    | { readonly kind: "classic" }
    | { readonly kind: "duel"; readonly rival: string; readonly placesUniformly: boolean }
    | { readonly kind: "rival"; readonly rival: string; readonly isMatch: boolean }
  );

export interface BatchResult {
  readonly batch: Batch;
  /** The shots of each game; for a duel, one number: the games won. */
  readonly scores: number[];
  readonly moveTimes: number[];
}

async function scoresOf(batch: Batch, onMove: (milliseconds: number) => void): Promise<number[]> {
  const random = new Random(batch.seed);
  const level = (name: string, label: string, learning = true): NewPlayer =>
    LEVELS.get(name)!(random.fork(label), { learning });

  if (batch.kind === "rival") {
    const rival = RIVALS[batch.rival]?.(Float64Array.from(batch.hideouts!), random) ??
      level(batch.rival, "rival");
    const ai = level(batch.level, "ai", batch.isMatch);
    return [(await play(rival, ai, { games: MATCH_GAMES, seed: random.below(2 ** 32) })).wins];
  }

  if (batch.kind === "duel") {
    const rival = level(batch.rival, "rival");
    const uniform: NewPlayer = (name) => ({
      ...rival(name),
      placeFleet: () => randomFleet(random),
    });
    const options = { games: MATCH_GAMES, seed: random.below(2 ** 32) };
    const tally = await play(
      level(batch.level, "ai"),
      batch.placesUniformly ? uniform : rival,
      options,
    );
    return [tally.wins];
  }

  const newPlayer = batch.kind === "classic"
    ? toldClassic(batch.level, random.fork("ai"))
    : level(batch.level, "ai", batch.kind === "match");
  const layout = batch.kind === "classic"
    ? (random: Random) => randomLayout(random, CLASSIC)
    : LAYOUTS[batch.layout] ?? HABITS[batch.layout]!(random.fork("habit"));
  const scores: number[] = [];
  for (let game = 0; game < MATCH_GAMES; game++) {
    scores.push(await shotsToSink(newPlayer("bench"), layout(random), { onMove }));
  }
  return scores;
}

function toldClassic(level: string, random: Random): NewPlayer {
  const prior = uniformPrior(CLASSIC);
  const aim = (chart: Chart): number =>
    level === "ai" ? chooseTarget(chart, prior, random) : shootByDensity(chart, random, CLASSIC);
  return () => ({
    placeFleet: () => randomFleet(random),
    chooseShot: ({ shots }) => CELLS[aim(new Chart(shots))]!,
  });
}

serveJobs<Batch, BatchResult>(async (batch, emit) => {
  const moveTimes: number[] = [];
  const scores = await scoresOf(batch, (milliseconds) => moveTimes.push(milliseconds));
  emit({ batch, scores, moveTimes });
});
