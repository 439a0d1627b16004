import { Defender } from "../rules/defender.ts";
import { type Exchange, namesZero, SAFE_CELLS } from "../rules/dialect_clues.ts";
import { commitMessages } from "../rules/disclosure.ts";
import { parseShip } from "../rules/ship.ts";
import type { Endpoint } from "./endpoint.ts";
import { playTactics } from "./play_tactics.ts";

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
  const hasShownZero = (): boolean =>
    endpoint.dialect.firstCoordinate === 0 && heard.some(namesZero);
  if (protocol.state.due === "commit") {
    await endpoint.sendAll(commitMessages({ ships: SHIPS, salt: [] }, "server"));
  }
  const fault = await playTactics(endpoint, {
    defender: new Defender(SHIPS),
    nextShot: ({ length }) =>
      hasShownZero() || length === MOST_TURNS ? undefined : SAFE_CELLS[length],
  }, timeoutMs);
  return { dialect: endpoint.dialect, sent, heard, fault };
}
