import { type Cell, isOnBoard, parseCell } from "../../lib/battleships/rules/cell.ts";
import { Draft } from "../../lib/battleships/rules/draft.ts";
import type { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { narrateAbort, REMATCH_REFUSED } from "../../lib/battleships/rules/narration.ts";
import {
  chosen,
  newPlacer,
  pickedUp,
  type Placer,
  released,
  rotated,
  shipUnder,
  undone,
  withDraft,
} from "../../lib/battleships/rules/placer.ts";
import type { GameEvent, GameView } from "../../lib/battleships/rules/view.ts";
import { attempt, InputError } from "../../lib/common/errors.ts";
import { wordsOf } from "../../lib/common/words.ts";
import { renderBattle } from "../../lib/battleships/terminal/battle_screen.ts";
import type { Key } from "../../lib/terminal/keys.ts";
import { Screen, type Size } from "../../lib/terminal/screen.ts";
import type { Person, PlayerContext } from "../local_player.ts";
import { drawReviewedEnding, hintFor, reviewOf } from "./hint.ts";
import { SeriesHuman } from "./series_human.ts";
import { editDraft } from "./typed_placement.ts";

const STEPS: Record<Key, Cell> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};
const MAX_TYPED = 40;

/** A person at a full-screen board. Single keys act only while nothing has been typed. */
export class ScreenHuman extends SeriesHuman implements Person {
  readonly #screen: Screen;
  #lastPlayed: GameView | undefined;
  #placer = newPlacer();
  #cursor: Cell = { x: 0, y: 0 };
  #typed = "";
  #message = "";
  #isAskedToLeave = false;
  #showsHint = false;

  constructor(context: PlayerContext) {
    super(context);
    this.#screen = new Screen(context.output, {
      render: (size) => this.#render(size),
      onKey: (key) => this.#press(key),
      stop: context.stop,
    });
  }

  override placeFleet(signal: AbortSignal): Promise<Fleet> {
    this.#placer = newPlacer(new Draft(this.startingShips));
    return this.#showQuestion(super.placeFleet(signal));
  }

  override chooseShot(view: GameView, signal: AbortSignal): Promise<Cell> {
    return this.#showQuestion(super.chooseShot(view, signal));
  }

  override observe(event: GameEvent, view: GameView): void {
    super.observe(event, view);
    this.#isAskedToLeave &&= !view.outcome;
    if (this.view.outcome && this.view.first) this.#lastPlayed = this.view;
    this.#message = "";
    this.#screen.draw();
  }

  notify(text: string): void {
    this.notice = text;
    if (this.#screen.isOpen) this.#screen.draw();
    else this.context.output.line(text);
  }

  wantsRematch(): Promise<boolean> {
    return this.#showQuestion(this.rematch.ask(this.context.signal));
  }

  /** The screen vanishes, so the last game is left behind as text. */
  close(): void {
    const { output } = this.context;
    const { outcome } = this.view;
    const wasOpen = this.#screen.isOpen;
    this.#screen.close();
    if (wasOpen && this.#lastPlayed) {
      output.line(drawReviewedEnding(this.#lastPlayed, output.size.columns));
    }
    if (wasOpen && outcome?.fault) output.line(narrateAbort(outcome));
    if (wasOpen && this.notice === REMATCH_REFUSED) output.line(this.notice);
  }

  #showQuestion<T>(answer: Promise<T>): Promise<T> {
    this.#screen.redraw();
    return answer;
  }

  #render(size: Size): string[] {
    const { previous, view, notice, pendingShot, rematch } = this;
    const question = this.#isAskedToLeave
      ? "leave"
      : rematch.isOpen
      ? "rematch"
      : previous && "next";
    return renderBattle({
      view: previous ?? view,
      notice,
      pendingShot,
      question,
      placer: this.#placer,
      cursor: this.#cursor,
      typed: this.#typed,
      hint: this.#showsHint && !previous ? hintFor(view) : undefined,
      review: reviewOf(previous ?? view),
      message: this.#message,
    }, size);
  }

  #press(key: Key): void {
    if (this.#isAskedToLeave) {
      this.#isAskedToLeave = false;
      if (/^[yq]$/i.test(key)) this.leave();
      return;
    }
    if (this.rematch.isOpen) {
      if (/^[ynq]$/i.test(key)) this.answerRematch(key.toLowerCase() === "y");
      return;
    }
    if (this.previous && key !== "q") {
      if (key === "enter") this.previous = undefined;
      return;
    }
    this.#message = "";
    const problem = attempt(() => this.#edit(key));
    if (problem instanceof InputError) this.#message = problem.message;
  }

  #edit(key: Key): void {
    const step = STEPS[key];
    if (step) {
      const next = { x: this.#cursor.x + step.x, y: this.#cursor.y + step.y };
      if (isOnBoard(next)) this.#cursor = next;
      this.#typed = "";
    } else if (key === "enter" || (key === " " && this.#typed === "")) {
      const typed = this.#typed;
      this.#typed = "";
      if (this.isPlacing) this.#place(typed);
      else this.fire(typed === "" ? this.#cursor : parseCell(typed));
    } else if (key === "escape" && this.#typed === "" && this.#placer.selected) {
      this.#setPlacer(released(this.#placer));
    } else if (key === "backspace" || key === "escape") {
      this.#typed = key === "escape" ? "" : this.#typed.slice(0, -1);
    } else if ((this.#typed !== "" || !this.#command(key.toLowerCase())) && key.length === 1) {
      this.#typed = (this.#typed + key).slice(0, MAX_TYPED);
      const cell = attempt(() => parseCell(this.#typed));
      if (!(cell instanceof InputError)) this.#cursor = cell;
    }
  }

  /** Gives false if the key has no meaning of its own. */
  #command(key: Key): boolean {
    if (key === "q") this.#quit();
    else if (key === "?") this.#showsHint = !this.#showsHint;
    else {
      const placer = this.isPlacing ? this.#placerAfter(key) : undefined;
      if (!placer) return false;
      this.#setPlacer(placer);
    }
    return true;
  }

  /** One key must not throw away a game that is under way. */
  #quit(): void {
    const { first, outcome } = this.view;
    if (first && !outcome) this.#isAskedToLeave = true;
    else this.leave();
  }

  #placerAfter(key: Key): Placer | undefined {
    const placer = this.#placer;
    const { draft, held } = placer;
    switch (key) {
      case "r":
        return rotated(placer);
      case "u":
        return undone(placer);
      case "n":
        return withDraft(placer, draft.rolled(this.context.random), "Enter starts the game.");
      case "x": {
        const ship = shipUnder(placer, this.#cursor);
        return ship ? pickedUp(placer, ship) : { ...placer, message: "There is no ship here." };
      }
      case "tab": {
        // Past the last ship comes "Start the game", with nothing held.
        const next = held ? draft.unplaced.lastIndexOf(held) + 1 : 0;
        return { ...placer, held: draft.unplaced[next], selected: undefined, message: "" };
      }
    }
  }

  #place(typed: string): void {
    const placer = this.#placer;
    const words = wordsOf(typed);
    if (words[0] === "done" || (typed === "" && !placer.held && !placer.selected)) {
      this.place(placer.draft.toFleet());
    } else if (/^[a-z]{3}/.test(words[0] ?? "")) {
      this.#setPlacer(
        withDraft(placer, editDraft(placer.draft, words, this.context.random), ""),
      );
    } else {
      this.#setPlacer(chosen(placer, typed === "" ? this.#cursor : parseCell(typed)));
    }
  }

  #setPlacer(placer: Placer): void {
    this.#placer = placer;
    this.#message = placer.message;
  }
}
