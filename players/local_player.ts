import type { Random } from "../lib/common/random.ts";
import type { AnyFleet, NewPlayer } from "../lib/battleships/engine/player.ts";
import type { Output } from "../lib/terminal/output.ts";
import type { PageContext } from "../lib/web/open_page.ts";

/** Whoever plays one side on this machine, for a whole run of games. */
export interface LocalPlayer {
  readonly newPlayer: NewPlayer<AnyFleet>;
  /** Present when that is a program, and ends it. */
  readonly close?: () => Promise<void>;
  /** Present when that is a person, who has a screen. */
  readonly person?: Person;
}

export interface Person {
  /** Shows something from outside the game, such as the address to join. */
  notify(text: string): void;
  wantsRematch(): Promise<boolean>;
  /** There will be no more games. Takes back the question, if it is still open. */
  tellNoRematch(): void;
  /** Gives back the terminal or closes the page. `reason` explains an abnormal end. */
  close(reason?: string): void;
}

/** What a person's screen needs from the program around it. */
export interface PlayerContext extends PageContext {
  /** Whether a person at the terminal gets the whole screen, rather than lines of text. */
  readonly isFullScreen: boolean;
  /** Whether there is now an opponent who may be a person, as any over a network may. */
  readonly hasCompany?: () => boolean;
  readonly random: Random;
  /** Where to draw: standard error, when standard output is kept for JSON. */
  readonly output: Output;
  /** Aborts when the program must stop. */
  readonly signal: AbortSignal;
  /** Makes the program stop. */
  readonly stop: (reason: Error) => void;
}
