import { attempt, InputError } from "../../common/errors.ts";
import { firstLie } from "./audit.ts";
import { Fleet } from "./fleet.ts";
import { type Answer, describeMessage } from "./message.ts";
import { PeerError } from "./peer_error.ts";
import type { Ship } from "./ship.ts";

/** Throws unless these ships are a legal fleet that would have given exactly these answers. */
export function checkRevealedFleet(ships: readonly Ship[], answers: readonly Answer[]): void {
  const fleet = attempt(() => Fleet.of(ships));
  if (fleet instanceof InputError) {
    throw new PeerError(
      "contradiction",
      `The opponent revealed an illegal fleet. ${fleet.message}`,
    );
  }
  const lie = firstLie(ships, answers);
  if (lie) {
    throw new PeerError(
      "contradiction",
      `The opponent answered ${describeMessage(lie.given)}, but the fleet that it revealed ` +
        `gives ${describeMessage(lie.truth)}.`,
    );
  }
}
