// What a game hands over so that its programs can be operated past the connection.
import type { Role } from "../../common/role.ts";
import type { Transport } from "../../net/transport.ts";
import type { Explorer, Guide } from "./explorer.ts";
import type { Follower } from "./follower.ts";
import type { Operator } from "./operator.ts";
import type { Recipe } from "./recipe.ts";
import type { Responder } from "./responder.ts";
import type { Attempt } from "./search.ts";

/** A program that has just connected, for a game that counts for nothing. */
export interface Rehearsal<Brain extends Responder> {
  readonly transport: Transport;
  readonly operator: Operator<Brain>;
  /** The program's. */
  readonly role: Role;
  readonly attempt: Attempt;
  /** Whether its source shows that it reads the keyboard or opens a window. */
  readonly mayAsk: boolean;
}

/** What came of one. */
export interface Performance {
  /**
   * `plays`: it made a move. `unclear`: it made none, and was not waiting for us either.
   * `failed`: our answers did not get it to play.
   */
  readonly verdict: "plays" | "unclear" | "failed";
  readonly recipe?: Recipe;
  /** Whether the recipe should now be followed once, to prove it. */
  readonly needsProof?: boolean;
  /** How it speaks, if that was found out. */
  readonly dialect?: unknown;
}

export interface Rehearser {
  /** `learn` plays the first turns while an explorer operates the program with this guide. */
  newGuide(
    attempt: Attempt,
  ): { guide: Guide; learn(rehearsal: Rehearsal<Explorer>): Promise<Performance> };
  /** Plays the first turns from a recipe, or from what was typed ahead. */
  prove(rehearsal: Rehearsal<Follower>, recipe: Recipe | undefined): Promise<Performance>;
}
