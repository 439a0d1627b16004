import { ahead, type Grid, type Pose, sameCell } from "../../../lib/tank/rules/grid.ts";
import {
  isAlive,
  type PlacedItem,
  type Scene,
  type TankState,
} from "../../../lib/tank/rules/scene.ts";

/** The living tank that a shot from this pose would meet first, and how far off it is. */
export function tankInSights(
  scene: Scene,
  grid: Grid,
  pose: Pose,
): { target: TankState; range: number } | undefined {
  for (let range = 1;; range++) {
    const cell = ahead(pose, pose.direction, range);
    if (grid.stopsBullets(cell)) return undefined;
    const target = scene.tanks.find((tank) => isAlive(tank) && sameCell(tank, cell));
    if (target) return { target, range };
  }
}

/** Whether an item will still be there after this many commands, the first of them given now. */
export function lastsFor(item: PlacedItem, steps: number, { now, updateMs }: Scene): boolean {
  return now + (steps - 0.8) * updateMs < item.expiresAt;
}
