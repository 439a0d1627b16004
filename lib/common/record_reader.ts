// Reads the games of a record, which may be interleaved, without holding the file in memory.
import * as v from "valibot";
import {
  badLine,
  checkLine,
  type Format,
  type JsonLine,
  type LogSource,
  readLogWithCuts,
} from "./json_lines.ts";
import type { RecordedGame } from "./record_file.ts";
import type { Line } from "./text_file.ts";

/** Finished games wait for an earlier one to finish, until they have this many events in all. */
const MOST_WAITING_EVENTS = 50_000;

const ANY_LINE = v.object({ game: v.string(), type: v.string() });
const HEADER = v.object({ player: v.string() });
/** Quotes are escaped inside a JSON string, so only the start of a line looks like this. */
const LINE_START = /(?=\{"(?:format|game)":")/;

/** Games are numbered from 1, in the order in which they began. */
export type NumberedGame<Event> = [number, RecordedGame<Event>];

/** A game that lost a line is given as far as that line. */
export function* readGames<Event>(
  source: LogSource,
  format: Format,
  eventSchema: v.GenericSchema<unknown, Event>,
): Generator<NumberedGame<Event>> {
  const separate = { ...source, lines: () => separated(source.lines()) };
  const { count, lastEntries } = survey(readLogWithCuts({ ...separate, warn: undefined }, format));
  const games = new GameQueue<Event>();
  let hasCut = false;
  let index = 0;
  for (const entry of readLogWithCuts(separate, format)) {
    index++;
    // The file may have grown since the survey.
    if (index > count) break;
    if (entry.value === undefined) {
      hasCut = true;
      const id = /^\{"game":"([^"]*)"/.exec(entry.text)?.[1];
      if (id !== undefined) games.finish(id);
    } else {
      const { game: id, type } = checkLine(entry, ANY_LINE);
      const events = games.eventsOf(id);
      if (type === "game") games.open(id, checkLine(entry, HEADER).player);
      else if (events) {
        events.push({ event: checkLine(entry, eventSchema), line: entry.number });
      } else if (!hasCut) {
        throw badLine(entry, "No line opens this line's game.");
      }
      if (lastEntries.has(id) ? lastEntries.get(id) === index : type === "end") games.finish(id);
    }
    yield* games.takeReady();
  }
  games.finishAll();
  yield* games.takeReady();
}

/** When one writer's line is cut, another's next line is joined to what is left of it. */
function* separated(lines: Iterable<Line>): Generator<Line> {
  for (const line of lines) {
    if (!line.text.includes('{"', 1)) yield line;
    else for (const text of line.text.split(LINE_START)) yield { number: line.number, text };
  }
}

/** Counts the entries, and finds the last one of each game whose last is not its `end`. */
function survey(entries: Iterable<JsonLine>): { count: number; lastEntries: Map<string, number> } {
  const lastEntries = new Map<string, number>();
  const unended = new Set<string>();
  let count = 0;
  for (const { value } of entries) {
    count++;
    if (!v.is(ANY_LINE, value)) continue;
    const { game, type } = value;
    if (type === "game") unended.add(game);
    if (type === "end" && unended.delete(game)) lastEntries.delete(game);
    else lastEntries.set(game, count);
  }
  return { count, lastEntries };
}

/** The games being read, and those that are finished and wait for their turn. */
class GameQueue<Event> {
  readonly #open = new Map<string, NumberedGame<Event>>();
  #finished: NumberedGame<Event>[] = [];
  #waitingEvents = 0;
  #count = 0;
  #earliestFinished = Infinity;

  open(id: string, player: string): void {
    this.finish(id);
    this.#count++;
    this.#open.set(id, [this.#count, { player, events: [] }]);
  }

  eventsOf(id: string): RecordedGame<Event>["events"] | undefined {
    return this.#open.get(id)?.[1].events;
  }

  finish(id: string): void {
    const game = this.#open.get(id);
    if (!game) return;
    this.#open.delete(id);
    this.#finished.push(game);
    this.#waitingEvents += game[1].events.length + 1;
    this.#earliestFinished = Math.min(this.#earliestFinished, game[0]);
  }

  finishAll(): void {
    for (const id of this.#open.keys()) this.finish(id);
  }

  takeReady(): NumberedGame<Event>[] {
    if (this.#finished.length === 0) return [];
    const [oldest] = this.#open.values();
    const limit = oldest && this.#waitingEvents <= MOST_WAITING_EVENTS ? oldest[0] : Infinity;
    if (this.#earliestFinished > limit) return [];
    const ready = this.#finished.filter(([number]) => number < limit);
    this.#finished = this.#finished.filter(([number]) => number >= limit);
    this.#earliestFinished = this.#finished.reduce((least, [n]) => Math.min(least, n), Infinity);
    for (const [, { events }] of ready) this.#waitingEvents -= events.length + 1;
    return ready.sort(([a], [b]) => a - b);
  }
}
