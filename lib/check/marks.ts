import { sum } from "../common/statistics.ts";
import { isMachineProblem, leavesNoMark } from "../programs/problem.ts";
import type { Assessment } from "./assess.ts";
import {
  type CheckResult,
  failuresIn,
  groupOf,
  type JudgedCase,
  type MarkRules,
} from "./result.ts";

export const USUAL_PENALTY = 20;

export interface Marks {
  /** `correct`, `has-mistakes`, `not-tried`, or the kind of problem that kept it from starting. */
  readonly status: string;
  /** Null if it could not be tested, which is no fault of the student's. */
  readonly mark: number | null;
  readonly maxMark: number;
  readonly groups: Readonly<Record<string, number | null>>;
  /** What is taken from the groups' sum, because it cannot finish an ordinary game. */
  readonly deduction: number;
}

export const rounded = (value: number): number => Math.round(10 * value) / 10;

/** A case costs its marks if it failed, or if a failure kept it from being tried. */
export function costsMarks({ verdict, isBlocked, isOpenPoint }: JudgedCase): boolean {
  return !isOpenPoint && (verdict === "fail" || isBlocked === true);
}

/** The failures that would end a game against an opponent that makes no allowance for them. */
export function gameEndersIn(result: CheckResult, rules: MarkRules): JudgedCase[] {
  const { vitalCases = [], weights, caseWeights } = rules;
  return failuresIn(result).filter((judged) =>
    vitalCases.includes(judged.id) && !judged.isOccasional &&
    (caseWeights?.[judged.id] ?? weights[groupOf(judged)]) !== 0
  );
}

export function maxMarkOf({ weights }: MarkRules): number {
  return rounded(sum(Object.values(weights)));
}

export function describeRules(rules: MarkRules): string {
  const weights = Object.entries({ ...rules.weights, ...rules.caseWeights }).map((pair) =>
    pair.join("=")
  );
  const penalty = rules.penalty === undefined ? "" : `, and the penalty is ${rules.penalty}%`;
  return `The weights are ${weights.join(", ")}, out of ${maxMarkOf(rules)}${penalty}.`;
}

/** The roles that are marked count equally. */
export function marksFor({ results, missingRoles, problem }: Assessment, rules: MarkRules): Marks {
  const { weights, penalty = USUAL_PENALTY } = rules;
  const isUntried = problem !== undefined && leavesNoMark(problem);
  const roles = Math.max(1, results.length + missingRoles.length);
  const earnedBy = (some: readonly CheckResult[]): number[] =>
    Object.keys(weights).map((group) =>
      rounded(sum(some.map((result) => earnedIn(result, group, rules))) / roles)
    );
  const earned = earnedBy(results);
  const unfinished = results.filter((result) => gameEndersIn(result, rules).length > 0);
  const deduction = isUntried ? 0 : rounded(sum(earnedBy(unfinished)) * penalty / 100);
  const isFlawed = missingRoles.length > 0 ||
    results.some((result) => result.obstacle || failuresIn(result).length > 0);
  return {
    status: problem && isMachineProblem(problem)
      ? "not-tried"
      : problem?.kind ?? (isFlawed ? "has-mistakes" : "correct"),
    mark: isUntried ? null : rounded(sum(earned) - deduction),
    maxMark: maxMarkOf(rules),
    groups: Object.fromEntries(
      Object.keys(weights).map((group, n) => [group, isUntried ? null : earned[n]!]),
    ),
    deduction,
  };
}

/** The cases that have no weight of their own share equally in what is left of their group's. */
export function marksForCase(
  id: string,
  cases: readonly Pick<JudgedCase, "id" | "isOpenPoint">[],
  { weights, caseWeights = {} }: MarkRules,
): number {
  const group = groupOf({ id });
  const marked = cases.filter((it) => groupOf(it) === group && !it.isOpenPoint);
  const left = weights[group]! - sum(marked.map(({ id }) => caseWeights[id] ?? 0));
  return caseWeights[id] ?? left / marked.filter(({ id }) => caseWeights[id] === undefined).length;
}

function earnedIn({ cases }: CheckResult, group: string, rules: MarkRules): number {
  const lost = cases.filter((judged) => groupOf(judged) === group && costsMarks(judged));
  return rules.weights[group]! - sum(lost.map(({ id }) => marksForCase(id, cases, rules)));
}
