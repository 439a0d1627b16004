import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import type { GameView } from "../../../lib/battleships/rules/view.ts";
import type { Random } from "../../../lib/common/random.ts";
import type { NewPlayer } from "../../../lib/battleships/engine/player.ts";
import { Habits } from "./habits.ts";
import { Hiding } from "./hiding.ts";
import { chooseTarget } from "./shooting.ts";
import { Wariness } from "./variety.ts";

/** Past this, the opponent met longest ago is forgotten. */
export const OPPONENTS_REMEMBERED = 200;

/** Games that outlast a run. */
export interface Memory {
  /** Oldest first. */
  recall(opponent: string): readonly GameView[];
  keep(opponent: string, view: GameView): void;
}

export interface LearningOptions {
  /** Whether it remembers an opponent between games. True by default. */
  readonly learning?: boolean;
  readonly memory?: Memory;
}

interface OpponentModel {
  readonly habits: Habits;
  readonly hiding: Hiding;
  readonly wariness: Wariness;
}

/** The `ai` player: shooting, a model of each opponent's placement, and placement of its own. */
export function strongest(
  random: Random,
  { learning = true, memory }: LearningOptions = {},
): NewPlayer {
  const models = new Map<string, OpponentModel>();
  let games = 0;

  function modelOf(opponent: string): OpponentModel {
    const model = models.get(opponent) ?? modelFrom(memory?.recall(opponent) ?? []);
    // A Map keeps the order of insertion, so this makes it the most recent.
    models.delete(opponent);
    models.set(opponent, model);
    if (models.size > OPPONENTS_REMEMBERED) models.delete(models.keys().next().value!);
    return model;
  }

  return (opponent) => {
    const model = modelOf(opponent);
    const { habits, hiding, wariness } = model;
    games++;
    const game = random.fork(games);
    const aim = game.fork("shots");
    const variety = wariness.drawVariety(game.fork("variety"));
    return {
      placeFleet: () => hiding.placeFleet(game.fork("fleet")),
      chooseShot: (view) => CELLS[chooseTarget(new Chart(view.shots), habits.prior, aim, variety)]!,
      observe(event, view) {
        if (!learning || event.type !== "end" || event.outcome.result === "aborted") return;
        learn(model, view);
        memory?.keep(opponent, view);
      },
    };
  };
}

function modelFrom(games: readonly GameView[]): OpponentModel {
  const model = { habits: new Habits(), hiding: new Hiding(), wariness: new Wariness() };
  for (const view of games) learn(model, view);
  return model;
}

function learn({ habits, hiding, wariness }: OpponentModel, view: GameView): void {
  habits.learn(view);
  hiding.learn(view.opponentShots);
  wariness.learn(view);
}
