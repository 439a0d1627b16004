import { isOurs } from "../programs/prepare.ts";
import type { Assessment } from "./assess.ts";
import { type CheckResult, failuresIn, groupOf, type JudgedCase, type Weights } from "./result.ts";

export interface Marks {
  /** `correct`, `has-mistakes`, `not-tried`, or the kind of problem that kept it from starting. */
  readonly status: string;
  /** Null if it could not be tried on this machine, which is no fault of the student's. */
  readonly mark: number | null;
  readonly maxMark: number;
  readonly groups: Readonly<Record<string, number | null>>;
}

const rounded = (value: number): number => Math.round(10 * value) / 10;
const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** A case costs its marks if it failed, or if a failure kept it from being tried. */
export function costsMarks({ verdict, isBlocked, isOpenPoint }: JudgedCase): boolean {
  return !isOpenPoint && (verdict === "fail" || isBlocked === true);
}

/** The cases of a group share its weight equally, and so do the roles that are marked. */
export function marksFor({ results, missingRoles, problem }: Assessment, weights: Weights): Marks {
  const isUntried = problem !== undefined && isOurs(problem);
  const roles = Math.max(1, results.length + missingRoles.length);
  const earned = Object.entries(weights).map((
    [group, weight],
  ): [string, number] => [
    group,
    rounded(weight * sum(results.map((result) => shareEarned(result, group))) / roles),
  ]);
  const isFlawed = missingRoles.length > 0 ||
    results.some((result) => result.obstacle || failuresIn(result).length > 0);
  return {
    status: isUntried ? "not-tried" : problem?.kind ?? (isFlawed ? "has-mistakes" : "correct"),
    mark: isUntried ? null : rounded(sum(earned.map(([, mark]) => mark))),
    maxMark: rounded(sum(Object.values(weights).map(rounded))),
    groups: Object.fromEntries(earned.map(([group, mark]) => [group, isUntried ? null : mark])),
  };
}

function shareEarned({ cases }: CheckResult, group: string): number {
  const marked = cases.filter((judged) => groupOf(judged) === group && !judged.isOpenPoint);
  return marked.length === 0
    ? 1
    : marked.filter((judged) => !costsMarks(judged)).length / marked.length;
}
