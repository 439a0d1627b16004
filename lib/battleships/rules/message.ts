import type { Role } from "../../common/role.ts";
import { type Cell, formatCell } from "./cell.ts";
import { describeShip, type Ship } from "./ship.ts";

/** What the defender said of a shot. `repeat`: shot before. `destroyed`: the last ship sank. */
export type Answer =
  | { readonly type: "miss" | "hit" | "repeat"; readonly cell: Cell }
  | { readonly type: "sunk" | "destroyed"; readonly cell: Cell; readonly ship: Ship };

export type Sinking = Extract<Answer, { ship: Ship }>;

export type Message =
  | { readonly type: "player"; readonly starts: Role }
  | { readonly type: "fire"; readonly cell: Cell }
  | Answer
  | { readonly type: "reveal"; readonly ship: Ship }
  | { readonly type: "commit" | "salt"; readonly bytes: readonly number[] }
  | { readonly type: "stay" | "rematch" };

/** Each message's name in the protocol, its type byte, and the length of its body. */
export const MESSAGES = {
  player: { name: "PLAYER", code: 7, size: 2 },
  fire: { name: "FIRE", code: 10, size: 3 },
  repeat: { name: "PREVIOUS_COORD", code: 11, size: 3 },
  miss: { name: "MISS", code: 12, size: 3 },
  hit: { name: "HIT", code: 13, size: 3 },
  sunk: { name: "SUNK", code: 14, size: 8 },
  destroyed: { name: "DESTROYED_FLEET", code: 15, size: 8 },
  reveal: { name: "REVEAL", code: 21, size: 6 },
  commit: { name: "COMMIT", code: 22, size: 5 },
  salt: { name: "SALT", code: 23, size: 5 },
  stay: { name: "STAY", code: 24, size: 1 },
  rematch: { name: "REMATCH", code: 25, size: 1 },
} as const satisfies Record<Message["type"], { name: string; code: number; size: number }>;

export function isAnswer(message: Message): message is Answer {
  return "cell" in message && message.type !== "fire";
}

export function isHit({ type }: Answer): boolean {
  return type !== "miss" && type !== "repeat";
}

/** A message in the protocol's own terms: `SUNK G7, the Tug at F7–G7`. */
export function describeMessage(message: Message): string {
  const { name } = MESSAGES[message.type];
  if (message.type === "player") return `${name}, the ${message.starts} starts`;
  const cell = "cell" in message ? ` ${formatCell(message.cell)}` : "";
  const ship = "ship" in message ? `, the ${describeShip(message.ship)}` : "";
  return name + cell + ship;
}
