import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import { Chart } from "../../../lib/battleships/rules/chart.ts";
import type { Random } from "../../../lib/common/random.ts";
import type { NewPlayer } from "../../../lib/battleships/engine/player.ts";
import { Habits } from "./habits.ts";
import { Hiding } from "./hiding.ts";
import { chooseTarget } from "./shooting.ts";

/** Past this, the opponent met longest ago is forgotten. */
export const OPPONENTS_REMEMBERED = 200;

interface Dossier {
  readonly habits: Habits;
  readonly hiding: Hiding;
}

/** `--player ai`: shooting, a model of each opponent's placement, and placement of its own. */
export function strongest(random: Random, { learning = true } = {}): NewPlayer {
  const dossiers = new Map<string, Dossier>();
  let games = 0;

  function dossierOn(opponent: string): Dossier {
    const dossier = dossiers.get(opponent) ?? { habits: new Habits(), hiding: new Hiding() };
    // A Map keeps the order of insertion, so this makes it the most recent.
    dossiers.delete(opponent);
    dossiers.set(opponent, dossier);
    if (dossiers.size > OPPONENTS_REMEMBERED) dossiers.delete(dossiers.keys().next().value!);
    return dossier;
  }

  return (opponent) => {
    const { habits, hiding } = dossierOn(opponent);
    const game = random.fork(++games);
    const aim = game.fork("shots");
    return {
      placeFleet: () => hiding.placeFleet(game.fork("fleet")),
      chooseShot: (view) => CELLS[chooseTarget(new Chart(view.shots), habits.prior, aim)]!,
      observe(event, view) {
        if (!learning || event.type !== "end" || event.outcome.result === "aborted") return;
        habits.learn(view);
        hiding.learn(view.opponentShots);
      },
    };
  };
}
