import * as v from "valibot";
import { InputError } from "../common/errors.ts";
import { checkLine, type Format, parsedString, parseJsonLines } from "../common/json_lines.ts";
import { at, type Line } from "../common/text_file.ts";
import { formatCell, parseCell } from "./cell.ts";
import { formatShip, parseShip } from "./ship.ts";
import type { GameEvent } from "./view.ts";

export const RECORD_FORMAT: Format = { format: "battleships-record", version: 1 };

/** One side's account of one game. It has no `end` event if the program was killed. */
export interface RecordedGame {
  readonly player: string;
  readonly events: { readonly event: GameEvent; readonly line: number }[];
}

/** The line that opens a game. Its other lines carry the same `game`, as games may interleave. */
export function headerLine(game: string, player: string, time: Date): object {
  return { ...RECORD_FORMAT, type: "game", game, player, time: time.toISOString() };
}

export function eventLine(game: string, event: GameEvent): object {
  const { type } = event;
  switch (type) {
    case "placed":
      return { game, type, ships: event.ships.map(formatShip) };
    case "start":
      return { game, type, first: event.first };
    case "shot": {
      const { by, answer } = event;
      const ship = "ship" in answer ? formatShip(answer.ship) : undefined;
      return { game, type, by, cell: formatCell(answer.cell), result: answer.type, ship };
    }
    case "end": {
      const { result, error, revealed } = event.outcome;
      return { game, type, result, error, revealed: revealed?.map(formatShip) };
    }
  }
}

const game = v.string();
const side = v.picklist(["you", "opponent"]);
const ship = parsedString(parseShip);
const shot = { game, type: v.literal("shot"), by: side, cell: parsedString(parseCell) };

const RECORD_LINE = v.variant("type", [
  v.object({ game, type: v.literal("game"), player: v.string() }),
  v.object({ game, type: v.literal("placed"), ships: v.array(ship) }),
  v.object({ game, type: v.literal("start"), first: side }),
  v.variant("result", [
    v.object({ ...shot, result: v.picklist(["miss", "hit", "repeat"]) }),
    v.object({ ...shot, result: v.picklist(["sunk", "destroyed"]), ship }),
  ]),
  v.object({
    game,
    type: v.literal("end"),
    result: v.picklist(["win", "loss", "aborted"]),
    error: v.optional(v.string()),
    revealed: v.optional(v.array(ship)),
  }),
]);

/** The games of a record, and the numbers of any lines that a crash cut short. */
export function parseRecord(
  name: string,
  lines: Iterable<Line>,
): { games: RecordedGame[]; cutLines: number[] } {
  const games: RecordedGame[] = [];
  const byId = new Map<string, RecordedGame>();
  const cutLines: number[] = [];
  for (const line of parseJsonLines(name, lines, RECORD_FORMAT)) {
    if (line.value === undefined) {
      cutLines.push(line.number);
      continue;
    }
    const entry = checkLine(name, line, RECORD_LINE);
    if (entry.type === "game") {
      games.push({ player: entry.player, events: [] });
      byId.set(entry.game, games.at(-1)!);
      continue;
    }
    // A crash cuts only the last line of a run, so the next line must open a game.
    if (cutLines.at(-1) === line.number - 1) {
      throw new InputError(`${at(name, line.number - 1)} This line is not valid JSON.`);
    }
    const owner = byId.get(entry.game);
    if (!owner) throw new InputError(`${at(name, line.number)} No line opens this line's game.`);
    owner.events.push({ event: eventOf(entry), line: line.number });
  }
  return { games, cutLines };
}

function eventOf(entry: Exclude<v.InferOutput<typeof RECORD_LINE>, { type: "game" }>): GameEvent {
  switch (entry.type) {
    case "placed":
      return { type: "placed", ships: entry.ships };
    case "start":
      return { type: "start", first: entry.first };
    case "shot": {
      const { by, cell } = entry;
      return "ship" in entry
        ? { type: "shot", by, answer: { type: entry.result, cell, ship: entry.ship } }
        : { type: "shot", by, answer: { type: entry.result, cell } };
    }
    case "end": {
      const { game: _game, type, ...outcome } = entry;
      return { type, outcome };
    }
  }
}
