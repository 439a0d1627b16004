import { type Board, boardOf, type Square } from "../rules/board.ts";
import { type Cell, formatCell, indexOf, sameCell } from "../rules/cell.ts";
import {
  askToPlayAgain,
  narrateAbort,
  narrateAccuracies,
  narratePhase,
  narrateShot,
} from "../rules/narration.ts";
import { type Placer, previewAt } from "../rules/placer.ts";
import { narrateReview, type Review } from "../rules/review.ts";
import { covers, lengthOf, nameOf } from "../rules/ship.ts";
import { type GameView, historyOf } from "../rules/view.ts";
import { drawGrid, drawWrecks, LEGEND, SECOND_BOARD, symbolOf, TWO_BOARDS } from "./boards.ts";
import { askForRoom, beside, type Ink, paint, wrap } from "../../terminal/layout.ts";
import type { Size } from "../../terminal/screen.ts";

/** Everything that the full-screen board shows. */
export interface BattleScreen {
  readonly view: GameView;
  readonly placer: Placer;
  readonly cursor: Cell;
  readonly typed: string;
  /** By cell, the chance of a ship, while the hint is on. */
  readonly hint: readonly number[] | undefined;
  readonly message: string;
  /** News from outside the game, such as the address to join. */
  readonly notice: string;
  readonly review?: Review;
  readonly pendingShot: Cell | undefined;
  readonly question: "rematch" | keyof typeof QUESTIONS | undefined;
}

const QUESTIONS = {
  leave: "Leave this game? (y/n)",
  next: "Press Enter for the next game.",
};

const FULL_SIZE: Size = { columns: 80, rows: 24 };
const STACKED_SIZE: Size = { columns: 34, rows: 42 };
const MARK_INKS: Record<Square["mark"], Ink[]> = {
  unknown: ["blue"],
  miss: [],
  hit: ["bold", "yellow"],
  wreck: ["red"],
};

export function renderBattle(screen: BattleScreen, size: Size): string[] {
  const fits = (least: Size): boolean => size.columns >= least.columns && size.rows >= least.rows;
  const isWide = fits({ ...FULL_SIZE, columns: TWO_BOARDS });
  if (!isWide && !fits(STACKED_SIZE)) return askForRoom(FULL_SIZE, size);

  const { view } = screen;
  const [left, right] = view.phase === "placing"
    ? [placingBoard(screen), dockyard(screen.placer)]
    : [ownBoard(view), enemyBoard(screen)];
  const heading = paint(
    narratePhase(view, screen.pendingShot),
    "bold",
    view.phase === "your-turn" ? "green" : "cyan",
  );
  const body = [
    isWide ? `${paint(" BATTLESHIPS ", "inverse")}  ${heading}` : heading,
    "",
    ...isWide ? beside(left, right, SECOND_BOARD) : [...left, ...right],
    ...news(screen).flatMap((text) => wrap(text, size.columns)),
  ];
  const footer = [
    prompt(screen),
    ...keyHelp(screen).flatMap((text) => wrap(text, size.columns)).map((text) =>
      paint(text, "dim")
    ),
  ];
  const room = Math.min(size.rows, isWide ? FULL_SIZE.rows : Infinity) - footer.length;
  return [...Array.from({ length: room }, (_, row) => body[row] ?? ""), ...footer];
}

function drawSquare(square: Square): string {
  const inks: Ink[] = square.ship && square.mark === "unknown" ? ["cyan"] : MARK_INKS[square.mark];
  const symbol = paint(symbolOf(square), ...inks);
  return square.isLastShot ? `[${symbol}]` : ` ${symbol} `;
}

function titled(title: string, board: Board, draw = drawSquare): string[] {
  return [paint(`    ${title}`, "bold"), ...drawGrid(board, draw)];
}

function ownBoard(view: GameView): string[] {
  const board = boardOf(view, "you");
  return [...titled("Your fleet", board), ...drawWrecks(board)];
}

function enemyBoard({ view, cursor, hint, pendingShot }: BattleScreen): string[] {
  const board = boardOf(view, "opponent");
  const best = Math.max(...hint ?? []);
  const draw = (square: Square): string => {
    if (pendingShot && sameCell(square.cell, pendingShot)) return paint("(?)", "bold", "yellow");
    const chance = square.mark === "unknown" ? hint?.[indexOf(square.cell)] : undefined;
    const level = chance === undefined ? undefined : Math.round(9 * chance / best);
    if (view.phase !== "over" && sameCell(square.cell, cursor)) {
      return paint(`>${level ?? symbolOf(square)}<`, "inverse");
    }
    if (level === undefined) return drawSquare(square);
    return paint(
      ` ${level} `,
      ...(level > 7 ? ["bold", "green"] : [level > 4 ? "green" : "dim"]) as Ink[],
    );
  };
  return [...titled("Their waters", board, draw), ...drawWrecks(board)];
}

function placingBoard({ view, placer, cursor }: BattleScreen): string[] {
  const preview = previewAt(placer, cursor);
  const draw = (square: Square): string => {
    const isCursor = sameCell(square.cell, cursor);
    const frame = (symbol: string): string => isCursor ? `>${symbol}<` : ` ${symbol} `;
    if (preview && covers(preview.ship, square.cell)) {
      return paint(frame(preview.fits ? "+" : "!"), "inverse", preview.fits ? "green" : "red");
    }
    return isCursor ? paint(frame(symbolOf(square)), "inverse") : drawSquare(square);
  };
  return [
    ...titled("Your fleet", boardOf({ ...view, ships: placer.draft.ships }, "you"), draw),
    "",
  ];
}

function dockyard({ draft, held, direction }: Placer): string[] {
  const entry = (text: string, isChosen: boolean): string =>
    isChosen ? paint(`> ${text}`, "bold", "green") : `  ${text}`;
  const ships = draft.unplaced.map((type, index) =>
    entry(
      `${nameOf(type).padEnd(17)}${"=".repeat(lengthOf(type))}`,
      index === draft.unplaced.indexOf(held!),
    )
  );
  return [
    paint("Dockyard", "bold"),
    "",
    ...ships,
    entry("Start the game", held === undefined),
    "",
    `Direction: ${direction}`,
    "Field any ships, if one is a Tug.",
  ];
}

function news({ view, message, notice, review }: BattleScreen): string[] {
  if (view.outcome?.error) return [narrateAbort(view.outcome), notice];
  if (!view.first) return [message, notice];
  const shots = historyOf(view).slice(-2).map(({ by, answer }) => narrateShot(by, answer));
  if (!view.outcome) return [...shots, message];
  const summary = review ? narrateReview(view, review) : "";
  return [notice || (shots.at(-1) ?? ""), narrateAccuracies(view), summary];
}

function prompt({ view, typed, cursor, question }: BattleScreen): string {
  if (question === "rematch") return paint(askToPlayAgain(view.outcome), "bold");
  if (question) return paint(QUESTIONS[question], "bold");
  if (view.phase === "over") return "";
  return typed ? `> ${typed}_` : `> ${paint(formatCell(cursor), "dim")}`;
}

function keyHelp({ view, hint }: BattleScreen): string[] {
  if (view.phase === "placing") {
    return [
      "arrows or a typed cell: move  Enter: place  r: rotate  Tab: next in dockyard",
      "n: new random fleet  x: pick up  u: undo  q: quit",
    ];
  }
  return [
    hint ? "Digits show where ships are likely: 9 is best." : LEGEND,
    view.phase === "over"
      ? "q: quit"
      : "arrows or a typed cell: aim  Enter: fire  ?: hint  q: quit",
  ];
}
