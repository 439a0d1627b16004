import { CELLS } from "../../lib/battleships/rules/cell.ts";
import { Chart } from "../../lib/battleships/rules/chart.ts";
import { randomFleet, randomLayout } from "../../lib/battleships/rules/fleet.ts";
import { Random } from "../../lib/common/random.ts";
import { serveJobs } from "../../lib/common/workers.ts";
import { play } from "../../lib/battleships/engine/play.ts";
import type { NewPlayer } from "../../lib/battleships/engine/player.ts";
import { LEVELS } from "../../players/battleships/ai/levels.ts";
import { shootByDensity } from "../../players/battleships/ai/simple.ts";
import { LAYOUTS } from "../../players/battleships/layouts.ts";
import { anyWayRound, findHideout, type Hideout } from "./hideouts.ts";
import { CLASSIC, HABITS, shooterWith, uniformPrior } from "./opponents.ts";
import { RIVALS } from "./rivals.ts";
import { shotsToSink } from "./solo.ts";

const MATCH_GAMES = 100;
/** A tournament's matches are this long unless it is told otherwise. */
const SHORT_MATCH_GAMES = 20;

/** One match's worth of games, or one search. */
export type Batch =
  & { readonly seed: string; readonly level: string; readonly hideouts?: readonly Hideout[] }
  & (
    | { readonly kind: "first" | "match"; readonly layout: string }
    | { readonly kind: "classic" }
    | { readonly kind: "search"; readonly games: number }
    | { readonly kind: "hideout"; readonly index: number }
    | { readonly kind: "hideouts" }
    | { readonly kind: "duel"; readonly rival: string; readonly placesUniformly: boolean }
    | { readonly kind: "rival"; readonly rival: string; readonly isMatch: boolean }
  );

export interface BatchResult {
  readonly batch: Batch;
  /** The shots of each game; for a duel, one number: the games won. */
  readonly scores: number[];
  readonly moveTimes: number[];
  /** What a search found. */
  readonly hideout?: Hideout;
}

async function scoresOf(
  batch: Exclude<Batch, { kind: "search" }>,
  onMove: (milliseconds: number) => void,
): Promise<number[]> {
  const random = new Random(batch.seed);
  const level = (name: string, label: string, learning = true): NewPlayer =>
    LEVELS.get(name)!(random.fork(label), { learning });

  if (batch.kind === "rival") {
    const rival = RIVALS[batch.rival]?.(anyWayRound(batch.hideouts!), random) ??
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
    : level(batch.level, "ai", batch.kind === "match" || batch.kind === "hideouts");
  const layout = batch.kind === "classic"
    ? (random: Random) => randomLayout(random, CLASSIC)
    : batch.kind === "hideout"
    ? () => batch.hideouts![batch.index]!
    : batch.kind === "hideouts"
    ? anyWayRound(batch.hideouts!)
    : LAYOUTS[batch.layout] ?? HABITS[batch.layout]!(random.fork("habit"));
  const scores: number[] = [];
  const games = batch.kind === "hideouts" ? SHORT_MATCH_GAMES : MATCH_GAMES;
  for (let game = 0; game < games; game++) {
    scores.push(await shotsToSink(newPlayer("bench"), layout(random), { onMove }));
  }
  return scores;
}

function toldClassic(level: string, random: Random): NewPlayer {
  if (level === "ai") return shooterWith(uniformPrior(CLASSIC), random);
  return () => ({
    placeFleet: () => randomFleet(random),
    chooseShot: ({ shots }) => CELLS[shootByDensity(new Chart(shots), random, CLASSIC)]!,
  });
}

serveJobs<Batch, BatchResult>(async (batch, emit) => {
  const moveTimes: number[] = [];
  if (batch.kind === "search") {
    const random = new Random(batch.seed);
    const shooter = LEVELS.get(batch.level)!(random.fork("ai"), { learning: false });
    const hideout = await findHideout(shooter, batch.games, random);
    return emit({ batch, scores: [], moveTimes, hideout });
  }
  const scores = await scoresOf(batch, (milliseconds) => moveTimes.push(milliseconds));
  emit({ batch, scores, moveTimes });
});
