import type { CaseId } from "./cases.ts";
import type { GameRequest, PlayedGame } from "./game_runner.ts";

/** Games of one kind, which are played until they have settled some cases. */
export interface Stage extends GameRequest {
  /** The cases that it can settle. */
  readonly cases: readonly CaseId[];
  /** Cases whose own games rely on what this one finds out. */
  readonly alsoFor?: readonly CaseId[];
  /** It cannot be played once one of these has failed. */
  readonly needs?: readonly CaseId[];
  readonly mostGames: number;
  /** By default, it is done when each of its cases has a verdict. */
  readonly isDone?: () => boolean;
  readonly onGame?: (played: PlayedGame) => void;
  /** Called once, if it was played as far as it could be. */
  readonly conclude?: () => void;
}
