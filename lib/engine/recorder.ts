import { eventLine, headerLine, RECORD_FORMAT } from "../battleships/record.ts";
import { JsonLinesWriter } from "../common/json_lines.ts";
import type { Observer } from "./player.ts";

/** Writes games to a record as they are played, after any that it already holds. */
export class Recorder {
  readonly #file: JsonLinesWriter;

  constructor(path: string) {
    this.#file = new JsonLinesWriter(path, RECORD_FORMAT);
  }

  /** An observer for one game, played on our side by `player`. */
  newGame(player: string): Observer {
    // Random, so that two programs can write to one file.
    const game = crypto.randomUUID().slice(-12);
    let header = [headerLine(game, player, new Date())];
    return (event) => {
      this.#file.append(...header, eventLine(game, event));
      header = [];
    };
  }

  close(): void {
    this.#file.close();
  }
}
