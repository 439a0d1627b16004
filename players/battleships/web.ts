import type { Player } from "../../lib/battleships/engine/player.ts";
import { BATTLESHIPS_PAGE } from "../../lib/battleships/page/app.ts";
import type { PageMessage } from "../../lib/battleships/page/messages.ts";
import type { BoardState } from "../../lib/battleships/page/state.ts";
import type { Cell } from "../../lib/battleships/rules/cell.ts";
import { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { narratePhase } from "../../lib/battleships/rules/narration.ts";
import type { GameEvent, GameView } from "../../lib/battleships/rules/view.ts";
import { InputError } from "../../lib/common/errors.ts";
import { openPage } from "../../lib/web/open_page.ts";
import type { Page } from "../../lib/web/server.ts";
import type { Person, SeatContext } from "../seat.ts";
import { hintFor, reviewOf } from "./hint.ts";
import { Sitting } from "./sitting.ts";

/** A person in a browser. The page is sent this side's view and nothing else. */
export class WebPlayer implements Player, Person {
  readonly #context: SeatContext;
  readonly #page: Page<BoardState>;
  readonly #sitting: Sitting;
  #layoutSeed = "";

  constructor(context: SeatContext) {
    this.#context = context;
    this.#sitting = new Sitting(context);
    this.#page = openPage(context, BATTLESHIPS_PAGE, (message) => this.#receive(message));
    this.#publish();
  }

  placeFleet(signal: AbortSignal): Promise<Fleet> {
    const { random } = this.#context;
    this.#layoutSeed = Array.from({ length: 4 }, () => random.below(2 ** 32)).join("-");
    const fleet = this.#sitting.fleet.ask(signal);
    this.#sitting.beginPlacing();
    this.#publish();
    return fleet;
  }

  chooseShot(_view: GameView, signal: AbortSignal): Promise<Cell> {
    return this.#sitting.shot.ask(signal);
  }

  observe(event: GameEvent, view: GameView): void {
    this.#sitting.observe(view);
    this.#publish();
    if (event.type === "end") this.#context.output.line(narratePhase(view));
  }

  notify(text: string): void {
    this.#context.output.line(text);
    this.#sitting.notice = text;
    this.#publish();
  }

  wantsRematch(): Promise<boolean> {
    this.#context.output.line("Choose a rematch or finish in the browser.");
    const answer = this.#sitting.rematch.ask(this.#context.signal);
    this.#publish();
    return answer;
  }

  close(reason?: string): void {
    this.#page.close(reason);
  }

  #publish(): void {
    const { view, notice, rematch, pendingShot, previous, startingShips, mayFinish } =
      this.#sitting;
    this.#page.publish({
      ...{ page: "board", view, pendingShot, previous, startingShips, mayFinish },
      notice: view.first || view.outcome ? "" : notice,
      hint: hintFor(view),
      review: reviewOf(previous ?? view),
      layoutSeed: this.#layoutSeed,
      offersRematch: rematch.isOpen,
    });
  }

  #receive(message: PageMessage): void {
    if (!this.#carryOut(message)) throw new InputError("That cannot be done now.");
    this.#publish();
  }

  #carryOut(message: PageMessage): boolean {
    const sitting = this.#sitting;
    if (message.type === "place") return sitting.fleet.answer(Fleet.of(message.ships));
    if (message.type === "rematch") return sitting.answerRematch(message.accept);
    if (message.type === "fire") sitting.fire(message.cell);
    else if (message.type === "continue") sitting.previous = undefined;
    else sitting.leave();
    return true;
  }
}
