import { RateLimit } from "../../common/rate_limit.ts";
import type { ProgramOpponent } from "../page/lobby/choices.ts";
import { GAME_RATE, PAGE_RATE } from "./limits.ts";
import type { ProgramPort } from "./program_port.ts";
import type { PersonSide } from "./sides.ts";
import type { Table } from "./table.ts";

/** What the lobby needs of a visitor's page. */
export interface Screen {
  /** Whether a browser has it open. */
  readonly isWatched: boolean;
  refresh(): void;
  close(reason: string): void;
}

/** Someone who has given a name. */
export class Visitor {
  readonly messageRate = new RateLimit(PAGE_RATE);
  readonly gameRate = new RateLimit(GAME_RATE);
  screen!: Screen;
  /** When their page was last open. */
  seenAt = -Infinity;
  /** The game that they or their program are in, or have finished and not yet left. */
  table: Table | undefined;
  /** Their own side of that game, if they play it themselves. */
  person: PersonSide | undefined;
  /** When that game ended. */
  finishedAt = 0;
  watching: Table | undefined;
  /** Since when they have been waiting for whoever is free. */
  seekingSince: number | undefined;
  /** Whether a round leaves them out. */
  isSittingOut = false;
  challenged: Visitor | undefined;
  lastOpponent: string | undefined;
  /** The last thing that they should be told, such as that a challenge was declined. */
  notice = "";
  program: ProgramPort | undefined;
  programOpponent: ProgramOpponent = "ai:hunt";

  constructor(readonly name: string) {}

  get isPlaying(): boolean {
    return this.table !== undefined && !this.table.outcomes;
  }

  /** Whether it is their program, and not they, that plays other visitors. */
  get fieldsProgram(): boolean {
    return this.program !== undefined && this.programOpponent === "anyone";
  }
}
