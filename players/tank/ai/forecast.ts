import { type Direction, MOVES, type Pose } from "../../../lib/tank/rules/grid.ts";
import type { PlacedItem, Scene, TankState } from "../../../lib/tank/rules/scene.ts";
import type { Roads, Routes } from "./routes.ts";
import { bestYield } from "./simple.ts";

/** What a rival will do if it plays as most clients do, and takes the shortest way to a pile. */
export interface Forecast {
  readonly item?: PlacedItem;
  /** Its pose now, and after each command. It then waits at the last. */
  readonly poses: readonly Pose[];
}

export function forecastOf(tank: TankState, routes: Routes, roads: Roads, scene: Scene): Forecast {
  const item = bestYield(scene, tank, routes);
  const poses: Pose[] = [tank];
  for (const move of item ? routes.movesTo(item)! : []) {
    poses.push(roads.after(poses.at(-1)!, MOVES.findIndex((it) => it === move) as Direction)!);
  }
  return { item, poses };
}

export function poseAfter({ poses }: Forecast, turns: number): Pose {
  return poses[turns] ?? poses.at(-1)!;
}
