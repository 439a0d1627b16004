// The lobby's file, one event to a line: all that must outlive a restart, but the games that are on.
import * as v from "valibot";
import {
  badLine,
  checkLine,
  type Format,
  type LogSource,
  readLog,
} from "../../common/json_lines.ts";
import { GAME_RESULT } from "../../tournament/game_result.ts";
import type { Header, ResultsEntry } from "../../tournament/results.ts";
import { COUNT } from "../../tournament/tournament.ts";
import { problemWithMoves } from "../referee/result_check.ts";
import { BATTLESHIPS } from "../referee/tournament_game.ts";
import { REMOVED_NAME } from "./names.ts";

export const LOBBY_FORMAT: Format = { format: "battleships-lobby", version: 2 };

const name = v.string();
const port = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65535));
/** Only the hash of a secret is kept, so that the file can be handed round. */
const key = v.pipe(v.string(), v.regex(/^[0-9a-f]{64}$/));
const pair = <T>(item: v.GenericSchema<unknown, T>): v.GenericSchema<unknown, T[]> =>
  v.pipe(v.array(item), v.length(2));

const EVENT = v.variant("type", [
  v.object({
    type: v.literal("open"),
    secret: v.pipe(v.string(), v.regex(/^[0-9a-f]{16,64}$/)),
    hostKey: key,
    webPort: port,
  }),
  /** A second one with the same name moves that visitor to another browser. */
  v.object({ type: v.literal("visitor"), name, key }),
  v.object({ type: v.literal("sitting-out"), name, isOut: v.boolean() }),
  v.object({ type: v.literal("removed"), name }),
  v.object({
    type: v.literal("port"),
    name,
    port: v.optional(port),
    address: v.string(),
    opponent: v.optional(v.string()),
  }),
  v.object({ type: v.literal("door"), isOpen: v.boolean() }),
  /** A second one with the same number ends that round early. */
  v.object({ type: v.literal("round"), round: v.number(), endsAt: v.number() }),
  v.object({
    ...v.pick(GAME_RESULT, ["shots", "loserHits", "forfeits", "moves"]).entries,
    game: COUNT,
    type: v.literal("game"),
    /** The first fired first. */
    names: pair(name),
    scores: pair(v.pipe(v.number(), v.values([0, 1]))),
    isRated: v.boolean(),
    /** The round that it counts in, if any. */
    round: v.optional(v.number()),
  }),
]);

export type LobbyEvent = v.InferOutput<typeof EVENT>;
type LoggedGame = Extract<LobbyEvent, { type: "game" }>;

export function* parseLobbyLog(source: LogSource): Generator<{ event: LobbyEvent; line: number }> {
  for (const line of readLog(source, LOBBY_FORMAT)) {
    const event = checkLine(line, EVENT);
    const isStray = event.type === "game" &&
      (event.forfeits?.some(({ seat }) => seat > 1) ||
        (event.isRated && event.names[0] === event.names[1]));
    if (isStray) throw badLine(line, "This game does not have two sides.");
    yield { event, line: line.number };
  }
}

/**
 * The log as the results of a tournament that had no schedule. It is read three times. A removed
 * visitor's games are not rated, and do not give their name.
 */
export function* lobbyResults(
  source: LogSource,
  { ratedOnly }: { ratedOnly: boolean },
): Generator<ResultsEntry> {
  const quietly = { ...source, warn: undefined };
  const removed = new Set<string>();
  for (const { event } of parseLobbyLog(quietly)) {
    if (event.type === "removed") removed.add(event.name);
  }
  const isWanted = (event: LobbyEvent): event is LoggedGame =>
    event.type === "game" &&
    (!ratedOnly || (event.isRated && !event.names.some((name) => removed.has(name))));
  const players = new Map<string, number>();
  let games = 0;
  for (const { event } of parseLobbyLog(quietly)) {
    if (!isWanted(event)) continue;
    games = Math.max(games, event.game);
    for (const name of event.names) if (!players.has(name)) players.set(name, players.size);
  }
  const entrants = [...players.keys()].map((name) => (
    { name: removed.has(name) ? REMOVED_NAME : name, source: "lobby" }
  ));
  const header: Header = {
    game: { ...BATTLESHIPS, problemWith: problemWithMoves },
    tournament: { kind: BATTLESHIPS.kind, seed: 0, entrants },
    schedule: { games, seats: 2, matches: () => [], isOpen: true },
    unplayable: [],
  };
  if (games > 0) yield { header, line: 1 };
  for (const { event, line } of parseLobbyLog(source)) {
    // A lobby that is still running may have added games since the first reading.
    if (!isWanted(event) || event.game > games) continue;
    const { game, names, scores, shots, loserHits, forfeits, moves } = event;
    const result = { game, scores, shots, loserHits, forfeits, moves };
    const seats = names.map((name) => players.get(name)!);
    yield { header, result: { ...result, players: seats }, line };
  }
}
