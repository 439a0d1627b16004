import { abortable, sleep, within } from "../../common/wait.ts";
import type { Participant } from "../rules/game_state.ts";

/** The wait for an answer. It halves with each miss in a row, so that an idle client costs little. */
export const ANSWER_WAIT_MS = 200;
const SHORTEST_WAIT_MS = 20;
/** A program that is still warming up gets this many times as long. */
const WARM_UP = { updates: 3, factor: 5 };
/** The wait for more commands, after one that may not have been the last. */
const SETTLE_MS = 10;

interface Pace {
  missesInARow: number;
  updates: number;
  onCommand?: (isLast: boolean) => void;
}

/** Holds game time at each update until the clients have answered it. */
export class Lockstep {
  readonly #paces = new Map<Participant, Pace>();

  /** `isLast` is false for a shot that leaves the tank ready for more. */
  heard(client: Participant, isLast: boolean): void {
    this.#paces.get(client)?.onCommand?.(isLast);
  }

  async awaitAnswers(clients: readonly Participant[], signal: AbortSignal): Promise<void> {
    await abortable(Promise.all(clients.map((client) => this.#awaitAnswer(client))), signal);
  }

  async #awaitAnswer(client: Participant): Promise<void> {
    const pace = this.#paces.get(client) ?? { missesInARow: 0, updates: 0 };
    this.#paces.set(client, pace);
    const nextCommand = (): Promise<boolean> => new Promise((resolve) => pace.onCommand = resolve);
    const answer = nextCommand();
    pace.updates++;
    const waitMs = pace.updates <= WARM_UP.updates
      ? WARM_UP.factor * ANSWER_WAIT_MS
      : Math.max(SHORTEST_WAIT_MS, ANSWER_WAIT_MS / 2 ** pace.missesInARow);
    await Promise.race([answer, client.flushed?.()]);
    let isLast = await within(waitMs, answer, () => undefined);
    if (isLast === undefined) {
      pace.missesInARow++;
      return;
    }
    // This may be a late answer to the last update, so it gets time to answer this one too.
    if (pace.missesInARow > 0) await sleep(SETTLE_MS);
    pace.missesInARow = 0;
    const deadline = performance.now() + ANSWER_WAIT_MS;
    while (!isLast && performance.now() < deadline) {
      isLast = await within(SETTLE_MS, nextCommand(), () => true);
    }
  }
}
