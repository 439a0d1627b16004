// The games that are on, so that they carry on after a restart. They have fleets that are afloat,
// so they are kept apart from the lobby's log, which can then be shown to anyone.
import * as v from "valibot";
import { ignoringErrors, InputError } from "../../common/errors.ts";
import { checkLine, type Format, type LogSource, readLog } from "../../common/json_lines.ts";
import { Log } from "../../common/log.ts";
import { parsedString } from "../../common/schemas.ts";
import { COUNT } from "../../tournament/tournament.ts";
import { formatCell, parseCell } from "../rules/cell.ts";
import { Fleet } from "../rules/fleet.ts";
import { formatShip } from "../rules/ship.ts";

const FORMAT: Format = { format: "battleships-lobby-games", version: 1 };
/** Past this, the file is written afresh with a line for each game. */
const MAX_LINES = 10_000;

const SEAT = v.object({
  name: v.string(),
  kind: v.picklist(["person", "ai", "program"]),
  /** A browser keeps a half-placed fleet under this. */
  layoutSeed: v.string(),
  /** Once it is placed, with a comma between ships. */
  fleet: v.optional(parsedString((ships) => Fleet.of(ships.split(",")))),
});

const GAME = v.object({
  /** The first fires first. */
  seats: v.pipe(v.array(SEAT), v.length(2)),
  /** The round that it began in, if any. */
  round: v.optional(v.number()),
  /** Both sides' shots in turn. */
  shots: v.array(parsedString(parseCell)),
});

/** Each line replaces the last one about its table. One with no game says that it is over. */
const LINE = v.object({ table: COUNT, game: v.optional(GAME) });

export type SavedGame = v.InferOutput<typeof GAME>;

export class SavedGames {
  readonly #games = new Map<number, SavedGame>();
  #lines = 0;

  /** `logPath` is the lobby's log, whose lock does for both files. */
  static async beside(logPath: string, warn: LogSource["warn"]): Promise<SavedGames> {
    const log = await Log.open(`${logPath}.playing`, FORMAT, { warn, isShared: true });
    try {
      return new SavedGames(log);
    } catch (error) {
      log.close();
      if (!(error instanceof InputError)) throw error;
      throw new InputError(
        `${error.message} Deleting this file loses only the games that were on.`,
      );
    }
  }

  private constructor(private readonly log: Log) {
    for (const [table, game] of readSavedGames(log)) this.#games.set(table, game);
    this.#rewrite();
  }

  /** By table. */
  get all(): ReadonlyMap<number, SavedGame> {
    return this.#games;
  }

  /** With no game, forgets the table's. */
  save(table: number, game: SavedGame | undefined): void {
    if (game) this.#games.set(table, game);
    else if (!this.#games.delete(table)) return;
    this.log.append(lineOf(table, game));
    if (++this.#lines > MAX_LINES) this.#rewrite();
  }

  /** Leaves no file if no game is on. */
  close(): void {
    this.log.close();
    if (this.#games.size === 0) ignoringErrors(() => Deno.removeSync(this.log.name));
  }

  #rewrite(): void {
    this.log.replace([FORMAT, ...[...this.#games].map(([table, game]) => lineOf(table, game))]);
    // Students may have accounts on this machine. Windows has no such modes.
    ignoringErrors(() => Deno.chmodSync(this.log.name, 0o600));
    this.#lines = 0;
  }
}

export function readSavedGames(source: LogSource): Map<number, SavedGame> {
  const games = new Map<number, SavedGame>();
  for (const line of readLog(source, FORMAT)) {
    if (line.isHeader) continue;
    const { table, game } = checkLine(line, LINE);
    if (game) games.set(table, game);
    else games.delete(table);
  }
  return games;
}

function lineOf(table: number, game: SavedGame | undefined): v.InferInput<typeof LINE> {
  if (!game) return { table };
  const seats = game.seats.map((seat) => (
    { ...seat, fleet: seat.fleet?.ships.map(formatShip).join(",") }
  ));
  return { table, game: { ...game, seats, shots: game.shots.map(formatCell) } };
}
