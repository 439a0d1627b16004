import assert from "node:assert/strict";
import type { CheckResult } from "../../../../lib/check/result.ts";
import type { Subject } from "../../../../lib/check/subject.ts";
import { Failure } from "../../../../lib/common/errors.ts";
import { Gate } from "../../../../lib/common/gate.ts";
import { TANK_CHECKER } from "../../../../lib/tank/check/checker.ts";
import type { Refusal, ServerMessage } from "../../../../lib/tank/rules/message.ts";
import type { Scene } from "../../../../lib/tank/rules/scene.ts";
import { inVirtualTime } from "../../../support/virtual_time.ts";
import type { Habits } from "./fake_client.ts";

/** `only` matches the ids of the cases to try. */
export function check(subject: Subject, only = /./) {
  const cases = TANK_CHECKER.cases.map(({ id }) => id).filter((id) => only.test(id));
  const { signal } = new AbortController();
  const options = { cases, seed: 1, timeoutMs: 3000, gate: new Gate(), signal };
  return inVirtualTime(() => TANK_CHECKER.check(subject, options));
}

export const idsWith = ({ cases }: CheckResult, wanted: string) =>
  cases.filter(({ verdict }) => verdict === wanted).map(({ id }) => id);
export const blockedIn = ({ cases }: CheckResult) =>
  cases.filter(({ isBlocked }) => isBlocked).map(({ id }) => id);

export function crashesOn(isFatal: (message: ServerMessage) => unknown): Habits {
  return { hear: (message) => isFatal(message) ? assert.fail() : message };
}

export const ignoringPiles = (scene: Scene): Scene => ({ ...scene, items: [] });

export const crashesAfter = (refusal: Refusal) =>
  crashesOn((message) => message.type === "refusal" && message.refusal === refusal);

export const caseIn = ({ cases }: CheckResult, wanted: string) =>
  cases.find(({ id }) => id === wanted)!;

export function comingOnce(subject: Subject): Subject {
  let visits = 0;
  return {
    ...subject,
    visit: (play) => visits++ === 0 ? subject.visit(play) : Promise.reject(new Failure("Gone.")),
  };
}
