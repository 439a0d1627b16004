// Opponents that only the benchmarks and the tests meet.
import type { NewPlayer } from "../../lib/battleships/engine/player.ts";
import { CELLS } from "../../lib/battleships/rules/cell.ts";
import { Chart } from "../../lib/battleships/rules/chart.ts";
import { randomFleet } from "../../lib/battleships/rules/fleet.ts";
import { cellsOf, SHIP_TYPES, type ShipType } from "../../lib/battleships/rules/ship.ts";
import type { Random } from "../../lib/common/random.ts";
import type { Prior } from "../../players/battleships/ai/belief.ts";
import { chooseTarget } from "../../players/battleships/ai/shooting.ts";
import { stockPrior } from "../../players/battleships/ai/stock_styles.ts";
import { Wariness } from "../../players/battleships/ai/variety.ts";
import { type Layout, LAYOUTS, layoutWhere } from "../../players/battleships/layouts.ts";

export const CLASSIC: readonly ShipType[] = ["carrier", "cruiser", "submarine", "submarine", "tug"];

/** For an opponent known to place all of `dockyard` uniformly, as published figures assume. */
export function uniformPrior(dockyard: readonly ShipType[]): Prior {
  const styles = stockPrior().styles.slice(0, 1);
  return { styles, dockyard, presence: SHIP_TYPES.map(() => 1) };
}

/** Shoots as `ai` does in a first game, but from this prior. */
export function shooterWith(prior: Prior, random: Random): NewPlayer {
  return () => {
    const variety = new Wariness().drawVariety(random);
    return {
      placeFleet: () => randomFleet(random),
      chooseShot: ({ shots }) => CELLS[chooseTarget(new Chart(shots), prior, random, variety)]!,
    };
  };
}

const inLeftPart = layoutWhere((ship) => cellsOf(ship).every(({ x }) => x < 6));
const inBottomPart = layoutWhere((ship) => ship.y >= 4);

function takingTurns(layouts: readonly Layout[], gamesEach: number): Layout {
  let games = 0;
  return (random) => layouts[Math.floor(games++ / gamesEach) % layouts.length]!(random);
}

function fixed(random: Random): Layout {
  const ships = LAYOUTS.Uniform!(random);
  return () => ships;
}

/** Opponents for a whole match, with habits that no stock style describes. */
export const HABITS: Record<string, (random: Random) => Layout> = {
  "Left six columns": () => inLeftPart,
  "Long ships down, the rest across": () =>
    layoutWhere((ship) => (ship.direction === "down") === (cellsOf(ship).length > 3)),
  "One layout": fixed,
  "Five layouts in turn": (random) =>
    takingTurns(Array.from({ length: 5 }, () => fixed(random)), 1),
  "Left, then bottom after 50 games": () => takingTurns([inLeftPart, inBottomPart], 50),
};
