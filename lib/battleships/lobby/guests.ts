import { withObserver } from "../engine/player.ts";
import { serve, type ServeOptions } from "../engine/serve.ts";
import { resultOfGame } from "../referee/moves.ts";
import { historyOf } from "../rules/view.ts";
import type { Lobby } from "./lobby.ts";
import { guestName } from "./names.ts";

/** Without a limit, silent clients would in time fill the open port. */
const GUEST_TIMEOUT_MS = 600_000;

/** A program on the open port plays `ai`, unrated. Rejects with the signal's reason. */
export async function serveGuests(
  lobby: Lobby,
  options: Pick<ServeOptions, "host" | "port" | "signal" | "onListen" | "onTrouble">,
): Promise<void> {
  const { newPlayer } = lobby.options.bots.get("ai")!;
  await serve((address) => {
    const guest = guestName(address);
    return withObserver(newPlayer(guest), (event, view) => {
      if (event.type !== "end" || event.outcome.result === "aborted") return;
      const names = view.first === "you" ? ["ai", guest] : [guest, "ai"];
      const result = resultOfGame(historyOf(view).map(({ answer }) => answer), []);
      lobby.recordGame({ ...result, names, isRated: false });
    });
  }, { ...options, forever: true, timeoutMs: GUEST_TIMEOUT_MS });
}
