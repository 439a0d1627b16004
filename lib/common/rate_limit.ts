export interface Rate {
  readonly burst: number;
  readonly perSecond: number;
}

/** A token bucket. */
export class RateLimit {
  #tokens: number;
  #filledAt = performance.now();

  constructor(private readonly rate: Rate) {
    this.#tokens = rate.burst;
  }

  /** Gives whether one more may be done now, and counts it if so. */
  allows(): boolean {
    const now = performance.now();
    const earned = (now - this.#filledAt) / 1000 * this.rate.perSecond;
    this.#tokens = Math.min(this.rate.burst, this.#tokens + earned);
    this.#filledAt = now;
    if (this.#tokens < 1) return false;
    this.#tokens--;
    return true;
  }
}
