import * as v from "valibot";
import { InputError } from "./errors.ts";
import { checkLine, type Format, JsonLinesWriter, parseJsonLines } from "./json_lines.ts";
import { at, type Line, MEGABYTE } from "./text_file.ts";

export const MAX_RECORD_BYTES = 256 * MEGABYTE;

/** One side's account of one game. Its last events are missing if the program was killed. */
export interface RecordedGame<Event> {
  readonly player: string;
  readonly events: { readonly event: Event; readonly line: number }[];
}

export interface RecordedLines<Event> {
  readonly games: RecordedGame<Event>[];
  /** The numbers of any lines that a crash cut short. */
  readonly cutLines: number[];
}

/** Writes games to a record as they are played, after any that it already holds. */
export class Recorder {
  readonly #file: JsonLinesWriter;
  readonly #format: Format;

  constructor(path: string, format: Format) {
    this.#file = new JsonLinesWriter(path, format);
    this.#format = format;
  }

  /** Gives the function that writes one game's events. Every line names its game. */
  newGame(player: string): (event: object) => void {
    // Random, so that games played at once, even by two programs, can share a file.
    const game = crypto.randomUUID().slice(-12);
    let header = [{ ...this.#format, type: "game", game, player, time: new Date().toISOString() }];
    return (event) => {
      this.#file.append(...header, { game, ...event });
      header = [];
    };
  }

  close(): void {
    this.#file.close();
  }
}

const ANY_LINE = v.object({ game: v.string(), type: v.string() });
const HEADER = v.object({ player: v.string() });

export function parseGames<Event>(
  name: string,
  lines: Iterable<Line>,
  format: Format,
  eventSchema: v.GenericSchema<unknown, Event>,
): RecordedLines<Event> {
  const games: RecordedGame<Event>[] = [];
  const byId = new Map<string, RecordedGame<Event>>();
  const cutLines: number[] = [];
  for (const line of parseJsonLines(name, lines, format)) {
    if (line.value === undefined) {
      cutLines.push(line.number);
      continue;
    }
    const { game, type } = checkLine(name, line, ANY_LINE);
    if (type === "game") {
      games.push({ player: checkLine(name, line, HEADER).player, events: [] });
      byId.set(game, games.at(-1)!);
      continue;
    }
    // A crash cuts only the last line of a run, so the next line must open a game.
    if (cutLines.at(-1) === line.number - 1) {
      throw new InputError(`${at(name, line.number - 1)} This line is not valid JSON.`);
    }
    const owner = byId.get(game);
    if (!owner) throw new InputError(`${at(name, line.number)} No line opens this line's game.`);
    owner.events.push({ event: checkLine(name, line, eventSchema), line: line.number });
  }
  return { games, cutLines };
}
