import type { AuditGame, GameResult } from "./game_result.ts";

/** Weighs one program's audit games, in any order. */
export interface AuditTrial {
  add(audit: AuditGame): void;
  /** Undefined if there is no sign of cheating. */
  conclusion(): { isProved: boolean; reason: string } | undefined;
}

export interface Accusation {
  readonly player: number;
  readonly reason: string;
}

/** What a tournament's games and audits show of each program's honesty. */
export class AuditBook {
  readonly #trials = new Map<number, AuditTrial>();
  /** Each player's earliest answer that no fixed fleet could have given. */
  readonly #lies = new Map<number, { game: number; reason: string }>();
  /** How many audit games there have been. */
  games = 0;

  constructor(private readonly newTrial: (() => AuditTrial) | undefined) {}

  add({ game, players, forfeits = [], audits = [] }: GameResult): void {
    for (const audit of audits) {
      const { player, lie } = audit;
      if (!this.#trials.has(player) && this.newTrial) this.#trials.set(player, this.newTrial());
      this.#trials.get(player)?.add(audit);
      this.games++;
      if (lie) this.#noteLie(player, game, `In an audit before game ${game}: ${lie}`);
    }
    for (const { seat, isLie, reason } of forfeits) {
      if (isLie) this.#noteLie(players[seat]!, game, `In game ${game}: ${reason}`);
    }
  }

  /** Those whose audits prove that they cheat, or with `isProved` false, only suggest it. */
  accused({ isProved }: { isProved: boolean }): Accusation[] {
    return [...this.#trials].flatMap(([player, trial]) => {
      const conclusion = trial.conclusion();
      return conclusion?.isProved === isProved ? [{ player, reason: conclusion.reason }] : [];
    }).sort((a, b) => a.player - b.player);
  }

  liars(): Accusation[] {
    return [...this.#lies].map(([player, { reason }]) => ({ player, reason }))
      .sort((a, b) => a.player - b.player);
  }

  #noteLie(player: number, game: number, reason: string): void {
    if (game < (this.#lies.get(player)?.game ?? Infinity)) this.#lies.set(player, { game, reason });
  }
}
