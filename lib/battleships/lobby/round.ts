import type { RoundState } from "../page/lobby/state.ts";
import { Leaderboard } from "./leaderboard.ts";

/** A stretch of time in which the lobby pairs everyone, and which ends with a podium. */
export class Round {
  readonly scores: Leaderboard;

  constructor(readonly number: number, public endsAt: number, removed: ReadonlySet<string>) {
    this.scores = new Leaderboard(removed);
  }

  isOver(now: number): boolean {
    return now >= this.endsAt;
  }

  stateAt(now: number): RoundState {
    const { number, endsAt } = this;
    return { number, endsAt, isOver: this.isOver(now), standings: this.scores.byWins() };
  }
}
