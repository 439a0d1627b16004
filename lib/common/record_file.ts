import type { Format } from "./json_lines.ts";
import { Log } from "./log.ts";

/** One side's account of one game. Its last events are missing if the program was killed. */
export interface RecordedGame<Event> {
  readonly player: string;
  /** In a tournament's game, who played, starting with the one whose account this is. */
  readonly entrants?: readonly string[];
  readonly events: { readonly event: Event; readonly line: number }[];
}

/** Writes games to a record as they are played, after any that it already holds. */
export class Recorder {
  static async open(path: string, format: Format): Promise<Recorder> {
    return new Recorder(await Log.open(path, format, { isShared: true }), format);
  }

  private constructor(private readonly log: Log, private readonly format: Format) {}

  /** Gives the function that writes one game's events. Every line names its game. */
  newGame(player: string): (event: object) => void {
    // Random, so that games played at once, even by two programs, can share a file.
    const game = crypto.randomUUID().slice(-12);
    let header = [{ ...this.format, type: "game", game, player, time: new Date().toISOString() }];
    let hasGap = false;
    return (event) => {
      // If a write throws, the rest of this game is left out, since it could not be replayed.
      if (hasGap) return;
      hasGap = true;
      this.log.append(...header, { game, ...event });
      hasGap = false;
      header = [];
    };
  }

  close(): void {
    this.log.close();
  }
}
