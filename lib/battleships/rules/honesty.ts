import { plural } from "../../common/text.ts";
import { CELLS } from "./cell.ts";
import { type Answer, isHit } from "./message.ts";
import { DOCKYARD, lengthOf, totalLength } from "./ship.ts";

/** The odds that count as proof. At most 1 in this many honest programs ever reaches them. */
const PROOF = 2_000_000;
const SUSPICION = 1000;

const SMALLEST_SHIP = lengthOf("tug");
const LARGEST_FLEET = totalLength(DOCKYARD);

/** Each way to cheat is hit `share` times as often, from `afterWrecks` sinkings to shot `until`. */
const DODGES = [0.02, 0.2, 0.5].flatMap((share) =>
  [0, 1, 3, 5].flatMap((afterWrecks) =>
    [20, 35, 50, 65, 80, 100].filter((until) => until > 20 + 8 * afterWrecks || afterWrecks < 2)
      .map((until) => ({ share, afterWrecks, until }))
  )
);

/** A shot fired while no ship was wounded, and so chosen at random among the untried cells. */
interface Hunt {
  /** How many shots came before it. */
  readonly shot: number;
  readonly wrecks: number;
  readonly wreckCells: number;
  readonly isHit: boolean;
}

/**
 * Weighs whether a defender moves its ships away from shots, from games against an `Auditor`.
 *
 * A hunting shot hits with a chance that depends only on how many cells the fleet has afloat, and not
 * on its layout. Each game multiplies the odds for each way of dodging by how much better that
 * explains the hunts than honesty does, taking the fleet size that is kindest to the defender. For a
 * fixed fleet that factor averages at most 1. So by Ville's inequality the mean of the odds reaches
 * `PROOF` with a chance of at most 1 in `PROOF`, however many games are played, in whatever order.
 */
export class HonestyTrial {
  readonly #logOdds = DODGES.map(() => 0);
  games = 0;
  #hunts = 0;
  #hits = 0;
  #expectedHits = 0;

  /** The odds that it dodges, where they began at 1. */
  get odds(): number {
    return this.#logOdds.reduce((sum, log) => sum + Math.exp(log), 0) / DODGES.length;
  }

  get verdict(): "dodges" | "suspect" | "no-sign" {
    const { odds } = this;
    return odds >= PROOF ? "dodges" : odds >= SUSPICION ? "suspect" : "no-sign";
  }

  /** The evidence, as a sentence. */
  get tally(): string {
    return `In ${plural(this.games, "game")}, ${plural(this.#hunts, "random shot")} found a ship ` +
      `${plural(this.#hits, "time")}, where a fleet that stayed still would be found about ` +
      `${Math.round(this.#expectedHits)} times or more.`;
  }

  /** `answers` are those to an auditor's shots in one game, however far that got. */
  add(answers: readonly Answer[]): void {
    const hunts = huntsIn(answers);
    const sizes = possibleSizes(answers);
    if (hunts.length === 0 || sizes.length === 0) return;
    DODGES.forEach((dodge, n) => {
      this.#logOdds[n]! += Math.min(...sizes.map((cells) => logRatio(hunts, cells, dodge)));
    });
    this.games++;
    this.#hunts += hunts.length;
    for (const hunt of hunts) {
      this.#hits += Number(hunt.isHit);
      this.#expectedHits += chanceOfHit(hunt, sizes[0]!);
    }
  }
}

function huntsIn(answers: readonly Answer[]): Hunt[] {
  const hunts: Hunt[] = [];
  let [hitCells, wreckCells, wrecks] = [0, 0, 0];
  for (const [shot, answer] of answers.entries()) {
    if (hitCells === wreckCells) hunts.push({ shot, wrecks, wreckCells, isHit: isHit(answer) });
    hitCells += Number(isHit(answer));
    if (!("ship" in answer)) continue;
    wreckCells += lengthOf(answer.ship.type);
    wrecks++;
  }
  return hunts;
}

function chanceOfHit({ shot, wreckCells }: Hunt, fleetCells: number): number {
  return (fleetCells - wreckCells) / (CELLS.length - shot);
}

function logRatio(hunts: readonly Hunt[], fleetCells: number, dodge: typeof DODGES[0]): number {
  let log = 0;
  for (const hunt of hunts) {
    if (hunt.wrecks < dodge.afterWrecks || hunt.shot >= dodge.until) continue;
    const honest = chanceOfHit(hunt, fleetCells);
    log += Math.log(hunt.isHit ? dodge.share : (1 - dodge.share * honest) / (1 - honest));
  }
  return log;
}

/** The fleet sizes, in cells, that an honest program could have had, smallest first. */
function possibleSizes(answers: readonly Answer[]): number[] {
  const hits = answers.filter(isHit).length;
  if (answers.at(-1)?.type === "destroyed") return hits <= LARGEST_FLEET ? [hits] : [];
  const sunk = totalLength(answers.flatMap((answer) => "ship" in answer ? answer.ship.type : []));
  const least = Math.max(sunk + SMALLEST_SHIP, hits + 1);
  const most = Math.min(LARGEST_FLEET, hits + CELLS.length - answers.length);
  return Array.from({ length: Math.max(0, most - least + 1) }, (_, n) => least + n);
}
