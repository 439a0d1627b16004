import type { Cell } from "../../../lib/tank/rules/grid.ts";
import { isAlive, type Scene, type TankState } from "../../../lib/tank/rules/scene.ts";
import { Roads, Routes } from "./routes.ts";

export interface Rival {
  readonly tank: TankState;
  readonly routes: Routes;
  /** The updates since it last moved or turned. */
  readonly stillFor: number;
}

/** What the parts of the strongest AI share while choosing one command. */
export interface Situation {
  readonly scene: Scene;
  readonly me: TankState;
  readonly roads: Roads;
  readonly routes: Routes;
  readonly rivals: readonly Rival[];
}

/** Something worth going to. */
export interface Goal {
  readonly target: Cell;
  /** In points, discounted for the time that it takes. */
  readonly worth: number;
}

/** What is one command further off is worth this share. */
export const STEP_DISCOUNT = 0.94;

export function assess(scene: Scene, me: TankState, stillFor: readonly number[]): Situation {
  const roads = new Roads(scene, me);
  const emptyRoads = new Roads(scene);
  const rivals = scene.tanks.filter((tank) => isAlive(tank) && tank.seat !== me.seat)
    .map((tank) => ({
      tank,
      routes: new Routes(emptyRoads, tank),
      stillFor: stillFor[tank.seat]!,
    }));
  return { scene, me, roads, routes: new Routes(roads, me), rivals };
}
