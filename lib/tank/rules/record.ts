import * as v from "valibot";
import { type Format, parsedString } from "../../common/json_lines.ts";
import { type NumberedGame, readGames, type RecordSource } from "../../common/record_reader.ts";
import { COMMANDS } from "./grid.ts";
import type { Dialect } from "./message.ts";
import type { TankEvent } from "./playback.ts";
import { LARGEST_MAP, LONGEST_GAME_MS, MAX_PLAYERS, RULES, whole } from "./rules.ts";
import { parseMessage } from "./wire.ts";

export const TANK_RECORD_FORMAT: Format = { format: "battleships-tank-record", version: 1 };

const cell = { x: whole(0, LARGEST_MAP - 1), y: whole(0, LARGEST_MAP - 1) };
const cells = v.pipe(v.array(v.object(cell)), v.maxLength(LARGEST_MAP ** 2));
const time = whole(0, LONGEST_GAME_MS);

const count = v.optional(whole(0, 1e9));

const SETUP = v.object({
  rules: RULES,
  terrain: v.object({ bricks: cells, stones: cells, water: cells }),
  items: v.array(
    v.object({ ...cell, at: time, lifetimeMs: time, value: v.optional(whole(0, 1e9)) }),
  ),
});

const heard = (dialect: Dialect) =>
  v.object({
    type: v.literal("heard"),
    at: v.number(),
    dialect: v.literal(dialect),
    message: parsedString((text) => parseMessage(text, dialect)),
  });

export const TANK_EVENT = v.variant("type", [
  v.object({
    type: v.literal("start"),
    setup: SETUP,
    names: v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(MAX_PLAYERS)),
  }),
  v.object({
    type: v.literal("command"),
    at: time,
    seat: whole(0, MAX_PLAYERS - 1),
    command: v.picklist(COMMANDS),
  }),
  v.object({
    type: v.literal("end"),
    points: v.array(v.number()),
    unlogged: v.optional(v.array(v.object({ REQUEST_ERROR: count, TOO_QUICK: count }))),
  }),
  v.variant("dialect", [heard("documented"), heard("original")]),
]);

export function parseTankRecord(source: RecordSource): Iterable<NumberedGame<TankEvent>> {
  return readGames(source, TANK_RECORD_FORMAT, TANK_EVENT);
}
