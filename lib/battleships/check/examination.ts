import { isMute } from "../rules/dialect_clues.ts";
import { CASE_IDS, type CaseId } from "./cases.ts";
import { Examiner } from "./examiner.ts";
import { type Stage, stagesFor } from "./stages.ts";

/** A stage is given up once one failure has cut this many of its games short. */
const MOST_BLOCKED_GAMES = 3;
/** A server picks who starts, so it may take this many games to see it answer a shot. */
const MOST_TYPED_GAMES = 12;

/** An examiner that works through the stages. It can stop when the dialect is in doubt, and go on. */
export class Examination extends Examiner {
  readonly #stages: Stage[] = stagesFor(this);
  /** For each case, the failure that last kept it from being tried. */
  readonly blockers = new Map<CaseId, CaseId>();

  /** Throws if the program cannot be reached; the findings so far still stand. */
  async run(): Promise<void> {
    while (this.#stages.length > 0) {
      const stage = this.#stages[0]!;
      const canGoOn = !this.findings.wants(...stage.cases, ...stage.alsoFor ?? []) ||
        await this.#playStage(stage).finally(() => this.mistakes.conclude());
      if (!canGoOn) return;
      this.#stages.shift();
    }
  }

  /** Gives false if the examination cannot go on as it is. */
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
      if (this.#awaitsTypedShots() || this.#isHopeless() || this.isInDoubt(this.fault)) {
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

  /** With nobody to type its shots it can show no more than one answer, and the rest is blocked. */
  #awaitsTypedShots(): boolean {
    const { findings } = this;
    const waiting = CASE_IDS.find((id) => findings.get(id)?.evidence?.wantsInput);
    if (!waiting || findings.get("attacking.on-board")) return false;
    for (const id of CASE_IDS) this.blockers.set(id, waiting);
    return findings.passed("defending.answers") || this.games >= MOST_TYPED_GAMES;
  }
}
