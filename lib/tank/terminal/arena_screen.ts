import { printable, withCommas } from "../../common/text.ts";
import { BRICK_STRENGTH, type Cell } from "../rules/grid.ts";
import { narrateClock, narrateWinners } from "../rules/narration.ts";
import { byPoints, isAlive, labelOf, type Scene } from "../rules/scene.ts";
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
  "$$ coins  ++ life  ~~ water",
  "## brick  [] stone",
];
const PANEL_WIDTH = 36;
const NAME_WIDTH = 21;
const LEAST_SIZE: Size = { columns: 60, rows: 14 };

/** The arena beside its scoreboard. A map too large for the window scrolls with your tank. */
export function renderArena(scene: Scene, size: Size, notes: readonly string[]): string[] {
  if (size.columns < LEAST_SIZE.columns || size.rows < LEAST_SIZE.rows) {
    return askForRoom(LEAST_SIZE, size);
  }
  const width = Math.min(scene.size, Math.floor((size.columns - PANEL_WIDTH - 4) / 2));
  const height = Math.min(scene.size, size.rows - 2);
  const focus = scene.tanks.find(({ seat }) => seat === scene.you) ?? byPoints(scene.tanks)[0];
  const firstOf = (centre = 0, span: number): number =>
    Math.max(0, Math.min(scene.size - span, centre - Math.floor(span / 2)));
  const [left, top] = [firstOf(focus?.x, width), firstOf(focus?.y, height)];

  const edge = `+${"--".repeat(width)}+`;
  const rows = drawCells(scene).slice(top, top + height)
    .map((row) => `|${row.slice(left, left + width).join("")}|`);
  const news = scene.phase === "over" ? [printable(narrateWinners(scene)), ...notes] : notes;
  const panel = [
    `${paint(" BATTLE TANK ", "inverse")}  ${narrateClock(scene)}`,
    "",
    ...scoreboard(scene, (line, seat) => paint(line, SEAT_INKS[seat]!)),
    "",
    ...news.flatMap((note) => wrap(note, PANEL_WIDTH)),
    "",
    ...LEGEND.map((line) => paint(line, "dim")),
  ];
  return beside([edge, ...rows, edge], panel, edge.length + 2);
}

/** The tanks in order of points, under a heading. */
export function scoreboard(scene: Scene, style = (line: string, _seat: number) => line): string[] {
  const row = (name: string, points: string, health: string): string =>
    padEnd(truncate(name, NAME_WIDTH), NAME_WIDTH) + padStart(points, 8) + padStart(health, 7);
  return [
    row("Player", "Points", "Health"),
    ...byPoints(scene.tanks).map((tank) => {
      const name = labelOf(scene, tank.seat) + (tank.seat === scene.you ? " (you)" : "");
      const health = isAlive(tank) ? String(tank.health) : "dead";
      return style(row(printable(name), withCommas(tank.points), health), tank.seat);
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
