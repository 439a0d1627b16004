import { escapeMarkup, plural } from "../common/text.ts";
import type { Case, Finding } from "./findings.ts";
import type { CheckResult, JudgedCase } from "./result.ts";

/** Gives the command line that runs one case again. */
type Rerun = (id: string) => string;

const ID_WIDTH = 28;

export function listCases(cases: readonly (Case & { id: string })[]): string {
  return cases.map(({ id, rule }) => id.padEnd(ID_WIDTH) + rule).join("\n");
}

function countOf({ cases }: CheckResult, verdict: Finding["verdict"]): number {
  return cases.filter((judged) => judged.verdict === verdict).length;
}

function explain({ id, rule, mistake, detail, evidence }: JudgedCase, rerun: Rerun): string {
  const sections: [string, readonly (string | undefined)[]][] = [
    ["Rule", [rule]],
    ["Expected", [evidence?.expected]],
    ["What came", [detail]],
    ["Last frames", evidence?.frames ?? []],
    ["Its output", evidence?.output ?? []],
    ["Likely cause", [mistake]],
    ["Run again", [rerun(id)]],
  ];
  return sections.flatMap(([title, lines]) =>
    lines.map((line, row) => `  ${(row === 0 ? `${title}:` : "").padEnd(14)}${line}`)
  ).join("\n");
}

export function textReport(result: CheckResult, rerun: Rerun): string {
  const lines = result.cases.map(({ id, verdict, detail }) => {
    const label = verdict === "fail" ? "FAIL" : verdict;
    return `${label.padEnd(9)}${id.padEnd(ID_WIDTH)}${verdict === "fail" ? "" : detail ?? ""}`
      .trimEnd();
  });
  const failures = result.cases.filter(({ verdict }) => verdict === "fail")
    .map((judged) => `\nFAIL ${judged.id}\n${explain(judged, rerun)}`);
  const summary = `${countOf(result, "pass")} passed, ${countOf(result, "fail")} failed, ` +
    `${countOf(result, "note")} noted and ${countOf(result, "not run")} not run, in ${
      plural(result.games, "game")
    }.`;
  return [...lines, ...failures, "", summary].join("\n");
}

export function jsonReport(result: CheckResult, rerun: Rerun): object {
  const { role, seed, games, obstacle } = result;
  return {
    result: countOf(result, "fail") > 0 ? "fail" : obstacle ? "error" : "pass",
    error: obstacle?.message,
    ...{ role, seed, games },
    cases: result.cases.map(({ id, rule, mistake, verdict, detail, evidence }) => {
      const failure = verdict === "fail" && { ...evidence, likelyCause: mistake, rerun: rerun(id) };
      return { id, verdict, rule, detail, ...failure };
    }),
  };
}

export function junitReport(result: CheckResult, rerun: Rerun): string {
  const cases = result.cases.map((judged) => {
    const detail = escapeMarkup(judged.detail ?? "");
    const bodies: Record<Finding["verdict"], () => string> = {
      "pass": () => "",
      "fail": () =>
        `<failure message="${detail}">${escapeMarkup(explain(judged, rerun))}</failure>`,
      "note": () => `<system-out>${detail}</system-out>`,
      "not run": () =>
        result.obstacle
          ? `<error message="${escapeMarkup(result.obstacle.message)}"/>`
          : `<skipped message="${detail}"/>`,
    };
    const group = judged.id.split(".")[0];
    return `  <testcase classname="${group}" name="${judged.id}">${
      bodies[judged.verdict]()
    }</testcase>`;
  });
  const unrun = countOf(result, "not run");
  const counts = `tests="${cases.length}" failures="${countOf(result, "fail")}" ` +
    `errors="${result.obstacle ? unrun : 0}" skipped="${result.obstacle ? 0 : unrun}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuite name="battleships check" ${counts}>`,
    ...cases,
    "</testsuite>\n",
  ].join("\n");
}
