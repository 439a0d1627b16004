import { Failure } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";
import {
  BRICK_STRENGTH,
  type Cell,
  type Command,
  COMMANDS,
  type Direction,
  type Terrain,
} from "./grid.ts";
import { type Dialect, REFUSALS, type ServerMessage, type Start } from "./message.ts";
import { decodeName, encodeName } from "./names.ts";
import { LARGEST_MAP, MAX_PLAYERS, OBSTACLE_PENALTY, SMALLEST_MAP } from "./rules.ts";
import type { TankState } from "./scene.ts";

export const SERVER_PORT = 6000;
export const CALLBACK_PORT = 7000;
/** A client whose stream ends this soon after its first message is original. */
export const DIALECT_WAIT_MS = 250;
/** Including white space before the message. */
export const MAX_REQUEST_LENGTH = 256;
const LOWEST_CALLBACK_PORT = 1024;

const FIRST_PLAYER: Record<Dialect, number> = { documented: 1, original: 0 };

export interface Request {
  /** Undefined when the text is not a command. */
  readonly action: Command | "join" | undefined;
  /** The port of a `<port>;` prefix. */
  readonly port?: number;
}

export function formatRequest({ action, port }: Request): string {
  return `${port === undefined ? "" : `${port};`}${action?.toUpperCase()}#`;
}

/** The original dialect matches exactly; the documented one ignores case and white space. */
export function parseRequest(text: string, dialect: Dialect): Request {
  const exact = dialect === "original" ? text : text.replace(/\s+/g, "").toUpperCase();
  const [, prefix, rest] = /^(?:(\d{1,5});)?(.*)$/s.exec(exact)!;
  const action = [...COMMANDS, "join" as const].find((name) => rest === `${name.toUpperCase()}#`);
  if (prefix === undefined) return { action };
  const port = Number(prefix);
  return port >= LOWEST_CALLBACK_PORT && port <= 65535 ? { action, port } : { action: undefined };
}

export function formatMessage(message: ServerMessage, dialect: Dialect): string {
  return `${fieldsOf(message, dialect).join(":")}#`;
}

export const formatCell = ({ x, y }: Cell): string => `${x},${y}`;

function formatTerrain({ bricks, stones, water }: Terrain): string[] {
  return [bricks, stones, water].map((cells) => cells.map(formatCell).join(";"));
}

function fieldsOf(message: ServerMessage, dialect: Dialect): (string | number)[] {
  const isOriginal = dialect === "original";
  const player = (seat: number): string => `P${seat + FIRST_PLAYER[dialect]}`;
  const start = (tank: Start): string =>
    `${player(tank.seat)};${formatCell(tank)};${tank.direction}`;
  switch (message.type) {
    case "welcome":
      return isOriginal
        ? ["I", player(message.seat), ...formatTerrain(message.terrain!)]
        : ["S", player(message.seat), formatCell(message.pose!), message.pose!.direction];
    case "start":
      return isOriginal
        ? ["S", ...message.starts.map(start)]
        : ["I", ...message.starts.map(start), ...formatTerrain(message.terrain!)];
    case "update":
      return [
        "G",
        ...message.tanks.map((tank) =>
          [start(tank), Number(tank.shot), tank.health, tank.coins, tank.points].join(";")
        ),
        message.bricks.map((brick) => `${formatCell(brick)},${brick.damage}`).join(";"),
      ];
    case "item": {
      const { lifetimeMs, value } = message.item;
      const cell = formatCell(message.item);
      return value === undefined ? ["L", cell, lifetimeMs] : ["C", cell, lifetimeMs, value];
    }
    case "roster":
      return [
        "ROSTER",
        ...message.seated.map((tank) => `${start(tank)};${encodeName(tank.name)}`),
        message.size,
      ];
    case "finished":
      return ["GAME_FINISHED"];
    case "refusal":
      if (message.refusal === "OBSTACLE" && isOriginal) return [`OBSTACLE;${OBSTACLE_PENALTY}`];
      return [message.refusal === "PITFALL" && !isOriginal ? "DEAD" : message.refusal];
  }
}

/** Lenient about case, white space, a missing direction and a trailing `;`. */
export function parseMessage(text: string, dialect: Dialect): ServerMessage {
  const body = text.split("#", 1)[0]!.replace(/\s+/g, "");
  const [head, ...fields] = (body.startsWith("ROSTER:") ? body : body.toUpperCase()).split(":");
  try {
    return messageOf(head!, fields, dialect);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new Failure(`The server sent ${quote(text, 60)}, but ${error.message}.`);
  }
}

function messageOf(head: string, fields: string[], dialect: Dialect): ServerMessage {
  const isOriginal = dialect === "original";
  const players = fields.filter((field) => field.startsWith("P"));
  const rest = fields.slice(players.length);
  if (players.length > MAX_PLAYERS) throw new SyntaxError("a game has at most five players");

  if (head === (isOriginal ? "I" : "S")) {
    const seat = seatOf(players[0], dialect);
    if (isOriginal) return { type: "welcome", seat, terrain: terrainOf(rest) };
    return { type: "welcome", seat, pose: { ...cellOf(rest[0]), direction: directionOf(rest[1]) } };
  }
  if (head === (isOriginal ? "S" : "I")) {
    const starts = players.map((field) => startOf(field, dialect));
    return isOriginal
      ? { type: "start", starts }
      : { type: "start", starts, terrain: terrainOf(rest) };
  }
  if (head === "G") {
    const bricks = listOf(rest[0]).map((text) => (
      { ...cellOf(text), damage: numberOf(text.split(",")[2], 0, BRICK_STRENGTH) }
    ));
    return { type: "update", tanks: players.map((field) => tankOf(field, dialect)), bricks };
  }
  if (head === "ROSTER") {
    const seated = players.map((field) => (
      { ...startOf(field, dialect), name: decodeName(field.split(";")[3] ?? "") }
    ));
    return { type: "roster", size: numberOf(rest[0], SMALLEST_MAP, LARGEST_MAP), seated };
  }
  if (head === "C" || head === "L") {
    const item = { ...cellOf(fields[0]), lifetimeMs: numberOf(fields[1], 0) };
    return { type: "item", item: head === "L" ? item : { ...item, value: numberOf(fields[2], 0) } };
  }
  if (head === "GAME_FINISHED") return { type: "finished" };
  const refusal = REFUSALS.find((name) => name === head.split(";")[0]);
  if (!refusal) throw new SyntaxError("that is not a Battle Tank message");
  return { type: "refusal", refusal };
}

function numberOf(text = "", low = -(2 ** 31), high = 2 ** 31): number {
  const number = /^-?\d+$/.test(text) ? Number(text) : NaN;
  if (number >= low && number <= high) return number;
  throw new SyntaxError(`${quote(text)} is not a number that can stand there`);
}

function listOf(field = ""): string[] {
  return field.split(";").filter((entry) => entry !== "");
}

function cellOf(text = ""): Cell {
  const [x, y] = text.split(",");
  return { x: numberOf(x, 0, LARGEST_MAP - 1), y: numberOf(y, 0, LARGEST_MAP - 1) };
}

function directionOf(text = ""): Direction {
  return numberOf(text.replace(/;$/, "") || "0", 0, 3) as Direction;
}

function seatOf(text: string | undefined, dialect: Dialect): number {
  const first = FIRST_PLAYER[dialect];
  return numberOf(text?.slice(1), first, first + MAX_PLAYERS - 1) - first;
}

function terrainOf(fields: readonly string[]): Terrain {
  if (fields.length < 3) throw new SyntaxError("a map needs bricks, stones and water");
  const cells = (index: number): Cell[] => listOf(fields[index]).map((text) => cellOf(text));
  return { bricks: cells(0), stones: cells(1), water: cells(2) };
}

function startOf(field: string, dialect: Dialect): Start {
  const [player, cell, direction] = field.split(";");
  return { seat: seatOf(player, dialect), ...cellOf(cell), direction: directionOf(direction) };
}

function tankOf(field: string, dialect: Dialect): TankState {
  const [shot, health, coins, points] = field.split(";").slice(3);
  return {
    ...startOf(field, dialect),
    shot: numberOf(shot, 0, 1) === 1,
    health: numberOf(health),
    coins: numberOf(coins),
    points: numberOf(points),
  };
}
