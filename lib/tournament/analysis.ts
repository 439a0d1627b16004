// What a game can add to the report, beyond who won.
import type { JSX } from "preact";
import type { GameResult } from "./game_result.ts";

/** A number for each square of a board. */
export interface HeatMap {
  readonly title: string;
  /** Whole percentages, row by row. */
  readonly percents: readonly number[];
}

export interface PlayerAnalysis {
  /** By the key of a measure, or of an end of its interval. Null if the games do not tell. */
  readonly figures: Readonly<Record<string, number | null>>;
  readonly heatMaps: readonly HeatMap[];
}

/** Studies the moves of a tournament's games. The order of the games must make no difference. */
export interface Analysis {
  add(result: GameResult): void;
  /** For each of these players, from their games against each other. */
  findings(players: readonly number[]): PlayerAnalysis[];
}

/** How the HTML report draws a game's boards. `style` and `script` are not escaped. */
export interface Drawings {
  readonly style: string;
  readonly script: string;
  heatMap(map: HeatMap): JSX.Element;
  /** A game to step through, inside a closed `details`. `names` are by seat. */
  game(result: GameResult, names: readonly string[]): JSX.Element;
}
