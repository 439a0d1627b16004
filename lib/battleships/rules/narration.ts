import { plural } from "../../common/text.ts";
import { type Cell, formatCell } from "./cell.ts";
import { Chart } from "./chart.ts";
import { type Answer, isHit } from "./message.ts";
import type { Side } from "./protocol.ts";
import { nameOf } from "./ship.ts";
import type { GameView, Outcome } from "./view.ts";

/** One shot and its result, as a sentence. */
export function narrateShot(by: Side, answer: Answer): string {
  const opening = `${by === "you" ? "You fire" : "They fire"} at ${formatCell(answer.cell)}`;
  if (!("ship" in answer)) {
    const result = answer.type === "repeat" ? "shot before, so the turn is lost" : answer.type;
    return `${opening}: ${result}.`;
  }
  const ship = `${by === "you" ? "their" : "your"} ${nameOf(answer.ship.type)}`;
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
  return shots.at(-1)?.type === "destroyed"
    ? `You win in ${plural(shots.length, "shot")}.`
    : `You lose: they sank your fleet in ${plural(opponentShots.length, "shot")}.`;
}

/** Why a game was aborted, for a person. One who leaves has broken no rule worth quoting. */
export function narrateAbort(outcome: Outcome | undefined): string {
  if (outcome?.wasTurnedAway) {
    return "The host is busy with another player, or has just left. Try again later.";
  }
  return outcome?.fault === "closed" ? "Your opponent left." : outcome?.error ?? "";
}

/** What is known of the opponent's honesty at the end; empty if it showed nothing. */
export function narrateReveal({ outcome }: GameView): string {
  if (outcome?.fair) return "Fair play is proved: their fleet never moved.";
  return outcome?.revealed ? "Their fleet is revealed, and matches every answer." : "";
}

/** `20 hits in 48 shots (42%)`. */
export function narrateAccuracy(answers: readonly Answer[]): string {
  const hits = answers.filter(isHit).length;
  const percent = answers.length === 0 ? 0 : Math.round(100 * hits / answers.length);
  return `${plural(hits, "hit")} in ${plural(answers.length, "shot")} (${percent}%)`;
}

export function narrateAccuracies({ shots, opponentShots }: GameView): string {
  return `You: ${narrateAccuracy(shots)}. They: ${narrateAccuracy(opponentShots)}.`;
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
