import { memoryTransports, type Transport } from "../../net/transport.ts";
import { playGame } from "../engine/game.ts";
import { HumanPlayer } from "../engine/human_player.ts";
import { type Player, withChanges } from "../engine/player.ts";
import type { Cell } from "../rules/cell.ts";
import type { Fleet } from "../rules/fleet.ts";

interface Seating {
  readonly fleet: Fleet;
  /** Its shots from before a restart, which are fired again without asking it. */
  readonly earlierShots: readonly Cell[];
  readonly onEvent: () => void;
}

/** Runs a person or an AI as a client, and gives the referee's end of its connection. */
export function playInMemory(player: Player, { fleet, earlierShots, onEvent }: Seating): Transport {
  const seated = withChanges(player, {
    placeFleet: () => fleet,
    chooseShot: (view, signal) =>
      earlierShots[view.shots.length] ?? player.chooseShot(view, signal),
    observe(event, view) {
      // Only the table knows of a forfeit, so a person's page asks it how the game ended.
      if (player instanceof HumanPlayer && event.type === "end") return;
      player.observe?.(event, view);
      onEvent();
    },
  });
  const [ours, theirs] = memoryTransports(["player", "referee"]);
  // An error also reaches the referee, through the transport, and is thrown there.
  playGame(seated, theirs, { role: "client", reveal: false }).catch(() => {});
  return ours;
}
