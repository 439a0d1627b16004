import { isMute } from "../rules/dialect_clues.ts";
import { stagesByHand } from "./by_hand.ts";
import type { CaseId } from "./cases.ts";
import { GameRunner } from "./game_runner.ts";
import type { Stage } from "./stage.ts";
import { stagesFor } from "./stages.ts";

/** A stage is given up once one failure has cut this many of its games short. */
const MOST_BLOCKED_GAMES = 3;

/** Works through the stages of a check. It can stop when the dialect is in doubt, and go on. */
export class CheckRun extends GameRunner {
  readonly #stages: Stage[] = this.subject.person
    ? stagesByHand(this, this.subject.person)
    : stagesFor(this);
  /** For each case, the failure that last kept it from being tried. */
  readonly blockers = new Map<CaseId, CaseId>();

  /** Throws if the program cannot be reached; the findings so far still stand. */
  async playStages(): Promise<void> {
    while (this.#stages.length > 0) {
      const stage = this.#stages[0]!;
      const canGoOn = !this.findings.wants(...stage.cases, ...stage.alsoFor ?? []) ||
        await this.#playStage(stage).finally(() => this.mistakes.conclude());
      if (!canGoOn) return;
      this.#stages.shift();
    }
  }

  /** Gives false if the check cannot go on as it is. */
  async #playStage(stage: Stage): Promise<boolean> {
    const { findings } = this;
    const isDone = stage.isDone ?? (() => !findings.lacks(...stage.cases));
    const cutShort: CaseId[] = [];
    let blocker: CaseId | undefined;
    for (let games = 0; games < stage.mostGames && !isDone(); games++) {
      const unmet = stage.needs?.find((id) => findings.failed(id));
      blocker = unmet ?? blocker;
      if (unmet || cutShort.filter((id) => id === blocker).length === MOST_BLOCKED_GAMES) break;
      const played = await this.play(stage);
      stage.onGame?.(played);
      if (played.blocker) cutShort.push(played.blocker);
      // A failure that cut one game short, and was then worked round, has blocked nothing.
      blocker = played.blocker ?? cutShort.find((id, n) => cutShort.indexOf(id) < n);
      if (this.#isHopeless() || this.isInDoubt(this.fault)) {
        return false;
      }
    }
    stage.conclude?.();
    for (const id of stage.cases) if (blocker) this.blockers.set(id, blocker);
    return true;
  }

  /** A program that has not sent one good frame gets a game in each order, and then no more. */
  #isHopeless(): boolean {
    if (this.findings.passed("framing.markers") || !this.fault) return false;
    return this.games > 2 || (!this.isDialectSettled && isMute(this));
  }
}
