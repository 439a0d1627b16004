import { Defender } from "../rules/defender.ts";
import { type Exchange, namesZero, SAFE_CELLS } from "../rules/dialect_clues.ts";
import { commitMessages } from "../rules/disclosure.ts";
import type { Fault } from "../rules/fault.ts";
import { PeerError } from "../rules/peer_error.ts";
import { parseShip } from "../rules/ship.ts";
import type { Endpoint } from "./endpoint.ts";

/** Away from the edges, so that no shot goes off the board in following up a hit. */
const SHIPS = ["carrier C3 across", "tug D6 across", "tug G7 down"].map(parseShip);
const MOST_TURNS = 40;

/**
 * Plays the start of a game, firing only where any dialect has a cell, until the peer shows that it
 * counts from 0 or makes a fault. One that counts from 1 soon names a 10.
 */
export async function sampleDialect(
  endpoint: Endpoint,
  timeoutMs: number | undefined,
): Promise<Exchange> {
  const { protocol, sent, heard } = endpoint;
  const defender = new Defender(SHIPS);
  const hasShownZero = (): boolean =>
    endpoint.dialect.firstCoordinate === 0 && heard.some(namesZero);
  let fault: Fault | undefined;
  try {
    if (protocol.state.due === "commit") {
      await endpoint.sendAll(commitMessages({ ships: SHIPS, salt: [] }, "server"));
    }
    while (!hasShownZero() && protocol.shotsBy("you").length < MOST_TURNS) {
      const { state } = protocol;
      if ("winner" in state) break;
      if (state.from === "opponent") await endpoint.receive(timeoutMs);
      else if (state.due === "answer") await endpoint.send(defender.answer(state.cell));
      else if (state.due === "player") await endpoint.send({ type: "player", starts: "client" });
      else await endpoint.send({ type: "fire", cell: SAFE_CELLS[protocol.shotsBy("you").length]! });
    }
  } catch (error) {
    if (!(error instanceof PeerError)) throw error;
    fault = error.fault;
  } finally {
    endpoint.close();
  }
  return { dialect: endpoint.dialect, sent, heard, fault };
}
