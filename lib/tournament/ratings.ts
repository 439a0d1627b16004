const ELO_PER_LOGIT = 400 / Math.LN10;
/** A weak prior that entrants are alike, which keeps the rating of a perfect score finite. */
const PRIOR_SPREAD_ELO = 600;
const PRIOR_PRECISION = (ELO_PER_LOGIT / PRIOR_SPREAD_ELO) ** 2;
const MEAN_ELO = 1500;
const Z_95 = 1.96;
const MOST_ROUNDS = 200;

export interface Rating {
  readonly elo: number;
  /** The 95% interval, relative to the mean of the field. */
  readonly eloLow: number;
  readonly eloHigh: number;
}

/**
 * Bradley–Terry ratings, fitted to all results at once by Newton's method, so the order of the
 * games does not matter. `wins[a][b]` is how often `a` beat `b`.
 */
export function ratingsOf(wins: readonly (readonly number[])[]): Rating[] {
  const strengths = wins.map(() => 0);
  let covariance: number[][] = [];
  for (let round = 0, largest = Infinity; round < MOST_ROUNDS && largest > 1e-7; round++) {
    const { slope, curvature } = derivatives(wins, strengths);
    covariance = inverse(curvature);
    const steps = covariance.map((row) =>
      row.reduce((sum, value, b) => sum + value * slope[b]!, 0)
    );
    largest = Math.max(...steps.map(Math.abs));
    // A full step can overshoot when results are lopsided.
    steps.forEach((step, a) => strengths[a]! += step / Math.max(1, largest));
  }
  // Only differences are measured, so the doubt about the whole field's level is taken out.
  const fieldVariance = 1 / (PRIOR_PRECISION * wins.length);
  return strengths.map((strength, a) => {
    const elo = MEAN_ELO + ELO_PER_LOGIT * strength;
    const margin = Z_95 * ELO_PER_LOGIT *
      Math.sqrt(Math.max(0, covariance[a]![a]! - fieldVariance));
    return {
      elo: Math.round(elo),
      eloLow: Math.round(elo - margin),
      eloHigh: Math.round(elo + margin),
    };
  });
}

function derivatives(
  wins: readonly (readonly number[])[],
  strengths: readonly number[],
): { slope: number[]; curvature: number[][] } {
  const slope = strengths.map((strength) => -PRIOR_PRECISION * strength);
  const curvature = wins.map((row, a) => row.map((_, b): number => a === b ? PRIOR_PRECISION : 0));
  wins.forEach((row, a) =>
    row.forEach((won, b) => {
      const games = won + wins[b]![a]!;
      const chance = 1 / (1 + Math.exp(strengths[b]! - strengths[a]!));
      slope[a]! += won - games * chance;
      curvature[a]![a]! += games * chance * (1 - chance);
      curvature[a]![b]! -= games * chance * (1 - chance);
    })
  );
  return { slope, curvature };
}

/** Gauss–Jordan elimination in place. The matrix is positive definite, so it needs no pivoting. */
function inverse(matrix: number[][]): number[][] {
  matrix.forEach((pivotRow, pivot) => {
    const scale = 1 / pivotRow[pivot]!;
    pivotRow[pivot] = 1;
    for (let column = 0; column < pivotRow.length; column++) pivotRow[column]! *= scale;
    for (const row of matrix) {
      if (row === pivotRow) continue;
      const factor = row[pivot]!;
      row[pivot] = 0;
      for (let column = 0; column < row.length; column++) {
        row[column]! -= factor * pivotRow[column]!;
      }
    }
  });
  return matrix;
}
