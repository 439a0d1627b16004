import { parseCell } from "../../lib/battleships/rules/cell.ts";
import { Defender } from "../../lib/battleships/rules/defender.ts";
import { Fleet } from "../../lib/battleships/rules/fleet.ts";
import type { GameView } from "../../lib/battleships/rules/view.ts";

export const SMALL_FLEET = Fleet.of(["tug A1 across", "submarine A3 down"]);

/** What a fleet answers to shots like `A1 B2`. */
export function answersTo(cells: string, { ships } = SMALL_FLEET) {
  const defender = new Defender(ships);
  return cells.split(" ").filter(Boolean).map((cell) => defender.answer(parseCell(cell)));
}

/** A game that we started, in which both sides have the small fleet. */
export function viewAfter(ours: string, theirs: string, changes: Partial<GameView> = {}): GameView {
  return {
    phase: "your-turn",
    first: "you",
    ships: SMALL_FLEET.ships,
    shots: answersTo(ours),
    opponentShots: answersTo(theirs),
    ...changes,
  };
}

export const WON_GAME = viewAfter("A1 B1 A3 A4 A5", "A1 J9 J8 J7", {
  phase: "over",
  outcome: { result: "win" },
});
