// What `check` prints about an assessment.
import type { Assessment, AssessOptions } from "../../check/assess.ts";
import type { Checker } from "../../check/checker.ts";
import { marksFor } from "../../check/marks.ts";
import { checkReport, jsonCases, outcomeOf, type Rerun } from "../../check/report.ts";
import {
  type CheckResult,
  failuresIn,
  type JudgedCase,
  type Obstacle,
} from "../../check/result.ts";
import { listed, printable } from "../../common/text.ts";
import { describeProblem } from "../../programs/describe.ts";
import { DRAFT_ADVICE } from "../../programs/operate/recipe.ts";
import { stderr, stdout } from "../../terminal/output.ts";
import { withJarsAdvice } from "../advice.ts";
import type { CheckedGame } from "./games.ts";

const MOST_STARTS_LISTED = 8;

export function obstacleIn(
  { problem, missingRoles: [missing], results }: Assessment,
): Obstacle | undefined {
  if (problem) return { message: describeProblem(problem), output: problem.output };
  if (missing) return { message: `The program did not start as a ${missing}.`, output: [] };
  return results.find(({ obstacle }) => obstacle)?.obstacle;
}

export function explainObstacle(
  { message, output }: Obstacle,
  { problem }: Assessment,
  { rehearser }: Checker,
): void {
  const tried = problem?.tried?.filter(Boolean) ?? [];
  const lines = [
    `Could not run the check. ${withJarsAdvice(message)}`,
    ...output.map((line) => `  ${line}`),
    ...tried.length > 1 ? [`It was started as: ${listed(tried, MOST_STARTS_LISTED)}.`] : [],
    ...problem?.kind === "needs-a-person"
      ? [
        `That is no fault of the program's. Write or correct its recipe.txt, which says what to type or click${
          rehearser ? ", or play it yourself with --by-hand" : ""
        }.`,
      ]
      : [],
  ];
  stderr.line(lines.map(printable).join("\n"));
}

/** A program that never started still has a result, with every case not run. */
export function resultsIn(
  { results, missingRoles: [role = "client"] }: Assessment,
  obstacle: Obstacle | undefined,
  { cases: ids, seed }: AssessOptions,
  { checker, noteAdvice }: CheckedGame,
): CheckResult[] {
  function withFlagAdvice(judged: JudgedCase): JudgedCase {
    const advice = judged.verdict === "note" && noteAdvice[judged.id];
    return advice ? { ...judged, detail: `${judged.detail} ${advice}` } : judged;
  }
  if (results.length > 0) {
    return results.map((result) => ({ ...result, cases: result.cases.map(withFlagAdvice) }));
  }
  const cases = checker.cases.filter(({ id }) => ids.includes(id))
    .map((unrun): JudgedCase => ({
      ...unrun,
      verdict: "not run",
      detail: "The program did not start.",
    }));
  return [{ role, seed, games: 0, cases, obstacle }];
}

export function jsonReport(
  results: readonly CheckResult[],
  obstacle: Obstacle | undefined,
  rerun: Rerun,
): object {
  return {
    result: outcomeOf(results, obstacle),
    error: obstacle?.message,
    role: results.length > 1 ? "both" : results[0]!.role,
    seed: results[0]!.seed,
    games: results.reduce((sum, { games }) => sum + games, 0),
    cases: jsonCases(results, rerun),
  };
}

export function printReports(
  story: readonly string[],
  { recipe, draft }: Assessment,
  results: readonly CheckResult[],
  rerun: Rerun,
): void {
  const blocks = results.filter(({ games }) => games > 0).map((result) =>
    (results.length > 1 ? `As a ${result.role}:\n` : "") + checkReport(result, rerun)
  );
  const indented = (text: string): string[] =>
    text.trimEnd().split("\n").map((line) => `  ${printable(line)}`.trimEnd());
  if (draft) blocks.unshift([DRAFT_ADVICE, ...indented(draft)].join("\n"));
  if (recipe) {
    blocks.unshift(
      [
        "It was operated by this recipe. To correct it, save it as recipe.txt in the project.",
        ...indented(recipe),
      ].join("\n"),
    );
  }
  if (story.length > 0) blocks.unshift(printable(story.join(" ")));
  if (blocks.length > 0) stdout.line(blocks.join("\n\n"));
}

/** What is left to say after the reports. `isWhole` is whether a project faced every case. */
export function printSumming(
  assessment: Assessment,
  { checker, prefix }: CheckedGame,
  { isWhole }: { isWhole: boolean },
): void {
  const { results, untestedRoles = [] } = assessment;
  for (const role of untestedRoles) {
    stderr.line(
      `Its ${role} could not be tested, which is no fault of the program's. To see where we got ` +
        `stuck, add --role ${role}.`,
    );
  }
  const { mark, maxMark, deduction } = marksFor(assessment, checker);
  if (isWhole && mark !== null && results.length > 0) {
    const penalty = deduction > 0 ? `, after ${deduction} off because it cannot finish a game` : "";
    stderr.line(`With the usual weights, its mark would be ${mark} out of ${maxMark}${penalty}.`);
  }
  const [failure] = results.flatMap(failuresIn);
  if (!failure) return;
  const command = ["battleships", ...prefix, "check --explain", failure.id].join(" ");
  stderr.line(`For a right and a wrong exchange, run: ${command}`);
}
