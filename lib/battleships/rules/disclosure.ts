// What a side shows of its fleet: a reveal at the end, and in fair play a commitment to it first.
import { createHash } from "node:crypto";
import { attempt, InputError } from "../../common/errors.ts";
import type { Role } from "../../common/role.ts";
import { firstLie } from "./consistency.ts";
import { Fleet } from "./fleet.ts";
import type { Answer, Message } from "./message.ts";
import { PeerError } from "./peer_error.ts";
import type { Ship } from "./ship.ts";
import { encodeShip, ROLE_CODES } from "./wire.ts";

export const DIGEST_BYTES = 32;
export const SALT_BYTES = 16;
const BYTES_PER_FRAME = 4;

export interface Opening {
  readonly ships: readonly Ship[];
  readonly salt: readonly number[];
}

/** The role is hashed too, so that one side cannot simply send back the other's commitment. */
export function digestOf({ ships, salt }: Opening, role: Role): number[] {
  const bytes = [...salt, ROLE_CODES[role], ...ships.flatMap((ship) => encodeShip(ship))];
  return [...createHash("sha256").update(Uint8Array.from(bytes)).digest()];
}

export function commitMessages(opening: Opening, role: Role): Message[] {
  return inFrames("commit", digestOf(opening, role));
}

/** With no salt, this is a plain reveal. */
export function openingMessages({ ships, salt }: Opening): Message[] {
  return [...ships.map((ship): Message => ({ type: "reveal", ship })), ...inFrames("salt", salt)];
}

function inFrames(type: "commit" | "salt", bytes: readonly number[]): Message[] {
  return Array.from({ length: bytes.length / BYTES_PER_FRAME }, (_, frame) => (
    { type, bytes: bytes.slice(frame * BYTES_PER_FRAME, (frame + 1) * BYTES_PER_FRAME) }
  ));
}

/** Throws unless these ships are a legal fleet that would have given exactly these answers. */
export function checkRevealedFleet(ships: readonly Ship[], answers: readonly Answer[]): void {
  const fleet = attempt(() => Fleet.of(ships));
  if (fleet instanceof InputError) {
    throw new PeerError({ kind: "illegal-reveal", problem: fleet.message });
  }
  const lie = firstLie(ships, answers);
  if (lie) throw new PeerError({ kind: "false-reveal", ...lie });
}
