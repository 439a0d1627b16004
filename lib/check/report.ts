import type { Role } from "../common/role.ts";
import { plural } from "../common/text.ts";
import type { Finding } from "./findings.ts";
import { type CheckResult, failuresIn, type JudgedCase, type Obstacle } from "./result.ts";

/** Gives the command line that runs one case again. */
export type Rerun = (id: string, result: { role: Role; seed: number }) => string;

const ID_WIDTH = 28;

export function listCases(cases: readonly { id: string; rule: string }[]): string {
  return cases.map(({ id, rule }) => id.padEnd(ID_WIDTH) + rule).join("\n");
}

export function countOf({ cases }: CheckResult, verdict: Finding["verdict"]): number {
  return cases.filter((judged) => judged.verdict === verdict).length;
}

export function explainFailure({ rule, detail, evidence }: JudgedCase, rerun: string): string {
  const sections: [string, readonly (string | undefined)[]][] = [
    ["Rule", [rule]],
    ["Expected", [evidence?.expected]],
    ["What came", [detail]],
    ["Last frames", evidence?.frames ?? []],
    ["Its output", evidence?.output ?? []],
    ["Likely cause", [evidence?.cause]],
    ["Run again", [rerun]],
  ];
  return sections.flatMap(([title, lines]) =>
    lines.filter(Boolean).map((line, row) =>
      `  ${(row === 0 ? `${title}:` : "").padEnd(14)}${line}`
    )
  ).join("\n");
}

export function checkReport(result: CheckResult, rerun: Rerun): string {
  const lines = result.cases.map(({ id, verdict, detail }) => {
    const label = verdict === "fail" ? "FAIL" : verdict;
    return `${label.padEnd(9)}${id.padEnd(ID_WIDTH)}${verdict === "fail" ? "" : detail ?? ""}`
      .trimEnd();
  });
  const failures = failuresIn(result)
    .map((judged) => `\nFAIL ${judged.id}\n${explainFailure(judged, rerun(judged.id, result))}`);
  const summary = `${countOf(result, "pass")} passed, ${countOf(result, "fail")} failed, ` +
    `${countOf(result, "note")} noted and ${countOf(result, "not run")} not run, in ${
      plural(result.games, "game")
    }.`;
  return [...lines, ...failures, "", summary].join("\n");
}

export function jsonCases(results: readonly CheckResult[], rerun: Rerun): object[] {
  return results.flatMap((result) =>
    result.cases.map(({ id, verdict, rule, detail, evidence }) => {
      const { expected, frames, output, cause = "" } = evidence ?? {};
      const failure = verdict === "fail" &&
        { expected, frames, output, likelyCause: cause, rerun: rerun(id, result) };
      return { id, role: result.role, verdict, rule, detail, ...failure };
    })
  );
}

/** A failure outranks a check that could not be finished. */
export function outcomeOf(
  results: readonly CheckResult[],
  obstacle: Obstacle | undefined,
): "pass" | "fail" | "error" {
  if (results.some((result) => failuresIn(result).length > 0)) return "fail";
  return obstacle ? "error" : "pass";
}
