import { abortable } from "../common/wait.ts";

/** The rest of a longer line is dropped, so that endless input cannot fill memory. */
const MAX_LINE_LENGTH = 1000;

/** Standard input, a line at a time. A wait that is aborted loses no input. */
export class LineInput {
  readonly #decoder = new TextDecoder();
  readonly #lines: string[] = [];
  #unfinished = "";
  #afterReturn = false;
  #ended = false;
  #reading: Promise<void> | undefined;

  /** The next line, or undefined at the end of input. */
  async next(signal: AbortSignal): Promise<string | undefined> {
    while (this.#isEmpty()) await abortable(this.#reading ??= this.#read(), signal);
    return this.#lines.shift();
  }

  /** The line that `next` will give, unless that is already waiting for it. */
  async peek(): Promise<string | undefined> {
    while (this.#isEmpty()) await (this.#reading ??= this.#read());
    return this.#lines[0];
  }

  #isEmpty(): boolean {
    return this.#lines.length === 0 && !this.#ended;
  }

  async #read(): Promise<void> {
    const buffer = new Uint8Array(4096);
    const count = await Deno.stdin.read(buffer).catch(() => null);
    this.#reading = undefined;
    if (count === null) {
      this.#ended = true;
      if (this.#unfinished !== "") this.#lines.push(this.#unfinished);
      return;
    }
    const text = this.#decoder.decode(buffer.subarray(0, count), { stream: true });
    const fresh = this.#afterReturn ? text.replace(/^\n/, "") : text;
    this.#afterReturn = text.endsWith("\r");
    const lines = (this.#unfinished + fresh).split(/\r\n?|\n/);
    this.#unfinished = lines.pop()!.slice(0, MAX_LINE_LENGTH);
    this.#lines.push(...lines);
  }
}
