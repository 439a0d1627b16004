import { CELLS, formatCell } from "../../lib/battleships/rules/cell.ts";
import { Chart } from "../../lib/battleships/rules/chart.ts";
import type { GameView } from "../../lib/battleships/rules/view.ts";
import { shipChances } from "./ai/shooting.ts";
import { stockPrior } from "./ai/stock_styles.ts";

/** By cell, the AI's chance of a ship, from this player's own shots alone. */
export function hintFor(view: GameView): number[] | undefined {
  if (view.phase !== "your-turn" && view.phase !== "their-turn") return undefined;
  return shipChances(new Chart(view.shots), stockPrior());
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
