import { fingerprintOf } from "../common/fingerprint.ts";
import type { GameResult } from "./game_result.ts";

const GAMES_IN_PAGE = 4096;
const FIELDS = 3;

export interface Place {
  /** An index into the list of files. */
  readonly file: number;
  /** From 1. */
  readonly line: number;
}

/** Where each game was first read, and a hash of it: twelve bytes a game. */
export class FirstCopies {
  readonly #pages: Uint32Array[] = [];

  /** Notes a game that is new. Otherwise gives its first place, and whether this copy agrees. */
  compare(result: GameResult, { file, line }: Place): (Place & { agrees: boolean }) | undefined {
    const number = Math.floor(result.game / GAMES_IN_PAGE);
    this.#pages[number] ??= new Uint32Array(FIELDS * GAMES_IN_PAGE);
    const page = this.#pages[number];
    const at = result.game % GAMES_IN_PAGE * FIELDS;
    const hash = fingerprintOf(result);
    if (page[at]) return { line: page[at], file: page[at + 1]!, agrees: page[at + 2] === hash };
    page.set([line, file, hash], at);
  }
}
