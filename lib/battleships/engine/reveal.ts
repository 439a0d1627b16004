import type { Fleet } from "../rules/fleet.ts";
import type { Answer } from "../rules/message.ts";
import { checkRevealedFleet } from "../rules/reveal.ts";
import { DOCKYARD, type Ship } from "../rules/ship.ts";
import { within } from "../../common/wait.ts";
import type { Link } from "./link.ts";

const REVEAL_WAIT_MS = 1000;

export async function sendReveal(link: Link, fleet: Fleet): Promise<void> {
  for (const ship of fleet.ships) await link.send({ type: "reveal", ship });
}

/**
 * The winner's fleet, checked against the answers that it gave. Undefined if it shows none, or
 * if the list may be incomplete: that proves nothing, and the game is already decided.
 */
export async function receiveReveal(
  link: Link,
  answers: readonly Answer[],
  waitMs = REVEAL_WAIT_MS,
): Promise<Ship[] | undefined> {
  const ships = await within(waitMs, readShips(link).catch(() => []), () => []);
  if (ships.length === 0) return undefined;
  checkRevealedFleet(ships, answers);
  return ships;
}

async function readShips(link: Link): Promise<Ship[]> {
  const ships: Ship[] = [];
  while (ships.length < DOCKYARD.length && await link.peek()) {
    const message = await link.receive({ expectation: "REVEAL" });
    if (message.type !== "reveal") return [];
    ships.push(message.ship);
  }
  return ships;
}
