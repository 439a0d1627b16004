import { boardOf } from "../../lib/battleships/rules/board.ts";
import { type Cell, parseCell } from "../../lib/battleships/rules/cell.ts";
import { Draft } from "../../lib/battleships/rules/draft.ts";
import type { Fleet } from "../../lib/battleships/rules/fleet.ts";
import {
  askToPlayAgain,
  AWAITING_REMATCH,
  AWAITING_RETURN,
  narratePhase,
  narrateShot,
  REMATCH_REFUSED,
  shotRefusal,
} from "../../lib/battleships/rules/narration.ts";
import { lengthOf } from "../../lib/battleships/rules/ship.ts";
import {
  type GameEvent,
  type GameView,
  hasOpponentLeft,
  NEW_GAME,
  type Outcome,
} from "../../lib/battleships/rules/view.ts";
import { attempt, Failure, Finished, InputError } from "../../lib/common/errors.ts";
import { onAbort } from "../../lib/common/wait.ts";
import { wordsOf } from "../../lib/common/words.ts";
import type { Player } from "../../lib/battleships/engine/player.ts";
import { drawBoards, drawGrid, LEGEND } from "../../lib/battleships/terminal/boards.ts";
import { LineInput } from "../../lib/terminal/line_input.ts";
import type { Person, PlayerContext } from "../local_player.ts";
import { drawReviewedEnding, hintInWords } from "./hint.ts";
import { editDraft, PLACEMENT_HELP } from "./typed_placement.ts";

const SHOOTING_HELP = `Type a cell to fire at, like B7, or hint, or q to leave.\n${LEGEND}`;
const QUIT = /^(q|quit|exit)$/;

/** A person who reads and types whole lines. It suits a pipe or a screen reader. */
export class LineHuman implements Player, Person {
  readonly #input = new LineInput();
  #isPrompting = false;
  #lastOutcome: Outcome | undefined;
  /** Takes back the offer of a rematch. */
  #offer: AbortController | undefined;
  /** Whether this person has accepted a rematch that has not begun. */
  #mayFinish = false;
  #hasFinished = false;

  constructor(private readonly context: PlayerContext) {}

  async placeFleet(signal: AbortSignal): Promise<Fleet> {
    const { random } = this.context;
    let draft = new Draft();
    this.notify(`Place your fleet. ${PLACEMENT_HELP}`);
    while (true) {
      this.#showDraft(draft);
      const prompt = draft.ships.length === 0 ? "Ship, or Enter for random" : "Ship, or done";
      const next = await this.#ask(prompt, PLACEMENT_HELP, signal, (words) => {
        if (words.length === 0 && draft.ships.length === 0) return draft.rolled(random);
        const isDone = /^(done|ok|y|yes|start|ready|)$/.test(words.join(" "));
        return isDone ? draft.toFleet() : editDraft(draft, words, random);
      });
      if (!(next instanceof Draft)) return next;
      draft = next;
    }
  }

  async chooseShot(view: GameView, signal: AbortSignal): Promise<Cell> {
    this.notify(`\n${drawBoards(view, this.context.output.size.columns)}\n`);
    if (view.shots.length === 0) this.notify(SHOOTING_HELP);
    const shot = await this.#ask("Your turn. Fire at", SHOOTING_HELP, signal, (words) => {
      if (words[0] === "hint") throw new InputError(hintInWords(view));
      const cell = parseCell(words.join(" "));
      const refusal = shotRefusal(view, cell);
      if (refusal) throw new InputError(`${refusal} Choose another cell.`);
      return cell;
    });
    if (view.shots.length + view.opponentShots.length === 0) this.notify(narratePhase(view, shot));
    return shot;
  }

  observe(event: GameEvent, view: GameView): void {
    if (view.outcome?.wasDeclined) return;
    if (view.first) this.#mayFinish = false;
    this.#lastOutcome = view.outcome;
    if (event.type === "start") this.notify(event.first === "you" ? "You start." : "They start.");
    if (event.type === "shot") this.notify(narrateShot(event.by, event.answer));
    if (view.phase === "waiting" || view.phase === "their-turn") this.notify(narratePhase(view));
    if (event.type === "end") {
      const hasStarted = view.first !== undefined;
      this.notify(
        hasStarted ? `\n${drawReviewedEnding(view, this.context.output.size.columns)}` : "",
      );
    }
  }

  notify(text: string): void {
    this.close();
    this.context.output.line(text);
    if (text === AWAITING_RETURN) this.#offerToFinish();
  }

  async wantsRematch(): Promise<boolean> {
    const offer = this.#offer = new AbortController();
    const forget = onAbort(this.context.signal, (reason) => offer.abort(reason));
    const line = await this.#readLine(askToPlayAgain(this.#lastOutcome), offer.signal)
      .finally(forget);
    this.#mayFinish = /^y(es)?$/i.test(line?.trim() ?? "");
    this.#hasFinished = !this.#mayFinish;
    if (this.#mayFinish && this.context.hasCompany?.() && !hasOpponentLeft(this.#lastOutcome)) {
      this.notify(AWAITING_REMATCH);
    }
    return this.#mayFinish;
  }

  tellNoRematch(): void {
    this.#offer?.abort(new Finished());
    if (!this.#hasFinished) this.notify(REMATCH_REFUSED);
  }

  /** Ends the line of a prompt that got no answer. */
  close(): void {
    if (this.#isPrompting) this.context.output.line();
    this.#isPrompting = false;
  }

  /** Any other line is left for the next game. */
  async #offerToFinish(): Promise<void> {
    this.notify("Type q to finish.");
    const line = await this.#input.peek() ?? "";
    if (!this.#mayFinish || !QUIT.test(wordsOf(line).join(" "))) return;
    this.#hasFinished = true;
    this.context.stop(new Finished());
  }

  #showDraft({ ships, unplaced }: Draft): void {
    const dockyard = unplaced.map((type) => `${type} ${lengthOf(type)}`).join(", ");
    const grid = drawGrid(boardOf({ ...NEW_GAME, ships }, "you"));
    this.notify(`\n${grid.join("\n")}\nDockyard: ${dockyard || "empty"}`);
  }

  /** Asks until `read` accepts a line, so that a slip never costs a turn. */
  async #ask<T>(
    prompt: string,
    help: string,
    signal: AbortSignal,
    read: (words: string[]) => T,
  ): Promise<T> {
    while (true) {
      const line = await this.#readLine(prompt, signal);
      if (line === undefined) throw new Failure("The input ended before the game did.");
      const words = wordsOf(line);
      if (QUIT.test(words.join(" "))) {
        this.#hasFinished = true;
        throw this.#mayFinish ? new Finished() : new Failure("You left the game.");
      }
      if (line.trim().startsWith("#")) continue;
      const wantsHelp = words[0] === "?" || words[0] === "help";
      const result = wantsHelp ? new InputError(help) : attempt(() => read(words));
      if (!(result instanceof InputError)) return result;
      this.notify(result.message);
    }
  }

  async #readLine(prompt: string, signal: AbortSignal): Promise<string | undefined> {
    this.context.output.write(`${prompt}: `);
    this.#isPrompting = true;
    const line = await this.#input.next(signal);
    // A terminal has echoed the Enter key; a pipe has not.
    if (line !== undefined && Deno.stdin.isTerminal()) this.#isPrompting = false;
    this.close();
    return line;
  }
}
