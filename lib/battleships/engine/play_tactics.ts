import type { Tactics } from "../rules/auditor.ts";
import type { Fault } from "../rules/fault.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { Endpoint } from "./endpoint.ts";

/** Plays until the game ends or the tactics do, and closes. Gives the peer's fault, if it made one. */
export async function playTactics(
  endpoint: Endpoint,
  { defender, nextShot }: Tactics,
  timeoutMs?: number,
): Promise<Fault | undefined> {
  const { protocol } = endpoint;
  try {
    for (let { state } = protocol; "from" in state; state = protocol.state) {
      if (state.from === "opponent") await endpoint.receive(timeoutMs);
      else if (state.due === "answer") await endpoint.send(defender.answer(state.cell));
      else if (state.due === "player") await endpoint.send({ type: "player", starts: "client" });
      else {
        const cell = nextShot(protocol.shotsBy("you"));
        if (!cell) break;
        await endpoint.send({ type: "fire", cell });
      }
    }
  } catch (error) {
    if (error instanceof PeerError) return error.fault;
    throw error;
  } finally {
    endpoint.close();
  }
}
