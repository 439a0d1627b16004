import { Pending } from "../../lib/common/pending.ts";
import { TANK_PAGE } from "../../lib/tank/page/app.ts";
import type { ArenaState } from "../../lib/tank/page/state.ts";
import type { Scene } from "../../lib/tank/rules/scene.ts";
import type { Output } from "../../lib/terminal/output.ts";
import { openPage } from "../../lib/web/open_page.ts";
import type { Page } from "../../lib/web/server.ts";
import { watchAbsence } from "../absence.ts";
import type { PlayerContext } from "../local_player.ts";
import { Controls } from "./controls.ts";
import type { Display, LocalTankPlayer } from "./local_player.ts";

/** Long enough for several of the page's reports that a key is still down, in case one is late. */
const HOLD_MS = 400;
/** A page that is gone for this long, well beyond a reload, wants no other game. */
const GONE_SECONDS = 8;

/** A person driving in a browser. */
export function webDriver(context: PlayerContext): LocalTankPlayer {
  const controls = new Controls();
  const another = new Pending<boolean>();
  const page = openPage({ ...context, purpose: "drive your tank" }, TANK_PAGE, (message) => {
    if (message.type === "drive") controls.press(message.command);
    else if (message.type === "hold") controls.hold(message.command, HOLD_MS);
    else if (message.type === "again") another.answer(message.accept);
    else controls.release();
  });
  const display = new PageDisplay(page, context.output);
  return {
    newPlayer() {
      controls.clear();
      return controls;
    },
    display,
    ready: page.opened,
    wantsAnother(problem = "") {
      context.output.line("Choose Play again or Finish in the browser.");
      display.offer(problem);
      const stopWatching = watchAbsence({
        arrival: Promise.resolve(),
        isHere: () => page.isWatched(),
        isAwaited: () => true,
        limitSeconds: GONE_SECONDS,
        onLimit() {
          context.output.line("The page is closed or out of reach, so there is no other game.");
          another.answer(false);
        },
      });
      return another.ask(context.signal).finally(() => {
        stopWatching();
        display.offer(undefined);
      });
    },
  };
}

/** A page for people who only watch. */
export function spectatorDisplay(context: PlayerContext): Display {
  return new PageDisplay(openPage({ ...context, purpose: "watch" }, TANK_PAGE));
}

class PageDisplay implements Display {
  #scene: Scene | undefined;
  #lobbyNotice = "";
  #offer: string | undefined;
  #shown = "";

  constructor(private readonly page: Page<ArenaState>, private readonly echo?: Output) {}

  show(scene: Scene): void {
    this.#scene = scene;
    const notice = this.#offer ?? (scene.phase === "lobby" ? this.#lobbyNotice : "");
    const state = { page: "arena", scene, notice, offersAgain: this.#offer !== undefined } as const;
    // The page needs the time only to the second, so most frames are not worth sending.
    const frame = JSON.stringify({
      ...state,
      scene: { ...scene, now: Math.floor(scene.now / 1000) },
    });
    if (frame !== this.#shown) this.page.publish(state);
    this.#shown = frame;
  }

  notify(text: string): void {
    this.#lobbyNotice = text;
    this.echo?.line(text);
  }

  /** Offers another game, with a notice that may be empty. Undefined takes the offer back. */
  offer(notice: string | undefined): void {
    this.#offer = notice;
    if (this.#scene) this.show(this.#scene);
  }

  close(reason?: string): void {
    this.page.close(reason);
  }
}
