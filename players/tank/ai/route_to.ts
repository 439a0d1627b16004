import type { Cell, Command } from "../../../lib/tank/rules/grid.ts";
import type { Scene, TankState } from "../../../lib/tank/rules/scene.ts";
import { Roads, Routes } from "./routes.ts";

/**
 * The fewest commands that take `tank` to `target`, round walls, water and other living tanks.
 * A turn is a command too. It is empty if the tank is there, and undefined if there is no way.
 */
export function routeTo(scene: Scene, tank: TankState, target: Cell): Command[] | undefined {
  const roads = new Roads(scene, tank);
  if (roads.grid.at(target) === "outside") return undefined;
  return new Routes(roads, tank).movesTo({ x: target.x, y: target.y });
}
