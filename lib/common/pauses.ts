const BEAT_MS = 50;
/** A timer this late means that we were suspended, or starved of the processor. */
const PAUSE_MS = 300;

/** Notices when this thread does not get to run. */
export class PauseWatch {
  readonly #timer = setInterval(() => this.#beat(), BEAT_MS);
  #lastBeat = performance.now();
  #pauses = 0;

  /** How many there have been so far. */
  get pauses(): number {
    this.#beat();
    return this.#pauses;
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #beat(): void {
    const now = performance.now();
    if (now - this.#lastBeat > PAUSE_MS) this.#pauses++;
    this.#lastBeat = now;
  }
}
