import type { HeatMap } from "./analysis.ts";
import type { GameResult } from "./game_result.ts";

export interface Profile {
  /** The entrant's index in results. */
  readonly player: number;
  /** In rank order: how many games it had with each entrant, even those that both forfeited. */
  readonly meetings: readonly number[];
  readonly heatMaps: readonly HeatMap[];
  /** Samples of its games. */
  readonly wins: readonly GameResult[];
  readonly losses: readonly GameResult[];
}

/** What only the HTML report shows. It is left out of JSON. */
export class Details {
  constructor(
    /** By the indexes that results use. */
    readonly names: readonly string[],
    /** In rank order. */
    readonly profiles: readonly Profile[],
  ) {}

  toJSON(): undefined {
    return undefined;
  }
}
