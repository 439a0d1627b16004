import { Failure, ignoringErrors, systemReason } from "../common/errors.ts";

/** Standard output or standard error. Writes are immediate, so an exit loses nothing. */
export class Output {
  constructor(
    private readonly stream: typeof Deno.stdout,
    private readonly onError: (error: unknown) => void,
  ) {}

  get isTerminal(): boolean {
    return this.stream.isTerminal();
  }

  /** The terminal's size, or 80×24 when there is no terminal to ask. */
  get size(): { columns: number; rows: number } {
    const size = this.isTerminal && ignoringErrors(() => Deno.consoleSize());
    return size && size.columns > 0 && size.rows > 0 ? size : { columns: 80, rows: 24 };
  }

  write(text: string): void {
    let bytes = new TextEncoder().encode(text);
    while (bytes.length > 0) {
      try {
        bytes = bytes.subarray(this.stream.writeSync(bytes));
      } catch (error) {
        if (!(error instanceof Deno.errors.WouldBlock)) return this.onError(error);
      }
    }
  }

  line(text = ""): void {
    this.write(`${text}\n`);
  }
}

export const stdout: Output = new Output(Deno.stdout, (error) => {
  throw new Failure(`Cannot write to standard output: ${systemReason(error)}.`);
});

/** There is nowhere left to report this stream's own failure. */
export const stderr: Output = new Output(Deno.stderr, () => {});

/** Whether a person is at a terminal that we may send escape codes to. */
export function takesEscapes(output: Output): boolean {
  return output.isTerminal && Deno.env.get("TERM") !== "dumb" && !Deno.env.get("NO_COLOR");
}
