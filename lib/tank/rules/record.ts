import * as v from "valibot";
import type { Format, LogSource } from "../../common/json_lines.ts";
import { type NumberedGame, readGames } from "../../common/record_reader.ts";
import { listOf, parsedString } from "../../common/schemas.ts";
import { COMMANDS } from "./grid.ts";
import type { Dialect } from "./message.ts";
import { LARGEST_MAP, LONGEST_GAME_MS, MAX_PLAYERS, RULES, whole } from "./rules.ts";
import type { Forfeit } from "./scene.ts";
import type { Setup } from "./setup.ts";
import { parseMessage } from "./wire.ts";

export const TANK_RECORD_FORMAT: Format = { format: "battleships-tank-record", version: 1 };

const cell = { x: whole(0, LARGEST_MAP - 1), y: whole(0, LARGEST_MAP - 1) };
const cells = v.pipe(v.array(v.object(cell)), v.maxLength(LARGEST_MAP ** 2));
const time = whole(0, LONGEST_GAME_MS);

const count = v.optional(whole(0, 1e9));
const UNLOGGED = v.object({ REQUEST_ERROR: count, TOO_QUICK: count });

const SETUP: v.GenericSchema<unknown, Setup> = v.object({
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
    names: v.pipe(v.array(v.string()), v.minLength(1), v.maxLength(MAX_PLAYERS), v.readonly()),
  }),
  v.object({
    type: v.literal("command"),
    at: time,
    seat: whole(0, MAX_PLAYERS - 1),
    command: v.picklist(COMMANDS),
  }),
  v.object({
    type: v.literal("end"),
    points: listOf(v.number()),
    /** By seat, the refusals of what was not logged: text that was no command, and floods. */
    unlogged: v.optional(listOf(UNLOGGED)),
  }),
  v.variant("dialect", [heard("documented"), heard("original")]),
]);

/** A client keeps only the messages that it heard. A tournament adds its forfeits. */
export type TankEvent = v.InferOutput<typeof TANK_EVENT> | { readonly type: "forfeit" } & Forfeit;
/** What a server keeps, to play a game again. Times count from its start. */
export type LoggedEvent = Extract<TankEvent, { type: "start" | "command" | "end" }>;
export type Unlogged = v.InferOutput<typeof UNLOGGED>;

export function parseTankRecord(source: LogSource): Iterable<NumberedGame<TankEvent>> {
  return readGames(source, TANK_RECORD_FORMAT, TANK_EVENT);
}
