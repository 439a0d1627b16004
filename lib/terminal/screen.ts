import { Failure, ignoringErrors, Interrupted } from "../common/errors.ts";
import { decodeKeys, type Key } from "./keys.ts";
import { type Output, takesEscapes } from "./output.ts";

// The alternate screen, with no cursor and no wrapping of long lines; and the way back.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
/** Windows has no signal for a resize, so the size is polled everywhere. */
const RESIZE_POLL_MS = 150;

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

export interface ScreenOptions {
  /** The lines to show at this size. */
  readonly render: (size: Size) => string[];
  readonly onKey: (key: Key) => void;
  /** Called on Ctrl-C and at the end of input. */
  readonly stop: (reason: Error) => void;
}

export function canUseScreen(output: Output): boolean {
  return takesEscapes(output) && Deno.stdin.isTerminal();
}

/** The whole terminal, from the first `draw` until `close` or the end of the process. */
export class Screen {
  #state: "unopened" | "open" | "closed" = "unopened";
  #resizeTimer: ReturnType<typeof setInterval> | undefined;
  #drawnSize = "";
  #drawnRows: string[] = [];

  constructor(private readonly output: Output, private readonly options: ScreenOptions) {}

  get isOpen(): boolean {
    return this.#state === "open";
  }

  /** Draws every row afresh, over anything else that was written to the terminal. */
  redraw(): void {
    this.#drawnRows = [];
    this.draw();
  }

  /** Draws the rows that have changed. */
  draw(): void {
    if (this.#state === "unopened") this.#open();
    if (!this.isOpen) return;
    const size = this.output.size;
    if (this.#drawnSize !== JSON.stringify(size)) this.#drawnRows = [];
    this.#drawnSize = JSON.stringify(size);
    const lines = this.options.render(size);
    const rows = Array.from(
      { length: size.rows },
      (_, row) => `\x1b[${row + 1};1H\x1b[2K${lines[row] ?? ""}`,
    );
    const changed = rows.filter((text, row) => text !== this.#drawnRows[row]);
    this.#drawnRows = rows;
    this.output.write(changed.join(""));
  }

  readonly close = (): void => {
    const wasOpen = this.isOpen;
    this.#state = "closed";
    if (!wasOpen) return;
    clearInterval(this.#resizeTimer);
    // If the terminal has hung up, there is nothing to restore.
    ignoringErrors(() => {
      Deno.stdin.setRaw(false);
      this.output.write(LEAVE);
    });
  };

  #open(): void {
    this.#state = "open";
    addEventListener("unload", this.close);
    Deno.stdin.setRaw(true);
    this.output.write(ENTER);
    this.#resizeTimer = setInterval(() => {
      if (JSON.stringify(this.output.size) !== this.#drawnSize) this.draw();
    }, RESIZE_POLL_MS);
    this.#readKeys().catch(this.options.stop);
  }

  async #readKeys(): Promise<void> {
    const buffer = new Uint8Array(1024);
    let unfinished = "";
    while (this.isOpen) {
      const count = await Deno.stdin.read(buffer).catch(() => null);
      const input = count === null ? "\x04" : String.fromCharCode(...buffer.subarray(0, count));
      const { keys, rest } = decodeKeys(unfinished + input);
      unfinished = rest;
      for (const key of keys) {
        if (key === "^C") throw new Interrupted();
        if (key === "^D") throw new Failure("The input ended before the game did.");
        this.options.onKey(key);
        // Lets the game move on, so that keys typed ahead apply to the next turn.
        if (key === "enter") await new Promise((resolve) => setTimeout(resolve));
      }
      this.draw();
    }
  }
}
