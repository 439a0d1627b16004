import tuned from "./tuning.json" with { type: "json" };

/** The constants of shooting. `deno task tune:ai` writes their values. */
export interface Tuning {
  /** Added to the chance of a cell in a Tug cover, when choosing which cells to look ahead from. */
  readonly coverBonus: number;
  /** The share by which a line of play prefers the cells of its Tug cover. */
  readonly lineCoverBonus: number;
  /** How much more a line of play values finding a Tug than another ship. */
  readonly tugWorth: number;
  /** The cost of each shot with a Tug unfound, as finding it lets the pattern grow sparser. */
  readonly tugUrgency: number;
  /** The weight of the misses between a first hit and the sinking. */
  readonly pinningCost: number;
  /** While finishing a ship, how much of a miss is repaid if it lies in a Tug cover. */
  readonly coverRebate: number;
  /** The same, for each unit of chance that the cell holds an untouched ship. */
  readonly densityRebate: number;
  /** How many cells to look ahead from. */
  readonly candidates: number;
  /** The shots that a hit now is worth beyond its line, since it lets later shots adapt. */
  readonly greed: number;
}

export const TUNING: Tuning = tuned;
