// The search for layouts that hold a shooter up, which anyone who has the program can run.
import type { NewPlayer } from "../../lib/battleships/engine/player.ts";
import { BOARD_SIZE, type Cell } from "../../lib/battleships/rules/cell.ts";
import { type Ship, sternOf } from "../../lib/battleships/rules/ship.ts";
import type { Random } from "../../lib/common/random.ts";
import { Mean } from "../../lib/common/statistics.ts";
import {
  contactBetween,
  OVERLAP,
  slotOf,
  SLOTS_OF_KIND,
} from "../../players/battleships/ai/slots.ts";
import { type Layout, LAYOUTS } from "../../players/battleships/layouts.ts";
import { shotsToSink } from "./solo.ts";

export type Hideout = readonly Ship[];

/** A move is kept if it is still ahead after this many games. */
const TRIAL_GAMES = 50;
/** It is dropped as soon as it trails by this many shots, over the root of the games played. */
const PATIENCE = 3;

/**
 * Moves one ship at a time, and keeps a move if `shooter` then takes longer, for about `games` games.
 * Most moves are poor, so they are dropped early to leave games for the rest.
 */
export async function findHideout(
  shooter: NewPlayer,
  games: number,
  random: Random,
): Promise<Hideout> {
  async function playOn(ships: Hideout, shots: Mean, count: number): Promise<Mean> {
    for (let game = 0; game < count; game++) shots.add(await shotsToSink(shooter("search"), ships));
    games -= count;
    return shots;
  }

  let best = LAYOUTS.Uniform!(random);
  let record = await playOn(best, new Mean(), TRIAL_GAMES / 2);
  while (games > 0) {
    const moved = withOneShipMoved(best, random);
    const trial = await playOn(moved, new Mean(), 1);
    while (trial.count < TRIAL_GAMES && !isTrailing(trial, record)) await playOn(moved, trial, 1);
    if (trial.count === TRIAL_GAMES && trial.value > record.value) {
      best = moved;
      // The trial was won partly by luck, which would keep better moves out.
      record = await playOn(best, new Mean(), TRIAL_GAMES / 2);
    } else {
      // The longer a layout stands, the better its figure is known.
      await playOn(best, record, 1);
    }
  }
  return best;
}

function isTrailing(trial: Mean, record: Mean): boolean {
  return trial.value <= record.value - PATIENCE / Math.sqrt(trial.count);
}

function withOneShipMoved(ships: Hideout, random: Random): Hideout {
  const slots = ships.map(slotOf);
  const moving = random.below(slots.length);
  const places = SLOTS_OF_KIND[slots[moving]!.kind]!.filter((place) =>
    slots.every((other, index) => index === moving || contactBetween(place, other) !== OVERLAP)
  );
  return ships.with(moving, random.pick(places).ship);
}

/** Any one of these, turned and mirrored at random. */
export function anyWayRound(hideouts: readonly Hideout[]): Layout {
  return (random) => {
    const [flipsX, flipsY, swaps] = [random.below(2), random.below(2), random.below(2)];
    const turn = (cell: Cell): Cell => {
      const x = flipsX ? BOARD_SIZE - 1 - cell.x : cell.x;
      const y = flipsY ? BOARD_SIZE - 1 - cell.y : cell.y;
      return swaps ? { x: y, y: x } : { x, y };
    };
    return random.pick(hideouts).map((ship) => {
      const [a, b] = [turn(ship), turn(sternOf(ship))];
      const direction = a.y === b.y ? "across" : "down";
      return { ...ship, x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), direction };
    });
  };
}
