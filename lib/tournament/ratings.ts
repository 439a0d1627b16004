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

/** How often one player beat another. */
export interface PairScore {
  readonly winner: number;
  readonly loser: number;
  readonly wins: number;
}

const eloOf = (strength: number): number => MEAN_ELO + ELO_PER_LOGIT * strength;

/** The ratings alone, which is far quicker for a large field than with their intervals. */
export function elosOf(players: number, scores: readonly PairScore[]): number[] {
  return Array.from(strengthsOf(players, scores), (strength) => Math.round(eloOf(strength)));
}

/** `wins[a][b]` is how often `a` beat `b`. */
export function ratingsOf(wins: readonly (readonly number[])[]): Rating[] {
  const scores = wins.flatMap((row, winner) =>
    row.flatMap((won, loser) => won > 0 ? { winner, loser, wins: won } : [])
  );
  const strengths = [...strengthsOf(wins.length, scores)];
  const curvature = wins.map((row, a) => row.map((_, b): number => a === b ? PRIOR_PRECISION : 0));
  for (const { winner, loser, wins } of scores) {
    const chance = chanceOf(strengths[winner]! - strengths[loser]!);
    for (const [a, b] of [[winner, loser], [loser, winner]] as const) {
      curvature[a]![a]! += wins * chance * (1 - chance);
      curvature[a]![b]! -= wins * chance * (1 - chance);
    }
  }
  const covariance = inverse(curvature);
  // Games measure only differences, so the uncertainty of the whole field's level is subtracted.
  const fieldVariance = 1 / (PRIOR_PRECISION * wins.length);
  return strengths.map((strength, a) => {
    const elo = eloOf(strength);
    const margin = Z_95 * ELO_PER_LOGIT *
      Math.sqrt(Math.max(0, covariance[a]![a]! - fieldVariance));
    return {
      elo: Math.round(elo),
      eloLow: Math.round(elo - margin),
      eloHigh: Math.round(elo + margin),
    };
  });
}

function chanceOf(lead: number): number {
  return 1 / (1 + Math.exp(-lead));
}

/** Bradley–Terry, fitted to all results at once by Newton's method, so their order does not matter. */
function strengthsOf(players: number, scores: readonly PairScore[]): Float64Array {
  const strengths = new Float64Array(players);
  for (let round = 0, largest = Infinity; round < MOST_ROUNDS && largest > 1e-7; round++) {
    const slope = strengths.map((strength) => -PRIOR_PRECISION * strength);
    const stiffness = scores.map(({ winner, loser, wins }) => {
      const chance = chanceOf(strengths[winner]! - strengths[loser]!);
      slope[winner]! += wins * (1 - chance);
      slope[loser]! -= wins * (1 - chance);
      return wins * chance * (1 - chance);
    });
    const steps = solve(slope, (direction) => {
      const product = direction.map((value) => PRIOR_PRECISION * value);
      scores.forEach(({ winner, loser }, n) => {
        const pull = stiffness[n]! * (direction[winner]! - direction[loser]!);
        product[winner]! += pull;
        product[loser]! -= pull;
      });
      return product;
    });
    largest = steps.reduce((most, step) => Math.max(most, Math.abs(step)), 0);
    // A full step can overshoot when results are lopsided.
    steps.forEach((step, a) => strengths[a]! += step / Math.max(1, largest));
  }
  return strengths;
}

/** Conjugate gradients, for a positive definite matrix that is given only as a product. */
function solve(target: Float64Array, times: (vector: Float64Array) => Float64Array): Float64Array {
  const dot = (a: Float64Array, b: Float64Array): number =>
    a.reduce((sum, value, n) => sum + value * b[n]!, 0);
  const [solution, residual] = [new Float64Array(target.length), target.slice()];
  let direction = target.slice();
  let error = dot(residual, residual);
  const tolerance = 1e-8 * error;
  for (let step = 0; step < MOST_ROUNDS && error > tolerance; step++) {
    const product = times(direction);
    const length = error / dot(direction, product);
    direction.forEach((value, n) => {
      solution[n]! += length * value;
      residual[n]! -= length * product[n]!;
    });
    const before = error;
    error = dot(residual, residual);
    direction = direction.map((value, n) => residual[n]! + error / before * value);
  }
  return solution;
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
