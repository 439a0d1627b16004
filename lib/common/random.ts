/**
 * A stream of random numbers (the SFC32 generator, with 128 bits of state).
 *
 * Give each purpose its own {@link Random.fork}. Seeded forks depend only on their labels, so one
 * consumer cannot disturb another. Unseeded forks share nothing, so the shots that an opponent
 * sees say nothing about the fleet that it does not.
 */
export class Random {
  readonly #key: string | undefined;
  #a = 0;
  #b = 0;
  #c = 0;
  #counter = 0;

  /** Without a seed, the state comes from the system's secure source. */
  constructor(seed?: number | string) {
    this.#key = seed === undefined ? undefined : String(seed);
    if (this.#key === undefined) {
      const [a, b, c, counter] = crypto.getRandomValues(new Int32Array(4));
      [this.#a, this.#b, this.#c, this.#counter] = [a!, b!, c!, counter!];
      return;
    }
    for (let i = 0; i < this.#key.length; i++) {
      this.#c ^= Math.imul(this.#key.charCodeAt(i), 0x9e3779b1);
      this.#stir(3);
    }
    this.#stir(15);
  }

  /** An independent stream for the purpose that `label` names. */
  fork(label: string | number): Random {
    return new Random(this.#key === undefined ? undefined : `${this.#key}/${label}`);
  }

  /** A number from 0 up to, but not including, 1. */
  fraction(): number {
    const output = (this.#a + this.#b + this.#counter) | 0;
    this.#counter = (this.#counter + 1) | 0;
    this.#a = this.#b ^ (this.#b >>> 9);
    this.#b = (this.#c + (this.#c << 3)) | 0;
    this.#c = (((this.#c << 21) | (this.#c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  }

  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  /** A whole number from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + this.below(high - low + 1);
  }

  pick<T>(items: readonly T[]): T {
    if (items.length === 0) throw new RangeError("There is nothing to pick from.");
    return items[this.below(items.length)]!;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other]!, result[last]!];
    }
    return result;
  }

  #stir(rounds: number): void {
    for (let round = 0; round < rounds; round++) this.fraction();
  }
}
