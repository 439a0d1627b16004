import { stripVTControlCharacters } from "node:util";
import { Inbox } from "../../lib/common/inbox.ts";
import { Random } from "../../lib/common/random.ts";
import { sleep } from "../../lib/common/wait.ts";
import { Output } from "../../lib/terminal/output.ts";
import type { PlayerContext } from "../../players/local_player.ts";
import { virtualTest } from "./virtual_time.ts";

/** A keyboard and an 80×24 screen in memory. */
export class Desk {
  readonly keys = new Inbox<string | undefined>();
  /** Each reason for which the player asked the program to stop. */
  readonly stops: Error[] = [];
  readonly context: PlayerContext;
  #written = "";

  constructor() {
    const writeSync = (bytes: Uint8Array) => {
      this.#written += new TextDecoder().decode(bytes);
      return bytes.length;
    };
    this.context = {
      output: new Output({ ...Deno.stdout, isTerminal: () => false, writeSync }, () => {}),
      random: new Random(1),
      signal: new AbortController().signal,
      stop: (reason) => this.stops.push(reason),
      isFullScreen: false,
      get web(): never {
        throw new Error("A desk has no browser.");
      },
    };
  }

  /** Types, or with no text ends the input, and waits for the player to deal with it. */
  async type(text?: string) {
    this.keys.put(text);
    await sleep(100);
  }

  /** What has been printed since the last call. */
  printed() {
    const text = stripVTControlCharacters(this.#written);
    this.#written = "";
    return text;
  }

  /** The rows of a full screen, as they now stand. */
  get rows() {
    const rows: string[] = [];
    // deno-lint-ignore no-control-regex
    for (const [, row, text] of this.#written.matchAll(/\[(\d+);1H(.*?)(?=\x1b\[\d+;1H|$)/g)) {
      rows[Number(row) - 1] = stripVTControlCharacters(text!).trimEnd();
    }
    return rows;
  }
}

/** A test on virtual time, in which standard input is the desk's keyboard. */
export function deskTest(name: string, body: (desk: Desk) => Promise<void>) {
  virtualTest(name, async () => {
    const desk = new Desk();
    const keyboard = {
      async read(buffer: Uint8Array) {
        const text = await desk.keys.take();
        return text === undefined ? null : new TextEncoder().encodeInto(text, buffer).written;
      },
      setRaw() {},
      isTerminal: () => false,
    };
    Object.assign(Deno.stdin, keyboard);
    try {
      await body(desk);
    } finally {
      for (const name of Object.keys(keyboard)) Reflect.deleteProperty(Deno.stdin, name);
    }
  });
}
