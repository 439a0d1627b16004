import * as v from "valibot";
import type { Format, LogSource } from "../../common/json_lines.ts";
import { type NumberedGame, readGames } from "../../common/record_reader.ts";
import { parsedString } from "../../common/schemas.ts";
import { formatCell, parseCell } from "./cell.ts";
import { formatShip, parseShip } from "./ship.ts";
import type { GameEvent } from "./view.ts";

export const RECORD_FORMAT: Format = { format: "battleships-record", version: 1 };

/** An event as a record stores it. */
export function eventLine(event: GameEvent): v.InferInput<typeof EVENT_LINE> {
  const { type } = event;
  switch (type) {
    case "placed":
      return { type, ships: event.ships.map(formatShip) };
    case "start":
      return { type, first: event.first };
    case "shot": {
      const { by, answer } = event;
      const cell = formatCell(answer.cell);
      return "ship" in answer
        ? { type, by, cell, result: answer.type, ship: formatShip(answer.ship) }
        : { type, by, cell, result: answer.type };
    }
    case "end": {
      const { result, error, fair, revealed } = event.outcome;
      return { type, result, error, fair, revealed: revealed?.map(formatShip) };
    }
  }
}

const side = v.picklist(["you", "opponent"]);
const ship = parsedString(parseShip);
const shot = { type: v.literal("shot"), by: side, cell: parsedString(parseCell) };

const EVENT_LINE = v.variant("type", [
  v.object({ type: v.literal("placed"), ships: v.array(ship) }),
  v.object({ type: v.literal("start"), first: side }),
  v.variant("result", [
    v.object({ ...shot, result: v.picklist(["miss", "hit", "repeat"]) }),
    v.object({ ...shot, result: v.picklist(["sunk", "destroyed"]), ship }),
  ]),
  v.object({
    type: v.literal("end"),
    result: v.picklist(["win", "loss", "aborted"]),
    error: v.optional(v.string()),
    fair: v.optional(v.boolean()),
    revealed: v.optional(v.array(ship)),
  }),
]);

export function parseRecord(source: LogSource): Iterable<NumberedGame<GameEvent>> {
  return readGames(source, RECORD_FORMAT, v.pipe(EVENT_LINE, v.transform(eventOf)));
}

function eventOf(entry: v.InferOutput<typeof EVENT_LINE>): GameEvent {
  if (entry.type === "end") {
    const { type, ...outcome } = entry;
    return { type, outcome };
  }
  if (entry.type !== "shot") return entry;
  const { type, by, cell } = entry;
  return "ship" in entry
    ? { type, by, answer: { type: entry.result, cell, ship: entry.ship } }
    : { type, by, answer: { type: entry.result, cell } };
}
