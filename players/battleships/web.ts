import { BATTLESHIPS_PAGE } from "../../lib/battleships/page/app.ts";
import type { PageMessage } from "../../lib/battleships/page/messages.ts";
import type { BoardState } from "../../lib/battleships/page/state.ts";
import { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { narratePhase, REMATCH_REFUSED } from "../../lib/battleships/rules/narration.ts";
import type { GameEvent, GameView } from "../../lib/battleships/rules/view.ts";
import { InputError } from "../../lib/common/errors.ts";
import { openPage } from "../../lib/web/open_page.ts";
import type { Page } from "../../lib/web/server.ts";
import type { Person, PlayerContext } from "../local_player.ts";
import { watchAbsence } from "../absence.ts";
import { hintFor, reviewOf } from "./hint.ts";
import { SeriesHuman } from "./series_human.ts";

/** How long an opponent is kept waiting by a person whose page is gone. */
const ABSENCE_LIMIT_MINUTES = 2;

/** A person in a browser. The page is sent this side's view and nothing else. */
export class WebPlayer extends SeriesHuman implements Person {
  readonly #page: Page<BoardState>;
  readonly #stopWatching: () => void;
  #layoutSeed = "";

  constructor(context: PlayerContext) {
    super(context);
    this.#page = openPage(context, BATTLESHIPS_PAGE, (message) => this.#receive(message));
    this.#stopWatching = this.#watch();
    this.#publish();
  }

  override placeFleet(signal: AbortSignal): Promise<Fleet> {
    const { random } = this.context;
    this.#layoutSeed = Array.from({ length: 4 }, () => random.below(2 ** 32)).join("-");
    const fleet = super.placeFleet(signal);
    this.#publish();
    return fleet;
  }

  override observe(event: GameEvent, view: GameView): void {
    super.observe(event, view);
    this.#publish();
    if (view.outcome && !view.outcome.wasDeclined) this.context.output.line(narratePhase(view));
  }

  notify(text: string): void {
    this.context.output.line(text);
    this.notice = text;
    this.#publish();
  }

  wantsRematch(): Promise<boolean> {
    this.context.output.line("Play again or finish in the browser.");
    const answer = this.rematch.ask(this.context.signal);
    this.#publish();
    return answer;
  }

  override tellNoRematch(): void {
    super.tellNoRematch();
    if (this.notice === REMATCH_REFUSED) this.context.output.line(this.notice);
    this.#publish();
  }

  close(reason?: string): void {
    this.#stopWatching();
    this.#page.close(this.isLeftAlone ? undefined : reason);
  }

  /** The opponent cannot be told of an absence, so a long one ends the game, which they can see. */
  #watch(): () => void {
    const { output, hasCompany = () => false } = this.context;
    const limit = `${ABSENCE_LIMIT_MINUTES} minutes`;
    return watchAbsence({
      arrival: this.#page.opened,
      isHere: () => this.#page.isWatched(),
      isAwaited: () => hasCompany() && (this.isDue || this.rematch.isOpen),
      limitSeconds: ABSENCE_LIMIT_MINUTES * 60,
      onGone: () => {
        output.line(`The page is closed or out of reach. Open ${this.#page.url} to carry on.`);
        if (hasCompany()) output.line(`If your opponent has to wait ${limit}, you leave the game.`);
      },
      onBack: () => output.line("The page is back."),
      onLimit: () => {
        output.line(`The page is still gone, and your opponent has waited ${limit}.`);
        if (!this.answerRematch(false)) this.leave();
      },
    });
  }

  #publish(): void {
    const { view, notice, rematch, pendingShot, previous, startingShips, mayFinish } = this;
    this.#page.publish({
      page: "board",
      view,
      pendingShot,
      previous,
      startingShips,
      mayFinish,
      notice: view.first && !view.outcome ? "" : notice,
      hint: hintFor(view),
      review: reviewOf(previous ?? view),
      layoutSeed: this.#layoutSeed,
      offersRematch: rematch.isOpen,
    });
  }

  #receive(message: PageMessage): void {
    if (message.type === "place") this.place(Fleet.of(message.ships));
    else if (message.type === "fire") this.fire(message.cell);
    else if (message.type === "continue") this.previous = undefined;
    else if (message.type === "leave") this.leave();
    else if (!this.answerRematch(message.accept)) throw new InputError("No rematch is on offer.");
    this.#publish();
  }
}
