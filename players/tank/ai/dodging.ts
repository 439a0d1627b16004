import {
  ahead,
  type Cell,
  type Command,
  type Direction,
  DIRECTIONS,
  MOVES,
  type Pose,
  sameCell,
} from "../../../lib/tank/rules/grid.ts";
import { bulletReach } from "../../../lib/tank/rules/scene.ts";
import type { Situation } from "./situation.ts";

/** `planned`, unless another move would be hit less over the next two updates. */
export function dodge(planned: Command | undefined, situation: Situation): Command | undefined {
  const { me, roads } = situation;
  const [soon, later] = [cellsSwept(situation, 1), cellsSwept(situation, 2)];
  const hitsOn = (cell: Cell, swept: readonly Cell[]): number =>
    swept.filter((other) => sameCell(other, cell)).length;

  function exposure(command: Command | undefined): number {
    const isMove = command !== undefined && command !== "shoot";
    const pose = isMove ? roads.after(me, MOVES.indexOf(command) as Direction) : me;
    if (!pose) return Infinity;
    const escapes: Pose[] = [pose, roads.after(pose, pose.direction) ?? pose];
    return hitsOn(pose, soon) + Math.min(...escapes.map((escape) => hitsOn(escape, later)));
  }

  return DIRECTIONS.map((direction) => MOVES[direction]).reduce<Command | undefined>(
    (best, move) => exposure(move) < exposure(best) ? move : best,
    exposure(undefined) < exposure(planned) ? undefined : planned,
  );
}

/** The cells that bullets will enter before the given coming update, once for each bullet. */
function cellsSwept({ scene, me, roads }: Situation, update: number): Cell[] {
  const reach = bulletReach(scene);
  // A tank that has just fired is taken to fire again.
  const sources = [
    ...scene.bullets.filter(({ owner }) => owner !== me.seat).map((bullet) => (
      { pose: bullet, from: (update - 1) * reach + 1 - (bullet.doubt ?? 0) }
    )),
    ...scene.tanks.filter(({ shot, seat }) => shot && seat !== me.seat).map((pose) => ({
      pose,
      from: 1,
    })),
  ];
  return sources.flatMap(({ pose, from }) => {
    const cells: Cell[] = [];
    for (let step = Math.min(1, from); step <= update * reach; step++) {
      const cell = ahead(pose, pose.direction, step);
      if (roads.grid.stopsBullets(cell)) break;
      if (step >= from) cells.push(cell);
    }
    return cells;
  });
}
