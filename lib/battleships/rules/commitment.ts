import type { Message, Role } from "./message.ts";
import type { Ship } from "./ship.ts";
import { encodeShip, ROLE_CODES } from "./wire.ts";

export const DIGEST_BYTES = 32;
export const SALT_BYTES = 16;
const BYTES_PER_FRAME = 4;

/** The role is hashed too, so that one side cannot simply send back the other's commitment. */
export async function digestOf(
  salt: readonly number[],
  role: Role,
  ships: readonly Ship[],
): Promise<number[]> {
  const bytes = [...salt, ROLE_CODES[role], ...ships.flatMap((ship) => encodeShip(ship))];
  return [...new Uint8Array(await crypto.subtle.digest("SHA-256", Uint8Array.from(bytes)))];
}

/** Cuts a digest or a salt into frames. */
export function inFrames(type: "commit" | "salt", bytes: readonly number[]): Message[] {
  return Array.from({ length: bytes.length / BYTES_PER_FRAME }, (_, frame) => (
    { type, bytes: bytes.slice(frame * BYTES_PER_FRAME, (frame + 1) * BYTES_PER_FRAME) }
  ));
}
