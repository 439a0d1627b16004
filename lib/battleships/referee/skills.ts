// Shooting and hiding, fitted together. The shots that a hit takes are modelled as the fleet's
// cost at that stage of the game, divided by the shooter's pace. Each shot is thus compared only
// with others at the same fleet and stage, so neither a small fleet, nor the choice of opponents,
// nor a game that ends early favours anyone.
import { median, sum } from "../../common/statistics.ts";
import { AT, STAGES } from "./shot_counts.ts";

const MOST_ROUNDS = 40;
/** The fit stops when it changes by less than this, which is far below the last digit shown. */
const SETTLED = 1e-4;
/** Where games say little, an entrant is taken to be typical, with the weight of this many hits. */
export const PRIOR_HITS = 1;
/** A round figure for a stage that nobody reached. */
const PRIOR_SHOTS_PER_HIT = 3;

/** One player's shots at another, laid out as in {@link AT}. */
export interface Attack {
  readonly shooter: number;
  readonly target: number;
  readonly counts: ArrayLike<number>;
  readonly games: number;
}

/** Both skills, by player. */
export interface SkillFit {
  readonly targets: readonly Target[];
  readonly paces: readonly number[];
  /** By target and stage: the shots that a hit takes at a pace of 1. */
  readonly costs: readonly (readonly number[])[];
  /** The shots that each fleet lasts at a pace of 1. */
  readonly lives: readonly number[];
  /** How fast it makes hits, as a percentage of the median shooter's pace. */
  readonly shooting: readonly (number | null)[];
  /** How many shots its fleet lasts, as a percentage of the median fleet's. */
  readonly hiding: readonly (number | null)[];
}

interface Target {
  readonly attacks: readonly Attack[];
  /** By stage. */
  readonly hits: readonly number[];
  /** By stage: the share of its fleets that are large enough to reach it. */
  readonly afloat: readonly number[];
  /** Its usual number of squares. */
  readonly size: number;
}

export function fitSkills(players: number, attacks: readonly Attack[]): SkillFit {
  const byTarget = Map.groupBy(attacks, ({ target }) => target);
  const targets = Array.from({ length: players }, (_, n) => targetOf(byTarget.get(n) ?? []));
  const shooters = new Set(attacks.map(({ shooter }) => shooter));
  let paces = targets.map(() => 1);
  // At first every fleet counts as typical, so a difference that could be either goes to shooting.
  let costs = costsOf(targets, paces, 1e9);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const before = paces;
    paces = pacesOf(attacks, costs);
    costs = costsOf(targets, paces, PRIOR_HITS);
    if (round > 0 && paces.every((pace, n) => Math.abs(pace - before[n]!) < SETTLED)) break;
  }
  const lives = targets.map(({ afloat }, n) =>
    sum(afloat.map((share, stage) => share * costs[n]![stage]!))
  );
  const usualPace = median(paces.filter((_, n) => shooters.has(n)));
  const usualLife = median(lives.filter((_, n) => byTarget.has(n)));
  return {
    targets,
    paces,
    costs,
    lives,
    shooting: paces.map((pace, n) => shooters.has(n) ? percent(pace / usualPace) : null),
    hiding: lives.map((life, n) => byTarget.has(n) ? percent(life / usualLife) : null),
  };
}

/** A fleet that is not sunk keeps its size secret, so sizes are a Kaplan–Meier estimate. */
function targetOf(attacks: readonly Attack[]): Target {
  const hits = stageTotals(attacks, AT.hits);
  const lastHits = stageTotals(attacks, AT.lastHits);
  const afloat = [1];
  for (let stage = 0; stage < STAGES - 1; stage++) {
    afloat.push(afloat[stage]! * (1 - lastHits[stage]! / Math.max(1, hits[stage]!)));
  }
  return { attacks, hits, afloat, size: Math.round(sum(afloat)) };
}

/** By target and stage: the shots that a hit takes at a pace of 1. */
function costsOf(targets: readonly Target[], paces: readonly number[], prior: number): number[][] {
  const efforts = targets.map(({ attacks }) => stageTotals(attacks, AT.shots, paces));
  // Fleets of different sizes are most alike when they have as many squares left.
  const spare = ({ size }: Target, stage: number): number => Math.max(0, size - 1 - stage);
  const field = Array.from({ length: STAGES }, () => ({ effort: PRIOR_SHOTS_PER_HIT, hits: 1 }));
  targets.forEach((target, n) =>
    target.hits.forEach((hits, stage) => {
      const total = field[spare(target, stage)]!;
      total.effort += efforts[n]![stage]!;
      total.hits += hits;
    })
  );
  return targets.map((target, n) =>
    target.hits.map((hits, stage) => {
      const usual = field[spare(target, stage)]!;
      return (efforts[n]![stage]! + prior * usual.effort / usual.hits) / (hits + prior);
    })
  );
}

/** Each shooter's hits, over the hits that its shots would make at a pace of 1. */
function pacesOf(attacks: readonly Attack[], costs: readonly (readonly number[])[]): number[] {
  const totals = costs.map(() => ({ made: PRIOR_HITS, expected: PRIOR_HITS }));
  for (const { shooter, target, counts } of attacks) {
    const [total, cost] = [totals[shooter]!, costs[target]!];
    for (let stage = 0; stage < STAGES; stage++) {
      total.made += counts[AT.hits + stage]!;
      total.expected += counts[AT.shots + stage]! / cost[stage]!;
    }
  }
  return totals.map(({ made, expected }) => made / expected);
}

function stageTotals(attacks: readonly Attack[], at: number, paces?: readonly number[]): number[] {
  const totals = new Float64Array(STAGES);
  for (const { shooter, counts } of attacks) {
    const weight = paces?.[shooter] ?? 1;
    for (let stage = 0; stage < STAGES; stage++) totals[stage]! += weight * counts[at + stage]!;
  }
  return [...totals];
}

function percent(ratio: number): number {
  return Math.round(1000 * ratio) / 10;
}
