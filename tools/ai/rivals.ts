// Opponents that have studied `ai`. They shoot with `ai`'s own search, since anyone can have it.
import type { NewPlayer, Player } from "../../lib/battleships/engine/player.ts";
import { type Cell, CELLS } from "../../lib/battleships/rules/cell.ts";
import { Chart } from "../../lib/battleships/rules/chart.ts";
import { Fleet, randomLayout } from "../../lib/battleships/rules/fleet.ts";
import { DOCKYARD, type Ship } from "../../lib/battleships/rules/ship.ts";
import type { GameView } from "../../lib/battleships/rules/view.ts";
import type { Random } from "../../lib/common/random.ts";
import type { Prior } from "../../players/battleships/ai/belief.ts";
import { Hiding } from "../../players/battleships/ai/hiding.ts";
import { chooseTarget } from "../../players/battleships/ai/shooting.ts";
import { distribution, slotOf, SLOTS } from "../../players/battleships/ai/slots.ts";
import { ANY_SPACING, stylesOf } from "../../players/battleships/ai/style.ts";
import type { Layout } from "../../players/battleships/layouts.ts";
import { uniformPrior } from "./opponents.ts";

const FORGETTING = 0.05;
/** The games for which the baiter neglects a region before it strikes there. */
const BAITING_GAMES = 3;

function countsOf(ships: readonly Ship[]): Float64Array {
  const counts = new Float64Array(SLOTS.length);
  for (const ship of ships) counts[slotOf(ship).id]!++;
  return counts;
}

function priorOf(...plans: { weights: Float64Array; chance?: number }[]): Prior {
  const styles = plans.map(({ weights, chance = 1 }) => ({
    style: stylesOf(weights, ANY_SPACING)[0]!,
    chance,
  }));
  return { ...uniformPrior(DOCKYARD), styles };
}

/** By slot, how often a first fleet has a ship there. */
function firstFleets(): Float64Array {
  const { plans } = new Hiding();
  return distribution(({ id }) =>
    plans.reduce((sum, { weights, chance }) => sum + chance * weights[id]!, 0)
  );
}

function rival(
  prior: Prior,
  ships: readonly Ship[],
  random: Random,
  onEnd?: (view: GameView) => void,
): Player {
  return {
    placeFleet: () => Fleet.of(ships),
    chooseShot: ({ shots }) => CELLS[chooseTarget(new Chart(shots), prior, random)]!,
    observe: (event, view) => event.type === "end" && onEnd?.(view),
  };
}

type Rival = (hideouts: Layout, random: Random) => NewPlayer;

const seenIn = ({ shots, outcome }: GameView): readonly Ship[] =>
  outcome?.revealed ?? new Chart(shots).wrecks;

/** Knows exactly how `ai` draws its first fleet, mixture and all. */
const studied: Rival = (hideouts, random) => {
  const prior = priorOf(...new Hiding().plans);
  return () => rival(prior, hideouts(random), random);
};

/** Starts from the same knowledge, and goes on counting where the ships are found. */
const counting: Rival = (hideouts, random) => {
  const counts = firstFleets().map((weight) => weight / FORGETTING);
  return () => {
    const prior = priorOf({ weights: distribution(({ id }) => counts[id]!) });
    return rival(prior, hideouts(random), random, (view) => {
      const seen = countsOf(seenIn(view));
      counts.forEach((count, id) => counts[id] = count * (1 - FORGETTING) + seen[id]!);
    });
  };
};

const REGIONS: ((cell: Cell) => boolean)[] = [
  ({ x }) => x < 3,
  ({ y }) => y > 6,
  ({ x }) => x > 6,
  ({ y }) => y < 3,
];

/** Neglects a region until `ai` has had time to hide there, and then fires there first. */
const baiting: Rival = (_hideouts, random) => {
  let games = 0;
  return () => {
    const region = REGIONS[Math.floor(games / (BAITING_GAMES + 2)) % REGIONS.length]!;
    const liking = games++ % (BAITING_GAMES + 2) < BAITING_GAMES ? 0.05 : 8;
    const weights = distribution(({ cells }) =>
      cells.every((cell) => region(CELLS[cell]!)) ? liking : 1
    );
    return rival(priorOf({ weights }), randomLayout(random, DOCKYARD), random);
  };
};

export const RIVALS: Record<string, Rival> = { studied, counting, baiting };
