import { type Board, boardOf, type Square } from "../rules/board.ts";
import { BOARD_SIZE, COLUMN_LETTERS } from "../rules/cell.ts";
import {
  boardTitle,
  type Names,
  narrateAccuracies,
  narrateForOnlooker,
  narratePhase,
  narrateReveal,
  narrateShot,
} from "../rules/narration.ts";
import { narrateReview, narrateShotReview, type Review, reviewedHistory } from "../rules/review.ts";
import type { Side } from "../rules/side.ts";
import { nameOf } from "../rules/ship.ts";
import type { GameView } from "../rules/view.ts";
import { beside, truncate } from "../../terminal/layout.ts";

export const LEGEND = ". water  o miss  X hit  # sunk  [ ] last shot  letters are ships";

const BOARD_WIDTH = 3 + 3 * BOARD_SIZE;
/** The column where the second board starts, and the columns that both need. */
export const SECOND_BOARD = BOARD_WIDTH + 6;
export const TWO_BOARDS = SECOND_BOARD + BOARD_WIDTH;
const MARK_SYMBOLS = { miss: "o", hit: "X", wreck: "#" };

/** One character that carries a square's whole meaning, so that colour is never needed. */
export function symbolOf({ mark, ship }: Square): string {
  if (mark !== "unknown") return MARK_SYMBOLS[mark];
  return ship ? nameOf(ship.type)[0]! : ".";
}

function plainSquare(square: Square): string {
  return square.isLastShot ? `[${symbolOf(square)}]` : ` ${symbolOf(square)} `;
}

/** A board under its column letters. `draw` gives each square's three characters. */
export function drawGrid(board: Board, draw = plainSquare): string[] {
  const rows = Array.from({ length: BOARD_SIZE }, (_, y) => {
    const squares = board.squares.slice(y * BOARD_SIZE, (y + 1) * BOARD_SIZE);
    return `${String(y + 1).padStart(2)} ${squares.map((square) => draw(square)).join("")}`;
  });
  return [`   ${[...COLUMN_LETTERS].map((letter) => ` ${letter} `).join("")}`, ...rows];
}

/** Two lines that name the ships sunk on a board. */
export function drawWrecks({ wrecks }: Board): string[] {
  const names = wrecks.map(({ type }) => type);
  const comma = names.length > 2 ? "," : "";
  return [
    `    Sunk: ${names.slice(0, 2).join(", ") || "none"}${comma}`,
    `    ${names.slice(2).join(", ")}`,
  ];
}

/** Both boards as plain text: side by side if `columns` allows, and otherwise stacked. */
export function drawBoards(view: GameView, columns = 80, names?: Names): string {
  const [yours, theirs] = (["you", "opponent"] as const).map((owner) => {
    const board = boardOf(view, owner);
    const title = truncate(boardTitle(owner, names), BOARD_WIDTH - 2);
    return [`    ${title}`, ...drawGrid(board), ...drawWrecks(board)];
  }) as [string[], string[]];
  const lines = columns >= TWO_BOARDS ? beside(yours, theirs, SECOND_BOARD) : [...yours, ...theirs];
  return lines.map((line) => line.trimEnd()).join("\n").trimEnd();
}

/** The boards and the result of a game that is over. */
export function drawEnding(view: GameView, columns: number, names?: Names): string {
  const lines = [drawBoards(view, columns, names), ""];
  if (view.outcome?.revealed) lines.push(narrateReveal(view, names));
  lines.push(narrateAccuracies(view, names));
  return [...lines, names ? narrateForOnlooker(view, names) : narratePhase(view)].join("\n");
}

/** Each shot of these sides with its chance, and then the summary. */
export function drawReview(
  view: GameView,
  review: Review,
  sides: readonly Side[],
  names?: Names,
): string {
  const rows = reviewedHistory(view, review).filter(({ by }) => sides.includes(by))
    .map(({ by, answer, verdict }) =>
      `${narrateShot(by, answer, names)} ${narrateShotReview(verdict!)}`
    );
  return [...rows, narrateReview(view, review, names)].join("\n");
}
