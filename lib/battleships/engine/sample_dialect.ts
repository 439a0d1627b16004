import { Finished } from "../../common/errors.ts";
import { type Exchange, namesZero, SAFE_CELLS } from "../rules/dialect_clues.ts";
import { commitMessages } from "../rules/disclosure.ts";
import { Fleet } from "../rules/fleet.ts";
import { faultOf } from "../rules/peer_error.ts";
import type { Endpoint } from "./endpoint.ts";
import type { Player } from "./player.ts";
import { type TurnOptions, Turns } from "./turns.ts";

/** Away from the edges, so that no shot goes off the board in following up a hit. */
const FLEET = Fleet.of(["carrier C3 across", "tug D6 across", "tug G7 down"]);
const MOST_TURNS = 40;

/**
 * Plays the start of a game, firing only where any dialect has a cell, until the peer shows that it
 * counts from 0 or makes a fault. One that counts from 1 soon names a 10.
 */
export async function sampleDialect(
  endpoint: Endpoint,
  options: Omit<TurnOptions, "starts">,
): Promise<Exchange> {
  const { protocol, sent, heard } = endpoint;
  const player: Player = {
    placeFleet: () => FLEET,
    chooseShot({ shots: { length } }) {
      const hasShownZero = endpoint.dialect.firstCoordinate === 0 && heard.some(namesZero);
      if (hasShownZero || length === MOST_TURNS) throw new Finished();
      return SAFE_CELLS[length]!;
    },
  };
  if (protocol.state.due === "commit") {
    await endpoint.sendAll(commitMessages({ ships: FLEET.ships, salt: [] }, "server"));
  }
  const fault = await new Turns(player, endpoint, { ...options, starts: "client" })
    .playUntilFinished().then(() => undefined, faultOf).finally(() => endpoint.close());
  return { dialect: endpoint.dialect, sent, heard, fault };
}
