import type { Remedy } from "../../common/errors.ts";
import type { Answer } from "./message.ts";
import type { Rule } from "./fault.ts";
import type { ProtocolEvent } from "./protocol.ts";
import { otherSide, type Side } from "./side.ts";
import type { Ship } from "./ship.ts";

/** How a game ended for one side. */
export interface Outcome {
  readonly result: "win" | "loss" | "aborted";
  /** Why the game was aborted, as a sentence. */
  readonly error?: string;
  /** The rule that the opponent broke, if that is why. */
  readonly fault?: Rule;
  /** In a tournament's game, the sides that forfeited it. */
  readonly forfeitedBy?: readonly Side[];
  /** True if the server closed at once, as one that is busy with another player does. */
  readonly wasTurnedAway?: boolean;
  /** True if this was a rematch that one side called off before a shot, which counts for nothing. */
  readonly wasDeclined?: boolean;
  /** A change of setting that might have saved the game. */
  readonly remedy?: Remedy;
  /** The opponent's whole fleet, if it showed it. It agrees with every answer given. */
  readonly revealed?: readonly Ship[];
  /** True if the opponent proved that it had that fleet from before the first shot. */
  readonly fair?: boolean;
}

/** Something that happened in a game. Later releases may add types, so ignore unknown ones. */
export type GameEvent =
  | { readonly type: "placed"; readonly ships: readonly Ship[] }
  | ProtocolEvent
  | { readonly type: "end"; readonly outcome: Outcome };

/** All that one side may know of a game, as plain data. Every screen and every bot reads this. */
export interface GameView {
  readonly phase: "placing" | "waiting" | "your-turn" | "their-turn" | "over";
  /** Your own ships; none while placing. */
  readonly ships: readonly Ship[];
  /** Who fired first, once the game has started. */
  readonly first?: Side;
  /** The answers to your shots, oldest first. */
  readonly shots: readonly Answer[];
  /** Your answers to the opponent's shots, oldest first. */
  readonly opponentShots: readonly Answer[];
  readonly outcome?: Outcome;
}

export const NEW_GAME: GameView = { phase: "placing", ships: [], shots: [], opponentShots: [] };
/** What a person sees while no game has begun. */
export const NO_GAME_YET: GameView = { ...NEW_GAME, phase: "waiting" };

/** The view after an event. Views never change, so a player may keep old ones. */
export function advance(view: GameView, event: GameEvent): GameView {
  switch (event.type) {
    case "placed":
      return { ...view, phase: "waiting", ships: event.ships };
    case "start":
      return { ...view, phase: turnOf(event.first), first: event.first };
    case "shot": {
      const phase = event.answer.type === "destroyed" ? "over" : turnOf(otherSide(event.by));
      return event.by === "you"
        ? { ...view, phase, shots: [...view.shots, event.answer] }
        : { ...view, phase, opponentShots: [...view.opponentShots, event.answer] };
    }
    case "end":
      return { ...view, phase: "over", outcome: event.outcome };
  }
}

function turnOf(side: Side): GameView["phase"] {
  return side === "you" ? "your-turn" : "their-turn";
}

export function isUnplayed({ shots, opponentShots }: GameView): boolean {
  return shots.length + opponentShots.length === 0;
}

/** Whether the game ended because the opponent went, so that there is nobody to play again. */
export function hasOpponentLeft(outcome: Outcome | undefined): boolean {
  return outcome?.fault === "closed";
}

/** Both sides' shots in the order that they were fired. */
export function historyOf(view: GameView): { by: Side; answer: Answer }[] {
  const yours = view.shots.map((answer) => ({ by: "you" as const, answer }));
  const theirs = view.opponentShots.map((answer) => ({ by: "opponent" as const, answer }));
  const [leading, following] = view.first === "you" ? [yours, theirs] : [theirs, yours];
  return leading.flatMap((shot, turn) => [shot, ...following.slice(turn, turn + 1)]);
}
