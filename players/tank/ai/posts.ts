import { allCells, type Cell, distance } from "../../../lib/tank/rules/grid.ts";
import { type Situation, STEP_DISCOUNT } from "./situation.ts";

/** The odds, before any is seen, that items keep to a band of the map. The original's do. */
const BAND_ODDS = 0.1;
const GREATEST_ODDS = 200;
/** Ground that a rival is nearer to still counts a little, as the rival will not stay. */
const CONTESTED_SHARE = 0.3;
const TRAVEL_DISCOUNT = 0.99;

/** With nothing to fetch: the place to wait that is nearest to where the next pile may fall. */
export function bestPost(situation: Situation, sightings: readonly Cell[]): Cell {
  const { scene: { size }, me, routes, rivals } = situation;
  const spacing = Math.ceil(size / 7);
  const posts = allCells(Math.ceil(size / spacing))
    .map(({ x, y }) => ({ x: x * spacing + (spacing >> 1), y: y * spacing + (spacing >> 1) }))
    .filter((cell) => cell.x < size && cell.y < size && routes.stepsTo(cell) < Infinity);
  const [across, down] = (["x", "y"] as const)
    .map((axis) => likelihoodAlong(sightings.map((cell) => cell[axis]), size, spacing >> 1));
  const ground = posts.map((cell) => ({
    cell,
    weight: across!(cell.x) * down!(cell.y),
    rivalSteps: Math.min(...rivals.map(({ routes }) => routes.stepsTo(cell))),
  }));
  const discounts = Array.from({ length: 2 * size + 2 }, (_, steps) => STEP_DISCOUNT ** steps);
  let best: { post: Cell; merit: number } = { post: { x: me.x, y: me.y }, merit: 0 };
  for (const post of posts) {
    let merit = 0;
    for (const { cell, weight, rivalSteps } of ground) {
      const steps = distance(post, cell) + 2;
      merit += weight * discounts[steps]! * (steps < rivalSteps ? 1 : CONTESTED_SHARE);
    }
    merit *= TRAVEL_DISCOUNT ** routes.stepsTo(post);
    if (merit > best.merit) best = { post, merit };
  }
  return best.post;
}

/** By Bayes' rule, between items that fall anywhere and items that keep to the band seen so far. */
function likelihoodAlong(
  seen: readonly number[],
  size: number,
  margin: number,
): (place: number) => number {
  if (seen.length === 0) return () => 1;
  // A rare stray, such as a dead tank's coins, should not undo what has been learnt.
  const strays = Math.floor(seen.length / 10);
  const sorted = seen.toSorted((a, b) => a - b);
  // The margin makes even a narrow band take in a line of posts.
  const [low, high] = [sorted[strays]! - margin, sorted.at(-1 - strays)! + margin];
  const narrowness = size / Math.min(size, high - low + 1 + 2 * strays);
  const odds = Math.min(GREATEST_ODDS, BAND_ODDS * narrowness ** seen.length);
  return (place) => place >= low && place <= high ? 1 + odds : 1;
}
