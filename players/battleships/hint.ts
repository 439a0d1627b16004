import { CELLS, formatCell } from "../../lib/battleships/rules/cell.ts";
import { Chart } from "../../lib/battleships/rules/chart.ts";
import type { Answer } from "../../lib/battleships/rules/message.ts";
import { type Review, reviewGame } from "../../lib/battleships/rules/review.ts";
import type { GameView } from "../../lib/battleships/rules/view.ts";
import { drawEnding, drawReview } from "../../lib/battleships/terminal/boards.ts";
import { shipChances } from "./ai/shooting.ts";
import { stockPrior } from "./ai/stock_styles.ts";

/** By cell, the AI's chance of a ship, from this player's own shots alone. */
export function hintFor(view: GameView): number[] | undefined {
  if (view.phase !== "your-turn" && view.phase !== "their-turn") return undefined;
  return hitChances(view.shots);
}

/**
 * The chance that a shot would hit, for each cell row by row, after these answers. A cell that has
 * been shot has none. These are the figures of the hint and of a review.
 */
export function hitChances(answers: readonly Answer[]): number[] {
  return shipChances(new Chart(answers), stockPrior());
}

export function hintInWords(view: GameView): string {
  const chances = hintFor(view) ?? [];
  const best = [...chances.keys()].sort((a, b) => chances[b]! - chances[a]!).slice(0, 3);
  return `Likeliest: ${
    best.map((cell) => `${formatCell(CELLS[cell]!)} (${Math.round(100 * chances[cell]!)}%)`).join(
      ", ",
    )
  }.`;
}

/** Undefined until a game in which shots were fired is over. */
export function reviewOf(view: GameView): Review | undefined {
  if (view.phase !== "over" || view.shots.length + view.opponentShots.length === 0) {
    return undefined;
  }
  return reviewGame(view, (chart) => shipChances(chart, stockPrior()));
}

/** What a person is left with in the terminal: a review of their own shots, and then the boards. */
export function drawReviewedEnding(view: GameView, columns: number): string {
  const review = reviewOf(view);
  const heading = "Review, from what you knew at each shot:";
  const reviewed = review ? [heading, drawReview(view, review, ["you"]), ""] : [];
  return [...reviewed, drawEnding(view, columns)].join("\n");
}
