// How far shooting and hiding may be from the truth. Shots within a game depend on each other, so
// this measures how far whole games stray from the fit, and assumes nothing about single shots.
import { meanOf } from "../../common/statistics.ts";
import { AT, STAGES } from "./shot_counts.ts";
import { type Attack, PRIOR_HITS, type SkillFit } from "./skills.ts";

/** With fewer games or shots than these, even the margin would be a guess. */
const FEWEST_GAMES = 6;
const FEWEST_SHOTS = 200;
/** A rival that has no other opponent tells nothing, and counts as if it had one. */
const LARGEST_SHARE = 0.5;

/** One player's attacks, or the attacks on it. */
export interface SkillEvidence {
  /** One for each rival. */
  readonly totals: readonly Attack[];
  /** Single games, scattered over all of them. */
  readonly sample: readonly Attack[];
}

/** Half the width of a 95% interval, as a share of the figure. Undefined if the games do not tell. */
export class SkillMargins {
  /** By player: the games in which it fired, and in which it was fired at. */
  readonly #fired: number[];
  readonly #firedAt: number[];

  constructor(private readonly fit: SkillFit, attacks: readonly Attack[]) {
    this.#fired = fit.paces.map(() => 0);
    this.#firedAt = fit.paces.map(() => 0);
    for (const { shooter, target, games } of attacks) {
      this.#fired[shooter]! += games;
      this.#firedAt[target]! += games;
    }
  }

  shooting(evidence: SkillEvidence): number | undefined {
    const hits = totalOf(evidence, AT.hits) + PRIOR_HITS;
    return marginOf(evidence, {
      pull: (game) => sumOverStages((stage) => this.#spareHits(game, stage)) / hits,
      guessed: (PRIOR_HITS / hits) ** 2,
      share: shareOf(evidence, ({ target }) => this.#firedAt[target]!),
    });
  }

  hiding(player: number, evidence: SkillEvidence): number | undefined {
    const { targets, costs, lives } = this.fit;
    const { afloat, hits } = targets[player]!;
    const share = shareOf(evidence, ({ shooter }) => this.#fired[shooter]!);
    // Its attackers fired at nobody else, so its hiding cannot be told from their shooting.
    if (share === 1) return undefined;
    const weightOfHit = (stage: number): number =>
      afloat[stage]! * costs[player]![stage]! / (hits[stage]! + PRIOR_HITS) / lives[player]!;
    return marginOf(evidence, {
      pull: (game) => sumOverStages((stage) => weightOfHit(stage) * this.#spareHits(game, stage)),
      guessed: sumOverStages((stage) => (PRIOR_HITS * weightOfHit(stage)) ** 2),
      share,
    });
  }

  /** The hits made, less those that the fit expects of these shots. */
  #spareHits({ shooter, target, counts }: Attack, stage: number): number {
    const { paces, costs } = this.fit;
    return counts[AT.hits + stage]! -
      paces[shooter]! * counts[AT.shots + stage]! / costs[target]![stage]!;
  }
}

interface Doubts {
  /** How far one game moves the figure, as a share of it. */
  readonly pull: (game: Attack) => number;
  /** The variance that comes from taking it to be typical where its games say little. */
  readonly guessed: number;
  /** The share of its rivals' games that were with it. Their own figures rest on those too. */
  readonly share: number;
}

function marginOf(evidence: SkillEvidence, { pull, guessed, share }: Doubts): number | undefined {
  const { totals, sample } = evidence;
  if (sample.length < FEWEST_GAMES || totalOf(evidence, AT.shots) < FEWEST_SHOTS) return undefined;
  const games = totals.reduce((total, attack) => total + attack.games, 0);
  // Both its own figure and its rivals' were fitted to these games.
  const freedom = sample.length - 2;
  const spread = meanOf(sample.map((game) => pull(game) ** 2)).value * sample.length / freedom;
  const variance = games * spread / (1 - Math.min(share, LARGEST_SHARE) ** 2) + guessed;
  return studentFactor(freedom) * Math.sqrt(variance);
}

/** Student's t for 95%, to within 1% from four degrees of freedom. */
function studentFactor(freedom: number): number {
  return 1.96 + 2.37 / freedom + 3.5 / freedom ** 2;
}

function shareOf({ totals }: SkillEvidence, gamesOfRival: (attack: Attack) => number): number {
  let [games, shared] = [0, 0];
  for (const attack of totals) {
    games += attack.games;
    shared += attack.games ** 2 / gamesOfRival(attack);
  }
  return shared / games;
}

function totalOf({ totals }: SkillEvidence, at: number): number {
  return totals.reduce((sum, { counts }) => sum + sumOverStages((stage) => counts[at + stage]!), 0);
}

function sumOverStages(term: (stage: number) => number): number {
  let total = 0;
  for (let stage = 0; stage < STAGES; stage++) total += term(stage);
  return total;
}
