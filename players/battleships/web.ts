import type { Cell } from "../../lib/battleships/rules/cell.ts";
import { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { narratePhase, shotRefusal } from "../../lib/battleships/rules/narration.ts";
import {
  type GameEvent,
  type GameView,
  NEW_GAME,
  NO_GAME_YET,
} from "../../lib/battleships/rules/view.ts";
import { InputError } from "../../lib/common/errors.ts";
import type { Player } from "../../lib/battleships/engine/player.ts";
import { BATTLESHIPS_PAGE } from "../../lib/battleships/page/app.ts";
import type { PageMessage } from "../../lib/battleships/page/messages.ts";
import type { BoardState } from "../../lib/battleships/page/state.ts";
import { openPage } from "../../lib/web/open_page.ts";
import type { Page } from "../../lib/web/server.ts";
import type { Person, SeatContext } from "../seat.ts";
import { hintFor } from "./hint.ts";
import { Pending } from "./pending.ts";

/** A person in a browser. The page is sent this side's view and nothing else. */
export class WebPlayer implements Player, Person {
  readonly #context: SeatContext;
  readonly #page: Page<BoardState>;
  readonly #fleet = new Pending<Fleet>();
  readonly #shot = new Pending<Cell>();
  readonly #rematch = new Pending<boolean>();
  #view = NO_GAME_YET;
  #notice = "";
  #layoutSeed = "";

  constructor(context: SeatContext) {
    this.#context = context;
    this.#page = openPage(context, BATTLESHIPS_PAGE, (message) => this.#receive(message));
    this.#publish();
  }

  placeFleet(signal: AbortSignal): Promise<Fleet> {
    const { random } = this.#context;
    this.#layoutSeed = Array.from({ length: 4 }, () => random.below(2 ** 32)).join("-");
    const fleet = this.#fleet.ask(signal);
    this.#view = NEW_GAME;
    this.#publish();
    return fleet;
  }

  chooseShot(_view: GameView, signal: AbortSignal): Promise<Cell> {
    return this.#shot.ask(signal);
  }

  observe(event: GameEvent, view: GameView): void {
    this.#view = view;
    this.#publish();
    if (event.type === "end") this.#context.output.line(narratePhase(view));
  }

  notify(text: string): void {
    this.#context.output.line(text);
    this.#notice = text;
    this.#publish();
  }

  wantsRematch(): Promise<boolean> {
    this.#context.output.line("Choose a rematch or finish in the browser.");
    const answer = this.#rematch.ask(this.#context.signal);
    this.#publish();
    return answer;
  }

  close(reason?: string): void {
    this.#page.close(reason);
  }

  #publish(): void {
    this.#page.publish({
      page: "board",
      view: this.#view,
      hint: hintFor(this.#view),
      notice: this.#notice,
      layoutSeed: this.#layoutSeed,
      offersRematch: this.#rematch.isOpen,
    });
  }

  #receive(message: PageMessage): void {
    if (!this.#answer(message)) throw new InputError("That cannot be done now.");
    if (message.type !== "rematch") return;
    if (message.accept) this.#view = NO_GAME_YET;
    this.#publish();
  }

  #answer(message: PageMessage): boolean {
    switch (message.type) {
      case "place":
        return this.#fleet.answer(Fleet.of(message.ships));
      case "fire": {
        const refusal = shotRefusal(this.#view, message.cell);
        if (refusal) throw new InputError(refusal);
        return this.#shot.answer(message.cell);
      }
      case "rematch":
        return this.#rematch.answer(message.accept);
      default:
        return false;
    }
  }
}
