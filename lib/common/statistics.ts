/** The mean of a stream of numbers, and how well it is known. */
export class Mean {
  count = 0;
  #sum = 0;
  #sumOfSquares = 0;

  add(sample: number): void {
    this.count++;
    this.#sum += sample;
    this.#sumOfSquares += sample * sample;
  }

  get value(): number {
    return this.#sum / this.count;
  }

  get standardError(): number {
    return Math.sqrt(
      Math.max(0, this.#sumOfSquares / this.count - this.value ** 2) / (this.count - 1),
    );
  }

  format(digits = 2): string {
    return `${this.value.toFixed(digits)} ± ${this.standardError.toFixed(digits)}`;
  }
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** The sample that `share` of the samples do not exceed. */
export function percentile(samples: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(samples).sort();
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)]!;
}

/** Of an even number of samples, it is halfway between the middle two. */
export function median(samples: ArrayLike<number>): number {
  const sorted = Float64Array.from(samples).sort();
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export function meanOf(samples: Iterable<number>): Mean {
  const mean = new Mean();
  for (const sample of samples) mean.add(sample);
  return mean;
}
