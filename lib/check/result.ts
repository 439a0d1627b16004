import * as v from "valibot";
import { listOf } from "../common/schemas.ts";
import { CASE, FINDING } from "./findings.ts";

export const CHECKED_ROLE = v.picklist(["client", "server"]);

const JUDGED_CASE = v.object({ id: v.string(), ...CASE.entries, ...FINDING.entries });

/** Why a check could not be finished. */
const OBSTACLE = v.object({ message: v.string(), output: listOf(v.string()) });

/** The check of one program in one role, as plain data. */
export const CHECK_RESULT = v.object({
  role: CHECKED_ROLE,
  seed: v.number(),
  games: v.number(),
  /** The cases asked for, and any other that failed on the way to them. */
  cases: listOf(JUDGED_CASE),
  obstacle: v.optional(OBSTACLE),
});

export type JudgedCase = v.InferOutput<typeof JUDGED_CASE>;
export type Obstacle = v.InferOutput<typeof OBSTACLE>;
export type CheckResult = v.InferOutput<typeof CHECK_RESULT>;

/** `framing`, for `framing.length`. */
export function groupOf({ id }: { id: string }): string {
  return id.split(".")[0]!;
}

export function failuresIn({ cases }: CheckResult): JudgedCase[] {
  return cases.filter(({ verdict }) => verdict === "fail");
}

/** The marks for each group of cases. */
export type Weights = Readonly<Record<string, number>>;

/** How verdicts become a mark. */
export interface MarkRules {
  readonly weights: Weights;
  /** Marks for single cases, which come out of their group's. */
  readonly caseWeights?: Weights;
  /** The cases that an ordinary game depends on. */
  readonly vitalCases?: readonly string[];
  /** The percentage that is lost by a role in which it cannot finish an ordinary game. */
  readonly penalty?: number;
}
