import type { TankPlayer } from "../../../lib/tank/engine/player.ts";
import { ahead, type Cell, type Command, sameCell } from "../../../lib/tank/rules/grid.ts";
import type { Scene } from "../../../lib/tank/rules/scene.ts";
import { bestPost, itemGoals } from "./collecting.ts";
import { dodge } from "./dodging.ts";
import { attackGoals, shotWorth } from "./fighting.ts";
import { assess, type Goal, type Situation } from "./situation.ts";

/** A goal worth less than this is not worth leaving a good post for. */
const LEAST_WORTH = 120;
/** Firing puts off a goal by one command, and risks losing a race for it. */
const DELAY_COST = 0.3;
const SIGHTINGS_KEPT = 40;

/** The `ai` player: collects what it can win, fights when the kill pays, and dodges otherwise. */
export function strongestTank(): TankPlayer {
  let previous: Scene | undefined;
  let sightings: Cell[] = [];
  const stillFor: number[] = [];

  function remember(scene: Scene): void {
    for (const tank of scene.tanks) {
      const old = previous?.tanks.find(({ seat }) => seat === tank.seat);
      const isStill = old && sameCell(old, tank) && old.direction === tank.direction;
      stillFor[tank.seat] = isStill ? stillFor[tank.seat]! + 1 : 0;
    }
    const fresh = scene.items.filter((item) =>
      item.value !== undefined && !previous?.items.includes(item)
    );
    sightings = [...sightings, ...fresh].slice(-SIGHTINGS_KEPT);
    previous = scene;
  }

  return {
    nextCommand(scene, me) {
      remember(scene);
      const situation = assess(scene, me, stillFor);
      const goal = [...itemGoals(situation), ...attackGoals(situation)]
        .reduce<Goal | undefined>(
          (best, next) => next.worth > (best?.worth ?? LEAST_WORTH) ? next : best,
          undefined,
        );
      if (shotWorth(situation) > DELAY_COST * (goal?.worth ?? LEAST_WORTH)) return "shoot";
      const move = situation.routes.firstMoveTo(goal?.target ?? bestPost(situation, sightings));
      return dodge(move ?? chipAtBrick(situation), situation);
    },
  };
}

/** A hit on a brick is worth a few points, which beats sitting idle. */
function chipAtBrick({ me, roads: { grid } }: Situation): Command | undefined {
  let range = 1;
  while (!grid.stopsBullets(ahead(me, me.direction, range))) range++;
  return grid.at(ahead(me, me.direction, range)) === "brick" ? "shoot" : undefined;
}
