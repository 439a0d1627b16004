import { printable, withCommas } from "../../common/text.ts";
import { BRICK_STRENGTH, type Cell } from "../rules/grid.ts";
import { narrateClock, newsOf } from "../rules/narration.ts";
import { hasForfeited, isAlive, labelOf, ownTank, ranked, type Scene } from "../rules/scene.ts";
import {
  askForRoom,
  beside,
  type Ink,
  padEnd,
  padStart,
  paint,
  truncate,
  wrap,
} from "../../terminal/layout.ts";
import type { Size } from "../../terminal/screen.ts";

const SEAT_INKS: Ink[] = ["red", "green", "cyan", "magenta", "yellow"];
const ARROWS = "^>v<";
const BRICKS = ["##", "#=", "==", "=-"];
const LEGEND = [
  "2> tank  2x wreck  () bullet",
  "$$ coins  ++ life  ~~ water kills",
  "## brick  [] stone",
];
const PANEL_WIDTH = 36;
const NAME_WIDTH = 20;
/** The most rows for one piece of news. The reason for a forfeit can be long. */
const NEWS_ROWS = 5;
const LEAST_SIZE: Size = { columns: 60, rows: 14 };

/** The arena beside its scoreboard. A map too large for the window scrolls with your tank. */
export function renderArena(scene: Scene, size: Size, notes: readonly string[]): string[] {
  if (size.columns < LEAST_SIZE.columns || size.rows < LEAST_SIZE.rows) {
    return [...askForRoom(LEAST_SIZE, size), ...notes.flatMap((note) => wrap(note, size.columns))];
  }
  const width = Math.min(scene.size, Math.floor((size.columns - PANEL_WIDTH - 4) / 2));
  const height = Math.min(scene.size, size.rows - 2);
  const focus = ownTank(scene) ?? ranked(scene)[0];
  const firstOf = (centre = 0, span: number): number =>
    Math.max(0, Math.min(scene.size - span, centre - Math.floor(span / 2)));
  const [left, top] = [firstOf(focus?.x, width), firstOf(focus?.y, height)];

  const edge = `+${"--".repeat(width)}+`;
  const rows = drawCells(scene).slice(top, top + height)
    .map((row) => `|${row.slice(left, left + width).join("")}|`);
  const news = newsOf(scene).flatMap((line) =>
    wrap(printable(line), PANEL_WIDTH).slice(0, NEWS_ROWS)
  );
  const noteRows = notes.flatMap((note) => wrap(note, PANEL_WIDTH));
  const heading = [
    `${paint(" BATTLE TANK ", "inverse")}  ${narrateClock(scene)}`,
    "",
    ...scoreboard(scene, (line, seat) => paint(line, SEAT_INKS[seat]!)),
    "",
  ];
  // A note may be a question, so in a short window the news is cut to leave room for the notes.
  const newsRoom = Math.max(1, size.rows - heading.length - noteRows.length);
  const panel = [
    ...heading,
    ...news.slice(0, newsRoom).map((line) => paint(line, "bold")),
    ...noteRows,
  ];
  // The documented dialect sends no map until the start.
  const hasMap = [scene.bricks, scene.stones, scene.water].some((cells) => cells.length > 0);
  if (scene.phase === "lobby" && !hasMap) return panel;
  const legend = LEGEND.map((line) => paint(line, "dim"));
  return beside([edge, ...rows, edge], [...panel, "", ...legend], edge.length + 2);
}

/** The tanks in order of points, under a heading. */
export function scoreboard(scene: Scene, style = (line: string, _seat: number) => line): string[] {
  const row = (name: string, points: string, health: string): string =>
    padEnd(name, NAME_WIDTH) + padStart(points, 8) + padStart(health, 8);
  return [
    row("Player", "Points", "Health"),
    ...ranked(scene).map((tank) => {
      const mark = tank.seat === scene.you ? " (you)" : "";
      const name = truncate(printable(labelOf(scene, tank.seat)), NAME_WIDTH - mark.length) + mark;
      const condition = isAlive(tank) ? String(tank.health) : "dead";
      const health = hasForfeited(scene, tank.seat) ? "forfeit" : condition;
      return style(row(name, withCommas(tank.points), health), tank.seat);
    }),
  ];
}

function drawCells(scene: Scene): string[][] {
  const cells = Array.from(
    { length: scene.size },
    () => Array(scene.size).fill(paint(" .", "dim")),
  );
  const put = ({ x, y }: Cell, symbol: string, ...inks: Ink[]): void => {
    if (cells[y]?.[x]) cells[y][x] = paint(symbol, ...inks);
  };
  for (const cell of scene.water) put(cell, "~~", "blue");
  for (const cell of scene.stones) put(cell, "[]");
  for (const brick of scene.bricks) {
    if (brick.damage < BRICK_STRENGTH) put(brick, BRICKS[brick.damage]!, "red");
  }
  for (const tank of scene.tanks) put(tank, `${tank.seat + 1}x`, "dim");
  for (const item of scene.items) {
    if (item.value === undefined) put(item, "++", "bold", "green");
    else put(item, "$$", "bold", "yellow");
  }
  for (const bullet of scene.bullets) put(bullet, "()", "bold");
  for (const tank of scene.tanks.filter(isAlive)) {
    put(tank, `${tank.seat + 1}${ARROWS[tank.direction]}`, "inverse", SEAT_INKS[tank.seat]!);
  }
  return cells;
}
