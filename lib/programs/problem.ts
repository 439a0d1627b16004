import * as v from "valibot";
import { listOf } from "../common/schemas.ts";
import { BUILD_PROBLEM } from "./build/types.ts";

/** Why a program cannot play. */
export const PROBLEM = v.object({
  ...BUILD_PROBLEM.entries,
  kind: v.picklist([
    ...BUILD_PROBLEM.entries.kind.options,
    "not-unpacked",
    "did-not-start",
    "port-in-use",
    "needs-a-person",
    "no-ai",
  ]),
  /** Whether it was only too slow, on a machine that was busy. */
  wasHeldUp: v.optional(v.boolean()),
  /** Each way in which it was started. */
  tried: v.optional(listOf(v.string())),
});

export type Problem = v.InferOutput<typeof PROBLEM>;

/** Whether a problem lies with this machine, and so may be gone on the next run. */
export function isMachineProblem({ kind }: Pick<Problem, "kind">): boolean {
  return kind === "missing-tool" || kind === "port-in-use";
}

/** Whether a problem says nothing about the program, which then has no mark. */
export function leavesNoMark(problem: Pick<Problem, "kind">): boolean {
  return isMachineProblem(problem) || problem.kind === "needs-a-person";
}

const MISSING_IMPORT =
  /No module named|ImportError|Cannot find (module|package)|package \S+ does not exist|NoClassDefFound|\.h(pp)?: No such file/;

/** Whether installing something might end the problem, even if it is counted as the student's. */
export function mayBeInstalledAway({ kind, reason, output }: Problem): boolean {
  return isMachineProblem({ kind }) ||
    [reason, ...output].some((line) => MISSING_IMPORT.test(line));
}
