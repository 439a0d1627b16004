import { withCommas } from "../common/text.ts";
import { type Output, takesEscapes } from "./output.ts";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
/** In a log or a screen reader, progress is an occasional line instead. */
const PLAIN_MS = 10_000;

export class Progress {
  readonly #isLive: boolean;
  readonly #startedAt = performance.now();
  #drawnAt = this.#startedAt;
  #done = 0;

  /** `things` is what is counted, in the plural. */
  constructor(
    private readonly output: Output,
    private readonly total: number,
    private readonly things: string,
  ) {
    this.#isLive = takesEscapes(output);
    if (this.#isLive) this.#draw();
  }

  step(): void {
    this.#done++;
    if (performance.now() - this.#drawnAt >= (this.#isLive ? REDRAW_MS : PLAIN_MS)) this.#draw();
  }

  /** Prints a line above the bar. */
  say(text: string): void {
    this.clear();
    this.output.line(text);
    if (this.#isLive) this.#draw();
  }

  clear(): void {
    if (this.#isLive) this.output.write("\r\x1b[2K");
  }

  #draw(): void {
    this.#drawnAt = performance.now();
    const left = (this.#drawnAt - this.#startedAt) * (this.total - this.#done) / this.#done;
    const text = `${withCommas(this.#done)} of ${withCommas(this.total)} ${this.things}` +
      (this.#done > 0 ? `, about ${roughly(left)} left` : "");
    if (!this.#isLive) return this.output.line(text);
    const bar = "#".repeat(BAR_WIDTH * this.#done / Math.max(1, this.total)).padEnd(
      BAR_WIDTH,
      "-",
    );
    this.output.write(`\r\x1b[2K${`[${bar}] ${text}`.slice(0, this.output.size.columns - 1)}`);
  }
}

function roughly(milliseconds: number): string {
  const seconds = milliseconds / 1000;
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
