// What `ai` has learnt, kept as the games that taught it, so that a later AI can learn from them too.
import * as v from "valibot";
import { formatShots, parseShots } from "../../lib/battleships/referee/moves.ts";
import { Audit } from "../../lib/battleships/rules/audit.ts";
import type { Answer } from "../../lib/battleships/rules/message.ts";
import { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { PeerError } from "../../lib/battleships/rules/peer_error.ts";
import { formatShip } from "../../lib/battleships/rules/ship.ts";
import { type GameView, NEW_GAME } from "../../lib/battleships/rules/view.ts";
import { attempt, Failure, InputError, systemReason } from "../../lib/common/errors.ts";
import {
  checkLine,
  type Format,
  formatOf,
  JsonLinesWriter,
  NewerFormat,
  parsedString,
  parseJsonLines,
} from "../../lib/common/json_lines.ts";
import { replaceFile } from "../../lib/common/report_file.ts";
import { printable } from "../../lib/common/text.ts";
import { at, infoOf, type Line, MEGABYTE, readLines, sizeOf } from "../../lib/common/text_file.ts";
import type { Memory } from "./ai/strongest.ts";

export const MEMORY_FORMAT: Format = { format: "battleships-memory", version: 1 };
const GAMES_AN_OPPONENT = 100;
/** The file is cut down to this many whenever it has twice as many. */
const MAX_GAMES = 2000;
const MAX_BYTES = 16 * MEGABYTE;

const answers = parsedString(parseHonestShots);
const GAME = v.object({
  opponent: v.string(),
  result: v.picklist(["win", "loss"]),
  shots: answers,
  opponentShots: answers,
  revealed: v.optional(parsedString((text) => Fleet.of(text.split(",")).ships)),
});

interface Remembered {
  readonly opponent: string;
  readonly view: GameView;
}

/** A memory in a file, to which each game is added as it ends. */
export class MemoryFile implements Memory {
  readonly #path: string;
  #games: Remembered[];
  #writer: JsonLinesWriter;

  /** A damaged file is set aside, and `warn` is told. Another kind of ours is refused. */
  constructor(path: string, warn: (message: string) => void) {
    this.#path = path;
    this.#games = load(path, warn);
    this.#writer = this.#rewrite();
  }

  recall(opponent: string): GameView[] {
    return this.#games.filter((game) => game.opponent === opponent).map(({ view }) => view)
      .slice(-GAMES_AN_OPPONENT);
  }

  keep(opponent: string, view: GameView): void {
    const game = { opponent, view };
    this.#games.push(game);
    this.#writer.append(lineOf(game));
    if (this.#games.length < 2 * MAX_GAMES) return;
    this.#writer.close();
    this.#writer = this.#rewrite();
  }

  close(): void {
    this.#writer.close();
  }

  #rewrite(): JsonLinesWriter {
    const kept = new Set(
      [...Map.groupBy(this.#games, ({ opponent }) => opponent).values()]
        .flatMap((games) => games.slice(-GAMES_AN_OPPONENT)),
    );
    this.#games = this.#games.filter((game) => kept.has(game)).slice(-MAX_GAMES);
    const lines = [MEMORY_FORMAT, ...this.#games.map(lineOf)];
    replaceFile(this.#path, lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    return new JsonLinesWriter(this.#path, MEMORY_FORMAT);
  }
}

function lineOf({ opponent, view: { shots, opponentShots, outcome } }: Remembered): object {
  // A repeated shot teaches nothing, and without them a line has a bounded length.
  const format = (all: readonly Answer[]): string =>
    formatShots(all.filter(({ type }) => type !== "repeat"));
  return {
    ...{ opponent, result: outcome!.result },
    ...{ shots: format(shots), opponentShots: format(opponentShots) },
    revealed: outcome!.revealed?.map(formatShip).join(","),
  };
}

function load(path: string, warn: (message: string) => void): Remembered[] {
  const name = printable(path);
  if (infoOf(path)?.isFile === false) throw new InputError(`${name} is not a file.`);
  if (sizeOf(path) === 0) return [];
  const format = attempt(() => formatOf(readLines(path, Infinity)));
  if (typeof format === "string" && /^battleships-(?!memory$)/.test(format)) {
    throw new InputError(`${name} is a ${format} file, not a memory. Choose another name.`);
  }
  const games = attempt(() => parseMemory(path, readLines(path, MAX_BYTES)));
  if (!(games instanceof InputError)) return games;
  if (games instanceof NewerFormat) throw games;
  let aside = `${path}.damaged`;
  for (let copy = 2; infoOf(aside); copy++) aside = `${path}.damaged-${copy}`;
  try {
    Deno.renameSync(path, aside);
  } catch (error) {
    throw new Failure(`${games.message} It cannot be set aside: ${systemReason(error)}.`);
  }
  warn(`${games.message} It is now ${printable(aside)}, and the AI starts afresh.`);
  return [];
}

export function parseMemory(name: string, lines: Iterable<Line>): Remembered[] {
  const [header, ...rest] = parseJsonLines(name, lines, MEMORY_FORMAT);
  // A kill can cut only the last line, since the file is written afresh at each start.
  const cut = [header, ...rest.slice(0, -1)].find((line) => line && line.value === undefined);
  if (cut) throw new InputError(`${at(name, cut.number)} This line is damaged.`);
  return rest.filter(({ value }) => value !== undefined).map((line) => {
    const { opponent, result, revealed, ...shots } = checkLine(name, line, GAME);
    return {
      opponent,
      view: { ...NEW_GAME, ...shots, phase: "over", outcome: { result, revealed } },
    };
  });
}

function parseHonestShots(text: string): Answer[] {
  const [shots, audit] = [parseShots(text), new Audit()];
  try {
    for (const answer of shots) audit.check(answer);
  } catch (error) {
    throw error instanceof PeerError ? new InputError("No fleet could give these answers.") : error;
  }
  return shots;
}
