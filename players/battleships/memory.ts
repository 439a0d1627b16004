// What `ai` has learnt, kept as the games that taught it, so that a later AI can learn from them too.
import * as v from "valibot";
import { formatShots, parseShots } from "../../lib/battleships/referee/moves.ts";
import { Consistency } from "../../lib/battleships/rules/consistency.ts";
import type { Answer } from "../../lib/battleships/rules/message.ts";
import { Fleet } from "../../lib/battleships/rules/fleet.ts";
import { PeerError } from "../../lib/battleships/rules/peer_error.ts";
import { formatShip } from "../../lib/battleships/rules/ship.ts";
import { type GameView, NEW_GAME } from "../../lib/battleships/rules/view.ts";
import { InputError } from "../../lib/common/errors.ts";
import { checkLine, type Format, type LogSource, readLog } from "../../lib/common/json_lines.ts";
import { Log } from "../../lib/common/log.ts";
import { parsedString } from "../../lib/common/schemas.ts";
import { printable } from "../../lib/common/text.ts";
import { infoOf } from "../../lib/common/text_file.ts";
import type { Memory } from "./ai/strongest.ts";

const MEMORY_FORMAT: Format = { format: "battleships-memory", version: 1 };
const GAMES_AN_OPPONENT = 100;
/** The file is cut down to this many whenever it has twice as many. */
const MAX_GAMES = 2000;

const answers = parsedString(parseHonestShots);
const GAME = v.object({
  opponent: v.string(),
  result: v.picklist(["win", "loss"]),
  shots: answers,
  opponentShots: answers,
  revealed: v.optional(parsedString((text) => Fleet.of(text.split(",")).ships)),
});

type GameLine = v.InferInput<typeof GAME>;

interface Remembered {
  readonly opponent: string;
  readonly view: GameView;
}

/** A memory in a file, to which each game is added as it ends. */
export class MemoryFile implements Memory {
  #games: Remembered[];

  static async open(path: string, warn: (message: string) => void): Promise<MemoryFile> {
    if (infoOf(path)?.isFile === false) throw new InputError(`${printable(path)} is not a file.`);
    const log = await Log.open(path, MEMORY_FORMAT, { warn, isReplaced: true });
    try {
      return new MemoryFile(log);
    } catch (error) {
      log.close();
      throw error;
    }
  }

  private constructor(private readonly log: Log<Format | GameLine>) {
    this.#games = parseMemory(log);
    this.#dropOldest();
  }

  recall(opponent: string): GameView[] {
    return this.#games.filter((game) => game.opponent === opponent).map(({ view }) => view)
      .slice(-GAMES_AN_OPPONENT);
  }

  keep(opponent: string, view: GameView): void {
    const game = { opponent, view };
    this.#games.push(game);
    this.log.append(lineOf(game));
    if (this.#games.length >= 2 * MAX_GAMES) this.#dropOldest();
  }

  close(): void {
    this.log.close();
  }

  #dropOldest(): void {
    const kept = new Set(
      [...Map.groupBy(this.#games, ({ opponent }) => opponent).values()]
        .flatMap((games) => games.slice(-GAMES_AN_OPPONENT)),
    );
    this.#games = this.#games.filter((game) => kept.has(game)).slice(-MAX_GAMES);
    this.log.replace([MEMORY_FORMAT, ...this.#games.map(lineOf)]);
  }
}

function lineOf({ opponent, view: { shots, opponentShots, outcome } }: Remembered): GameLine {
  // A repeated shot teaches nothing, and without them a line has a bounded length.
  const format = (all: readonly Answer[]): string =>
    formatShots(all.filter(({ type }) => type !== "repeat"));
  return {
    opponent,
    result: outcome!.result === "win" ? "win" : "loss",
    shots: format(shots),
    opponentShots: format(opponentShots),
    revealed: outcome!.revealed?.map(formatShip).join(","),
  };
}

export function parseMemory(source: LogSource): Remembered[] {
  return [...readLog(source, MEMORY_FORMAT)].filter(({ isHeader }) => !isHeader).map((line) => {
    const { opponent, result, revealed, ...shots } = checkLine(line, GAME);
    return {
      opponent,
      view: { ...NEW_GAME, ...shots, phase: "over", outcome: { result, revealed } },
    };
  });
}

function parseHonestShots(text: string): Answer[] {
  const [shots, consistency] = [parseShots(text), new Consistency()];
  try {
    for (const answer of shots) consistency.check(answer);
  } catch (error) {
    throw error instanceof PeerError ? new InputError("No fleet could give these answers.") : error;
  }
  return shots;
}
