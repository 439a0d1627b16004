import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import { lengthOf, SHIP_TYPES } from "../../../lib/battleships/rules/ship.ts";
import type { Belief } from "./belief.ts";
import { addToCells, SLOTS, SLOTS_THROUGH, TUG } from "./slots.ts";
import type { Tuning } from "./tuning.ts";

/** A line of play ends once the hunt is this unlikely to last so long. */
const SETTLED = 0.02;
/** A chance below this is only rounding error. */
const NOTHING = 1e-12;

/** Each further slot through a first hit adds about this many misses to sinking that ship. */
const MISSES_PER_SLOT = SHIP_TYPES.map((type) => 1.5 / (2 * lengthOf(type) - 1));

/** For each cell and then each kind, the ids of the slots through it. */
const CROSSINGS = SLOTS_THROUGH.flatMap((slots) =>
  SHIP_TYPES.map((_, kind) => slots.filter((slot) => slot.kind === kind).map(({ id }) => id))
);

// The state of the line being played out. It is reused, since new arrays would cost more than it.
const odds = new Float64Array(SLOTS.length);
const worth = new Float64Array(CELLS.length);
const startingWorth = new Float64Array(CELLS.length);

/**
 * Judges a hunting shot by playing out the line in which it, and every shot after it, misses. This
 * leaves nothing measurable to gain from playing out listed endgames, or from striped patterns.
 *
 * Gives each of `openings` its expected shots to find every ship and then pin it down.
 */
export function huntingCosts(
  openings: readonly number[],
  coverFor: (opening: number) => readonly number[],
  belief: Belief,
  tuning: Tuning,
): number[] {
  const { afloat } = belief;
  const worthOfKind = afloat.map((ships, kind) => ships * (kind === TUG ? tuning.tugWorth : 1));
  /** By kind, the chance that a given ship is on the board and not yet found. */
  const startingHidden = afloat.map(() => 0);
  startingWorth.fill(0);
  for (const { kind, free } of belief.groups) {
    for (const id of free) {
      startingHidden[kind]! += belief.odds[id]!;
      addToCells(startingWorth, id, belief.odds[id]! * worthOfKind[kind]!);
    }
  }
  const settled = SETTLED * chanceOfAny(startingHidden, afloat);
  const allTargets: number[] = [];
  for (let cell = 0; cell < CELLS.length; cell++) {
    if (startingWorth[cell]! > 0) allTargets.push(cell);
  }

  return openings.map((opening) => {
    odds.set(belief.odds);
    worth.set(startingWorth);
    const hidden = startingHidden.slice();
    const cover = coverFor(opening);
    const covering = allTargets.filter((cell) => cover[cell] === 1);
    const others = allTargets.filter((cell) => cover[cell] === 0);
    const nextTarget = targetPicker(covering, others, tuning.lineCoverBonus);
    let cost = 0;
    for (let cell = opening; cell >= 0; cell = nextTarget()) {
      const unfinished = chanceOfAny(hidden, afloat);
      if (unfinished < settled) break;
      cost += unfinished + tuning.tugUrgency * afloat[TUG]! * hidden[TUG]!;
      for (let kind = 0; kind < afloat.length; kind++) {
        if (hidden[kind]! < NOTHING) continue;
        const ids = CROSSINGS[cell * afloat.length + kind]!;
        let found = 0, passedOver = 0;
        for (let index = 0; index < ids.length; index++) {
          const id = ids[index]!, chance = odds[id]!;
          if (chance === 0) continue;
          odds[id] = 0;
          // Each slot is told apart from those met before it only by further misses.
          passedOver += found;
          found += chance;
          addToCells(worth, id, -chance * worthOfKind[kind]!);
        }
        hidden[kind]! -= found;
        cost += tuning.pinningCost * afloat[kind]! * 2 * MISSES_PER_SLOT[kind]! * passedOver;
      }
    }
    return cost;
  });
}

/** Gives the cell most worth a shot, again and again, or -1 once none is worth one. */
function targetPicker(covering: number[], others: number[], bonus: number): () => number {
  // A cell's worth only falls, so the cells outside the cover seldom need another look.
  let mostOfOthers = Infinity;
  return () => {
    const best = bestOf(covering);
    const most = best < 0 ? 0 : worth[best]! * (1 + bonus);
    if (most >= mostOfOthers) return best;
    const other = bestOf(others);
    mostOfOthers = other < 0 ? 0 : worth[other]!;
    return mostOfOthers > most ? other : best;
  };
}

/** Also drops the cells that are worth nothing any more. */
function bestOf(cells: number[]): number {
  let best = -1, most = NOTHING;
  for (let index = cells.length - 1; index >= 0; index--) {
    const cell = cells[index]!, value = worth[cell]!;
    if (value > most) {
      best = cell;
      most = value;
    } else if (value <= NOTHING) {
      cells[index] = cells[cells.length - 1]!;
      cells.pop();
    }
  }
  return best;
}

function chanceOfAny(hidden: readonly number[], afloat: readonly number[]): number {
  let none = 1;
  for (let kind = 0; kind < hidden.length; kind++) {
    for (let ship = 0; ship < afloat[kind]!; ship++) none *= 1 - hidden[kind]!;
  }
  return 1 - none;
}
