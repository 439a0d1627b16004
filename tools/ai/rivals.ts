// Opponents that have studied `ai`. All but one shoot with `ai`'s own search, since anyone can have it.
import type { NewPlayer, Player } from "../../lib/battleships/engine/player.ts";
import { type Cell, CELLS } from "../../lib/battleships/rules/cell.ts";
import { Chart } from "../../lib/battleships/rules/chart.ts";
import { Fleet, randomLayout } from "../../lib/battleships/rules/fleet.ts";
import { DOCKYARD, remainingTypes, type Ship } from "../../lib/battleships/rules/ship.ts";
import type { GameView } from "../../lib/battleships/rules/view.ts";
import type { Random } from "../../lib/common/random.ts";
import { kindsOf, type Prior } from "../../players/battleships/ai/belief.ts";
import { drawLayout, Hiding } from "../../players/battleships/ai/hiding.ts";
import { chooseTarget } from "../../players/battleships/ai/shooting.ts";
import { distribution, slotOf, SLOTS, SLOTS_OF_KIND } from "../../players/battleships/ai/slots.ts";
import { strongest } from "../../players/battleships/ai/strongest.ts";
import { ANY_SPACING, stylesOf } from "../../players/battleships/ai/style.ts";
import { uniformPrior } from "./opponents.ts";
import { shotsToSink } from "./solo.ts";

const STUDY = { rounds: 6, layouts: 600, kept: 0.3 };
const FORGETTING = 0.05;
/** The games for which the baiter neglects a region before it strikes there. */
const BAITING_GAMES = 3;

/** By slot, where `ai` fires late: the layouts that hold it up longest, bred for some rounds. */
export async function findHideouts(random: Random): Promise<number[]> {
  const ai = strongest(random.fork("ai"), { learning: false });
  let weights = distribution(() => 1);
  for (let round = 0; round < STUDY.rounds; round++) {
    const tried: { ships: Ship[]; shots: number }[] = [];
    while (tried.length < STUDY.layouts) {
      const ships = drawLayout(weights, random);
      tried.push({ ships, shots: await shotsToSink(ai("rival"), ships) });
    }
    const slowest = tried.sort((a, b) => b.shots - a.shots).slice(0, STUDY.kept * STUDY.layouts);
    const counts = countsOf(slowest.flatMap(({ ships }) => ships));
    const before = weights;
    weights = distribution(({ id }) => counts[id]! + slowest.length / 2 * before[id]!);
  }
  return [...weights];
}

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
  ships: Ship[],
  random: Random,
  onEnd?: (view: GameView) => void,
): Player {
  return {
    placeFleet: () => Fleet.of(ships),
    chooseShot: ({ shots }) => CELLS[chooseTarget(new Chart(shots), prior, random)]!,
    observe: (event, view) => event.type === "end" && onEnd?.(view),
  };
}

type Rival = (hideouts: Float64Array, random: Random) => NewPlayer;

const seenIn = ({ shots, outcome }: GameView): readonly Ship[] =>
  outcome?.revealed ?? new Chart(shots).wrecks;

/** Knows exactly how `ai` draws its first fleet, mixture and all. */
const studied: Rival = (hideouts, random) => {
  const prior = priorOf(...new Hiding().plans);
  return () => rival(prior, drawLayout(hideouts, random), random);
};

/** The same knowledge in a hundred lines: it counts placements, each weighed by `ai`'s liking. */
const simple: Rival = (hideouts, random) => {
  const weights = firstFleets();
  return () => ({
    placeFleet: () => Fleet.of(drawLayout(hideouts, random)),
    chooseShot({ shots }) {
      const chart = new Chart(shots);
      const afloat = kindsOf(remainingTypes(chart.wrecks));
      const scores = CELLS.map(() => 0);
      for (const { id, cells } of afloat.flatMap((kind) => SLOTS_OF_KIND[kind]!)) {
        if (!chart.couldFloat(cells)) continue;
        const hits = cells.filter((cell) => chart.marks[cell] === "hit").length;
        for (const cell of cells) scores[cell]! += weights[id]! * 100 ** hits;
      }
      const untried = random.shuffled(chart.find("unknown"));
      return CELLS[untried.reduce((best, cell) => scores[cell]! > scores[best]! ? cell : best)]!;
    },
  });
};

/** Starts from the same knowledge, and goes on counting where the ships are found. */
const counting: Rival = (hideouts, random) => {
  const counts = firstFleets().map((weight) => weight / FORGETTING);
  return () => {
    const prior = priorOf({ weights: distribution(({ id }) => counts[id]!) });
    return rival(prior, drawLayout(hideouts, random), random, (view) => {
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

export const RIVALS: Record<string, Rival> = { simple, studied, counting, baiting };
