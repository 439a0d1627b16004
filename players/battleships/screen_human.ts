import { type Cell, isOnBoard, parseCell } from "../../lib/battleships/rules/cell.ts";
import { Draft } from "../../lib/battleships/rules/draft.ts";
import type { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { narrateAbort } from "../../lib/battleships/rules/narration.ts";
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
import type { Player } from "../../lib/battleships/engine/player.ts";
import { renderBattle } from "../../lib/battleships/terminal/battle_screen.ts";
import type { Key } from "../../lib/terminal/keys.ts";
import { Screen, type Size } from "../../lib/terminal/screen.ts";
import type { Person, SeatContext } from "../seat.ts";
import { drawReviewedEnding, hintFor, reviewOf } from "./hint.ts";
import type { Pending } from "../../lib/common/pending.ts";
import { Sitting } from "./sitting.ts";
import { editDraft } from "./typed_placement.ts";

const STEPS: Record<Key, Cell> = {
  up: { x: 0, y: -1 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};
const MAX_TYPED = 40;

/** A person at a full-screen board. Single keys act only while nothing has been typed. */
export class ScreenHuman implements Player, Person {
  readonly #context: SeatContext;
  readonly #screen: Screen;
  readonly #sitting: Sitting;
  #lastPlayed: GameView | undefined;
  #placer = newPlacer();
  #cursor: Cell = { x: 0, y: 0 };
  #typed = "";
  #message = "";
  #isAskedToLeave = false;
  #showsHint = false;

  constructor(context: SeatContext) {
    this.#context = context;
    this.#sitting = new Sitting(context);
    this.#screen = new Screen(context.output, {
      render: (size) => this.#render(size),
      onKey: (key) => this.#press(key),
      stop: context.stop,
    });
  }

  placeFleet(signal: AbortSignal): Promise<Fleet> {
    this.#sitting.beginPlacing();
    this.#placer = newPlacer(new Draft(this.#sitting.startingShips));
    return this.#ask(this.#sitting.fleet, signal);
  }

  chooseShot(_view: GameView, signal: AbortSignal): Promise<Cell> {
    return this.#ask(this.#sitting.shot, signal);
  }

  observe(_event: GameEvent, view: GameView): void {
    this.#sitting.observe(view);
    this.#isAskedToLeave &&= !view.outcome;
    if (view.outcome && view.first) this.#lastPlayed = view;
    this.#message = "";
    this.#screen.draw();
  }

  notify(text: string): void {
    this.#sitting.notice = text;
    if (this.#screen.isOpen) this.#screen.draw();
    else this.#context.output.line(text);
  }

  wantsRematch(): Promise<boolean> {
    return this.#ask(this.#sitting.rematch, this.#context.signal);
  }

  /** The screen vanishes, so the last game is left behind as text. */
  close(): void {
    const { output } = this.#context;
    const { outcome } = this.#sitting.view;
    const wasOpen = this.#screen.isOpen;
    this.#screen.close();
    if (wasOpen && this.#lastPlayed) {
      output.line(drawReviewedEnding(this.#lastPlayed, output.size.columns));
    }
    if (wasOpen && outcome?.fault) output.line(narrateAbort(outcome));
  }

  #ask<T>(question: Pending<T>, signal: AbortSignal): Promise<T> {
    const answer = question.ask(signal);
    this.#screen.redraw();
    return answer;
  }

  #render(size: Size): string[] {
    const { previous, view, notice, pendingShot, rematch } = this.#sitting;
    const question = this.#isAskedToLeave
      ? "leave"
      : rematch.isOpen
      ? "rematch"
      : previous && "next";
    return renderBattle({
      ...{ view: previous ?? view, notice, pendingShot, question },
      placer: this.#placer,
      cursor: this.#cursor,
      typed: this.#typed,
      hint: this.#showsHint && !previous ? hintFor(view) : undefined,
      review: reviewOf(previous ?? view),
      message: this.#message,
    }, size);
  }

  #press(key: Key): void {
    const sitting = this.#sitting;
    if (this.#isAskedToLeave) {
      this.#isAskedToLeave = false;
      if (/^[yq]$/i.test(key)) sitting.leave();
      return;
    }
    if (sitting.rematch.isOpen) {
      if (/^[ynq]$/i.test(key)) sitting.answerRematch(key.toLowerCase() === "y");
      return;
    }
    if (sitting.previous && key !== "q") {
      if (key === "enter") sitting.previous = undefined;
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
      if (this.#sitting.fleet.isOpen) this.#place(typed);
      else this.#fire(typed);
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
      const placer = this.#sitting.fleet.isOpen ? this.#placerAfter(key) : undefined;
      if (!placer) return false;
      this.#setPlacer(placer);
    }
    return true;
  }

  /** One key must not throw away a game that is under way. */
  #quit(): void {
    const { first, outcome } = this.#sitting.view;
    if (first && !outcome) this.#isAskedToLeave = true;
    else this.#sitting.leave();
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
        return withDraft(placer, draft.rolled(this.#context.random), "Enter starts the game.");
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
      this.#sitting.fleet.answer(placer.draft.toFleet());
    } else if (/^[a-z]{3}/.test(words[0] ?? "")) {
      this.#setPlacer(
        withDraft(placer, editDraft(placer.draft, words, this.#context.random), ""),
      );
    } else {
      this.#setPlacer(chosen(placer, typed === "" ? this.#cursor : parseCell(typed)));
    }
  }

  #setPlacer(placer: Placer): void {
    this.#placer = placer;
    this.#message = placer.message;
  }

  #fire(typed: string): void {
    this.#sitting.fire(typed === "" ? this.#cursor : parseCell(typed));
  }
}
