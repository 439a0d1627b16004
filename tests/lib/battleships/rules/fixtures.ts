import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import type { Answer } from "../../../../lib/battleships/rules/message.ts";
import { PeerError } from "../../../../lib/battleships/rules/peer_error.ts";
import type { Side } from "../../../../lib/battleships/rules/side.ts";
import { parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { advance, type GameEvent, NEW_GAME } from "../../../../lib/battleships/rules/view.ts";

/** Reads an answer such as `hit A1` or `sunk B1 tug A1 across`. */
export function answerOf(text: string) {
  const [type, cell, ...ship] = text.split(" ");
  const wreck = ship.length > 0 && { ship: parseShip(ship.join(" ")) };
  return { type, cell: parseCell(cell!), ...wreck } as Answer;
}

export const shot = (by: Side, text: string) =>
  ({ type: "shot", by, answer: answerOf(text) }) as const;

/** The protocol's example game, as the client saw it, up to its last shot. */
export const WON_GAME: GameEvent[] = [
  { type: "placed", ships: [parseShip("tug C3 down")] },
  { type: "start", first: "you" },
  shot("you", "hit F7"),
  shot("opponent", "miss A1"),
  shot("you", "destroyed G7 tug F7 across"),
];

export const LOST_GAME: GameEvent[] = [
  WON_GAME[0]!,
  { type: "start", first: "opponent" },
  shot("opponent", "hit C3"),
  shot("you", "miss A1"),
  shot("opponent", "destroyed C4 tug C3 down"),
];

export const viewAfter = (events: GameEvent[]) => events.reduce(advance, NEW_GAME);

/** The peer's error that this throws, if any. */
export function peerErrorOf(action: () => unknown) {
  try {
    action();
  } catch (error) {
    if (error instanceof PeerError) return error;
    throw error;
  }
}
