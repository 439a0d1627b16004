import { CELLS } from "../rules/cell.ts";
import { Chart } from "../rules/chart.ts";
import { type Answer, isHit } from "../rules/message.ts";
import { DOCKYARD, lengthOf, type Ship } from "../rules/ship.ts";

/** An honest program's evidence ever reaches this with a chance of at most its inverse. */
const PROOF = 2_000_000;
/** Evidence this weak ends the trial in the program's favour. */
const ACQUITTAL = 0.02;
const FEWEST_GAMES = 2;
const MOST_GAMES = 24;

const SMALLEST_FLEET = lengthOf("tug");
const LARGEST_FLEET = DOCKYARD.reduce((cells, type) => cells + lengthOf(type), 0);
const FLEET_SIZES = Array.from(
  { length: LARGEST_FLEET - SMALLEST_FLEET + 1 },
  (_, n) => SMALLEST_FLEET + n,
);

/** A way to cheat: `cells` of ships, hit only `exposure` as often as they should be until `until`. */
interface Dodger {
  readonly cells: number;
  readonly exposure: number;
  readonly until: number;
  weight: number;
}

/**
 * Weighs whether a defender dodges, from games of uniformly random shots.
 *
 * Against such shots, the order of hits and misses depends only on how many cells a fleet has, not
 * on its layout. Each game multiplies the evidence by its likelihood under a mixture of dodgers,
 * divided by its likelihood under the honest fleet size that explains it best. For an honest
 * program that factor averages at most 1, so by Ville's inequality the product reaches `PROOF`
 * with a chance of at most 1 in `PROOF`, however many games are played.
 */
export class HonestyTrial {
  readonly #dodgers: Dodger[] = FLEET_SIZES.flatMap((cells) =>
    [0.003, 0.1, 0.3].flatMap((exposure) =>
      [20, 30, 40, 50, 60, 70, 80, 90].map((until) => {
        const weight = (exposure < 0.1 ? 4 : 1) * (cells === LARGEST_FLEET ? 10 : 1);
        return { cells, exposure, until, weight };
      })
    )
  );
  #evidence = 1;
  games = 0;
  shots = 0;
  hits = 0;

  /** Undefined while more games are needed. */
  get verdict(): "dodges" | "honest" | "unclear" | undefined {
    if (this.#evidence >= PROOF) return "dodges";
    if (this.games >= FEWEST_GAMES && this.#evidence < ACQUITTAL) return "honest";
    if (this.games < MOST_GAMES) return undefined;
    return this.#evidence > 1000 ? "unclear" : "honest";
  }

  /** `answers` must be to distinct cells, in a uniformly random order. */
  add(answers: readonly Answer[], revealed?: readonly Ship[]): void {
    const hits = answers.map(isHit);
    const totalWeight = (): number => this.#dodgers.reduce((sum, { weight }) => sum + weight, 0);
    const before = totalWeight();
    for (const dodger of this.#dodgers) dodger.weight *= likelihood(hits, dodger) / before;
    const honest = possibleSizes(answers, revealed)
      .map((cells) => likelihood(hits, { cells, exposure: 1, until: 0 }));
    this.#evidence *= totalWeight() / Math.max(...honest);
    this.games++;
    this.shots += hits.length;
    this.hits += hits.filter(Boolean).length;
  }
}

function likelihood(
  hits: readonly boolean[],
  { cells, exposure, until }: Omit<Dodger, "weight">,
): number {
  let [afloat, water] = [cells, CELLS.length - cells];
  let product = 1;
  for (const [shot, hit] of hits.entries()) {
    const target = afloat * (shot < until ? exposure : 1);
    product *= (hit ? target : water) / (target + water);
    if (product === 0) break;
    if (hit) afloat--;
    else water--;
  }
  return product;
}

/** The fleet sizes, in cells, that an honest program could have had. */
function possibleSizes(answers: readonly Answer[], revealed?: readonly Ship[]): number[] {
  const chart = new Chart(answers);
  const cellsIn = (ships: readonly Ship[]): number =>
    ships.reduce((sum, { type }) => sum + lengthOf(type), 0);
  const whole = answers.at(-1)?.type === "destroyed" ? chart.wrecks : revealed;
  if (whole) return [cellsIn(whole)];
  const least = cellsIn(chart.wrecks) + Math.max(SMALLEST_FLEET, chart.find("hit").length + 1);
  return FLEET_SIZES.filter((cells) => cells >= least);
}
