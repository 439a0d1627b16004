import { TANK_PAGE } from "../../lib/tank/page/app.ts";
import type { ArenaState } from "../../lib/tank/page/state.ts";
import type { Output } from "../../lib/terminal/output.ts";
import { openPage } from "../../lib/web/open_page.ts";
import type { Page } from "../../lib/web/server.ts";
import type { PlayerContext } from "../local_player.ts";
import { Controls } from "./controls.ts";
import type { Display, LocalTankPlayer } from "./local_player.ts";

/** Long enough for several of the page's reports that a key is still down, in case one is late. */
const HOLD_MS = 400;

/** A person driving in a browser. */
export function webDriver(context: PlayerContext): LocalTankPlayer {
  const controls = new Controls();
  const page = openPage({ ...context, purpose: "drive your tank" }, TANK_PAGE, (message) => {
    if (message.type === "drive") controls.press(message.command);
    else if (message.type === "hold") controls.hold(message.command, HOLD_MS);
    else controls.release();
  });
  return {
    newPlayer() {
      controls.clear();
      return controls;
    },
    display: displayOn(page, context.output),
    ready: page.opened,
  };
}

/** A page for people who only watch. */
export function spectatorDisplay(context: PlayerContext): Display {
  return displayOn(openPage({ ...context, purpose: "watch" }, TANK_PAGE));
}

function displayOn(page: Page<ArenaState>, echo?: Output): Display {
  let notice = "";
  let shown = "";
  return {
    show(scene) {
      // The page needs the time only to the second, so most frames are not worth sending.
      const frame = JSON.stringify([notice, { ...scene, now: Math.floor(scene.now / 1000) }]);
      if (frame !== shown) page.publish({ page: "arena", scene, notice });
      shown = frame;
    },
    notify(text) {
      notice = text;
      echo?.line(text);
    },
    close: (reason) => page.close(reason),
  };
}
