import type { Player } from "../../lib/battleships/engine/player.ts";
import type { OpenLobbyOptions } from "../../lib/battleships/lobby/open.ts";
import { Fleet } from "../../lib/battleships/rules/fleet.ts";
import type { GameEvent } from "../../lib/battleships/rules/view.ts";
import { Random } from "../../lib/common/random.ts";
import { Remote } from "../../lib/common/remote.ts";
import type { LobbyCalls } from "../lobby_worker.ts";
import { everyBot } from "./bots.ts";

export interface LobbyAis extends Pick<OpenLobbyOptions, "bots" | "coach"> {
  /** Aborts if the thread fails in a call that no game waits for. */
  readonly failure: AbortSignal;
  close(): void;
}

/** Every AI, and the coach, thinking in a thread of their own. */
export function startLobbyAis(seed: number | undefined): LobbyAis {
  const thread = new Remote<LobbyCalls>(new URL("../../players/lobby_worker.ts", import.meta.url));
  const failed = new AbortController();
  const onFailure = (error: unknown): void => failed.abort(error);
  thread.call("start", seed).catch(onFailure);
  let games = 0;

  function playerFor(level: string, opponent: string): Player {
    const id = ++games;
    // Events travel with the next question, which saves a message for each.
    const unsent: GameEvent[] = [];
    thread.call("beginGame", id, level, opponent).catch(onFailure);
    return {
      placeFleet: async () => Fleet.of(await thread.call("placeFleet", id)),
      chooseShot: () => thread.call("chooseShot", id, unsent.splice(0)),
      observe(event) {
        unsent.push(event);
        if (event.type === "end") thread.call("endGame", id, unsent).catch(onFailure);
      },
    };
  }

  const bots = [...everyBot(new Random(seed))].map(([level, { label }]) =>
    [level, { label, newPlayer: (opponent: string) => playerFor(level, opponent) }] as const
  );
  return {
    bots: new Map(bots),
    coach: (view) => thread.call("advise", view),
    failure: failed.signal,
    close: () => thread.close(),
  };
}
