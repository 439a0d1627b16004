import type { Person } from "../../players/local_player.ts";
import { narrateAbort, narrateShot } from "../battleships/rules/narration.ts";
import { type GameView, NEW_GAME, type Outcome } from "../battleships/rules/view.ts";
import { InputError } from "../common/errors.ts";
import { plural } from "../common/text.ts";
import type { Observer } from "../battleships/engine/player.ts";
import type { Tally } from "../battleships/engine/series.ts";
import { drawEnding } from "../battleships/terminal/boards.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { explain, withAdvice } from "./advice.ts";
import type { GameFlags } from "./game_flags.ts";
import type { Run } from "./run.ts";

/** The object that `--json` prints for a game. */
export function gameJson(
  { shots, opponentShots }: GameView,
  { result, error, fair }: Outcome,
): object {
  return { result, shots: shots.length, opponentShots: opponentShots.length, error, fair };
}

/** Says how games went: as JSON, move by move for a single game of bots, or a line each. */
export class Reporter {
  readonly #isSeries: boolean;
  #games = 0;
  #lastError: string | undefined;

  constructor(
    private readonly flags: GameFlags,
    private readonly people: readonly Person[],
    private readonly run: Run,
  ) {
    this.#isSeries = flags.forever === true || (flags.games ?? 1) > 1;
  }

  newGame(opponent: string): Observer {
    this.#games++;
    const game = this.#games;
    const label = this.flags.opponent ? `Game ${game}` : `Game ${game} with ${opponent}`;
    const narrates = !this.flags.json && this.people.length === 0;
    return (event, view) => {
      if (narrates && !this.#isSeries && event.type === "shot") {
        stdout.line(narrateShot(event.by, event.answer));
      }
      if (event.type !== "end") return;
      if (event.outcome.wasDeclined) return void this.#games--;
      const { result, fault, remedy } = event.outcome;
      const error = event.outcome.error && withAdvice(event.outcome.error, remedy, this.run);
      this.#lastError = error;
      // A person is simply told that the opponent left, without the protocol's details.
      const isForPerson = fault === "closed" && this.people.length > 0 && !this.flags.trace;
      const told = isForPerson ? narrateAbort(event.outcome) : error;
      if (fault) stderr.line(this.#isSeries ? `${label}: ${told}` : told);
      if (this.flags.json) {
        stdout.line(JSON.stringify(gameJson(view, { ...event.outcome, error })));
      }
      if (!narrates || result === "aborted") return;
      if (this.#isSeries) stdout.line(`${label}: ${summary(view, result)}.`);
      else stdout.line(`\n${drawEnding(view, stdout.size.columns)}`);
    };
  }

  finish({ wins, losses, aborted }: Tally): void {
    if (this.#games < 2 || this.flags.json) return;
    stdout.line(`Won ${wins}, lost ${losses}${aborted > 0 ? `, aborted ${aborted}` : ""}.`);
  }

  /** The command is about to end with this error, which will be printed for it. */
  fail(thrown: unknown): void {
    const error = explain(thrown, this.run);

    // A game that could not start, as when the connection is refused, still gets its object.
    const isUnreported = error !== this.#lastError && !(thrown instanceof InputError);
    if (this.flags.json && isUnreported && this.#games < (this.flags.games ?? 1)) {
      stdout.line(JSON.stringify(gameJson(NEW_GAME, { result: "aborted", error })));
    }
  }
}

function summary(view: GameView, result: "win" | "loss"): string {
  return result === "win"
    ? `won in ${plural(view.shots.length, "shot")}`
    : `lost to ${plural(view.opponentShots.length, "shot")}`;
}
