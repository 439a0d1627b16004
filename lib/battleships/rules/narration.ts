import { plural } from "../../common/text.ts";
import { type Cell, formatCell } from "./cell.ts";
import { Chart } from "./chart.ts";
import { type Answer, isHit } from "./message.ts";
import { otherSide, type Side } from "./side.ts";
import { nameOf } from "./ship.ts";
import { type GameView, hasOpponentLeft, type Outcome } from "./view.ts";

/** What an onlooker calls the two sides, in place of "you" and "they". */
export type Names = Readonly<Record<Side, string>>;

/** A player may meet itself, and the two must still be told apart. */
export function namesOf(you: string, opponent: string): Names {
  return { you, opponent: opponent === you ? `${opponent} (2)` : opponent };
}

/** One shot and its result, as a sentence. */
export function narrateShot(by: Side, answer: Answer, names?: Names): string {
  const firing = names ? `${names[by]} fires` : by === "you" ? "You fire" : "They fire";
  const opening = `${firing} at ${formatCell(answer.cell)}`;
  if (!("ship" in answer)) {
    const result = answer.type === "repeat" ? "shot before, so the turn is lost" : answer.type;
    return `${opening}: ${result}.`;
  }
  const owner = names ? `${names[otherSide(by)]}'s` : by === "you" ? "their" : "your";
  const ship = `${owner} ${nameOf(answer.ship.type)}`;
  return `${opening}: ${ship} is sunk${answer.type === "destroyed" ? ", the last ship" : ""}.`;
}

/** Where the game stands, as a sentence. */
export function narratePhase(
  { phase, outcome, shots, opponentShots }: GameView,
  pendingShot?: Cell,
): string {
  if (pendingShot) {
    // The protocol has no way to say "ready", so the first shot may come too soon.
    return shots.length + opponentShots.length === 0
      ? "Waiting for your opponent, who may still be placing ships."
      : "Waiting for your opponent to answer.";
  }
  if (phase === "placing") return "Place your fleet.";
  if (phase === "waiting") return "Waiting for the opponent.";
  if (phase === "your-turn") return "Your turn.";
  if (phase === "their-turn") return "Their turn.";
  if (outcome?.result === "aborted") return "The game was aborted.";
  if (outcome?.forfeitedBy) return `You ${outcome.result === "win" ? "win" : "lose"} by forfeit.`;
  return shots.at(-1)?.type === "destroyed"
    ? `You win in ${plural(shots.length, "shot")}.`
    : `You lose: they sank your fleet in ${plural(opponentShots.length, "shot")}.`;
}

/** Where a game stands, for an onlooker. */
export function narrateForOnlooker(view: GameView, names: Names): string {
  const { phase, outcome, shots, opponentShots } = view;
  if (phase === "your-turn") return `${names.you} fires next.`;
  if (phase === "their-turn") return `${names.opponent} fires next.`;
  if (phase !== "over") return "The game has not begun.";
  if (outcome?.result === "aborted") return "The game has no winner.";
  const forfeiters = outcome?.forfeitedBy ?? [];
  if (forfeiters.length === 2) return "Both forfeit.";
  if (forfeiters[0]) {
    return `${names[otherSide(forfeiters[0])]} wins by forfeit.`;
  }
  return shots.at(-1)?.type === "destroyed"
    ? `${names.you} wins in ${plural(shots.length, "shot")}.`
    : `${names.opponent} wins in ${plural(opponentShots.length, "shot")}.`;
}

/** The heading of one side's board. */
export function boardTitle(owner: Side, names?: Names): string {
  return names ? `${names[owner]}'s fleet` : owner === "you" ? "Your fleet" : "Their waters";
}

/** Why a game was aborted, for a person. One who leaves has broken no rule worth quoting. */
export function narrateAbort(outcome: Outcome | undefined): string {
  if (outcome?.wasTurnedAway) {
    return "The host is busy with another player, or has just left. Try again later.";
  }
  return hasOpponentLeft(outcome) ? "Your opponent left." : outcome?.error ?? "";
}

export const AWAITING_REMATCH = "Waiting for your opponent to accept the rematch.";
export const AWAITING_RETURN = "Waiting for your opponent to connect again.";
export const REMATCH_REFUSED = "No rematch: your opponent has left.";

/** What a terminal asks after a game. Only a host is asked once the opponent has left. */
export function askToPlayAgain(outcome: Outcome | undefined): string {
  return `${hasOpponentLeft(outcome) ? "Wait for another player" : "Play again"}? (y/n)`;
}

/** What is known of the opponent's honesty at the end; empty if it showed nothing. */
export function narrateReveal({ outcome }: GameView, names?: Names): string {
  const whose = names && `${names.opponent}'s`;
  if (outcome?.fair) return `Fair play is proved: ${whose ?? "their"} fleet never moved.`;
  return outcome?.revealed
    ? `${whose ?? "Their"} fleet is revealed, and matches every answer.`
    : "";
}

/** `20 hits in 48 shots (42%)`. */
export function narrateAccuracy(answers: readonly Answer[]): string {
  const hits = answers.filter(isHit).length;
  const percent = answers.length === 0 ? 0 : Math.round(100 * hits / answers.length);
  return `${plural(hits, "hit")} in ${plural(answers.length, "shot")} (${percent}%)`;
}

export function narrateAccuracies({ shots, opponentShots }: GameView, names?: Names): string {
  const { you, opponent } = names ?? { you: "You", opponent: "They" };
  return `${you}: ${narrateAccuracy(shots)}. ${opponent}: ${narrateAccuracy(opponentShots)}.`;
}

/** Why a person should not fire at this cell now, or undefined if they may. */
export function shotRefusal(view: GameView, cell: Cell, pendingShot?: Cell): string | undefined {
  if (view.phase === "over") return "The game is over.";
  if (pendingShot) return `Your shot at ${formatCell(pendingShot)} has not been answered yet.`;
  if (view.phase !== "your-turn") return "It is not your turn yet.";
  if (new Chart(view.shots).at(cell) !== "unknown") {
    return `You have already fired at ${formatCell(cell)}.`;
  }
}
