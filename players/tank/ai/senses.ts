import {
  ahead,
  type Cell,
  distance,
  type Grid,
  type Pose,
  sameCell,
} from "../../../lib/tank/rules/grid.ts";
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

/** How many cells a bullet from this pose can cross before something stops it. */
export function clearAhead(grid: Grid, pose: Pose): number {
  let cells = 0;
  while (!grid.stopsBullets(ahead(pose, pose.direction, cells + 1))) cells++;
  return cells;
}

/** How far a cell is along the line of fire from this pose. Infinity if it is not on that line. */
export function rangeTo(grid: Grid, pose: Pose, cell: Cell): number {
  const range = distance(pose, cell);
  const isInLine = range > 0 && sameCell(ahead(pose, pose.direction, range), cell);
  return isInLine && range <= clearAhead(grid, pose) ? range : Infinity;
}

/** Whether an item will still be there after this many commands, the first of them given now. */
export function lastsFor(item: PlacedItem, steps: number, scene: Scene): boolean {
  return scene.now + (steps - 0.8) * (scene.turnMs ?? scene.updateMs) < item.expiresAt;
}

/** The health that a pack gave between two scenes, if a tank took one while no bullet was in sight. */
export function packHealthIn(before: Scene, after: Scene): number | undefined {
  for (const tank of after.tanks.filter(isAlive)) {
    const gain = tank.health -
      (before.tanks.find(({ seat }) => seat === tank.seat)?.health ?? Infinity);
    const isOnPack = before.items.some((item) =>
      item.value === undefined && sameCell(item, tank) && item.expiresAt > after.now
    );
    if (isOnPack && gain >= 0 && before.bullets.length === 0) return gain;
  }
}
