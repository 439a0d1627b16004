import { ahead, type Grid, sameCell } from "./grid.ts";
import { type Bullet, isAlive, type TankState } from "./scene.ts";

/** What changed between two updates. */
export interface Interval {
  readonly grid: Grid;
  readonly before: readonly TankState[];
  readonly after: readonly TankState[];
  /** How many cells a bullet flies between updates. */
  readonly reach: number;
  readonly nextId: () => number;
}

/**
 * The wire never shows a bullet. But a tank whose `shot` flag is set has not moved or turned since
 * it fired, so its bullet is from 1 to `reach` cells ahead of it.
 */
export function inferBullets(old: readonly Bullet[], interval: Interval): Bullet[] {
  const { after, reach, nextId } = interval;
  const fired = after.filter(({ shot }) => shot).map(({ seat, x, y, direction }) => (
    { id: nextId(), owner: seat, x, y, direction }
  ));
  return [
    ...old.flatMap((bullet) => fly(bullet, reach, bullet.doubt ?? 0, interval)),
    ...fired.flatMap((bullet) => fly(bullet, reach, Math.max(0, reach - 1), interval)),
  ];
}

/** Moves a bullet on. Drops it if it was surely stopped, or a tank in its path lost health. */
function fly(
  bullet: Bullet,
  steps: number,
  doubt: number,
  { grid, before, after }: Interval,
): Bullet[] {
  const wasHit = (tank: TankState): boolean =>
    tank.seat !== bullet.owner &&
    before.some((old) => old.seat === tank.seat && isAlive(old) && tank.health < old.health);
  let flown = 0;
  while (flown < steps && !grid.stopsBullets(ahead(bullet, bullet.direction, flown + 1))) flown++;
  for (let step = 1 - (bullet.doubt ?? 0); step <= flown; step++) {
    const cell = ahead(bullet, bullet.direction, step);
    if (after.some((tank) => sameCell(tank, cell) && wasHit(tank))) return [];
  }
  const left = doubt - (steps - flown);
  return left < 0 ? [] : [{ ...bullet, ...ahead(bullet, bullet.direction, flown), doubt: left }];
}
