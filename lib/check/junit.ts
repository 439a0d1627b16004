import type { Finding } from "./findings.ts";
import { countOf, explainFailure, type Rerun } from "./report.ts";
import { type CheckResult, groupOf, type JudgedCase } from "./result.ts";

/** All but the characters that XML 1.0 allows. No escape can carry these. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function escaped(text: string): string {
  return text.replace(FORBIDDEN, "\ufffd")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** One suite. Where a program was checked in two roles, the class names say which. */
export function junitReport(results: readonly CheckResult[], rerun: Rerun): string {
  const total = (count: (result: CheckResult) => number): number =>
    results.reduce((sum, result) => sum + count(result), 0);
  const attributes = {
    tests: total(({ cases }) => cases.length),
    failures: total((result) => countOf(result, "fail")),
    errors: total((result) => result.obstacle ? countOf(result, "not run") : 0),
    skipped: total((result) => result.obstacle ? 0 : countOf(result, "not run")),
    time: total(({ cases }) => cases.reduce((sum, { seconds = 0 }) => sum + seconds, 0)).toFixed(3),
  };
  const cases = results.flatMap((result) =>
    result.cases.map((judged) => {
      const group = (results.length > 1 ? `${result.role}.` : "") + groupOf(judged);
      const time = (judged.seconds ?? 0).toFixed(3);
      return `  <testcase classname="${group}" name="${judged.id}" time="${time}">` +
        `${bodyOf(judged, result, rerun)}</testcase>`;
    })
  );
  const counts = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`).join(" ");
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuite name="battleships check" ${counts}>`,
    ...cases,
    "</testsuite>\n",
  ].join("\n");
}

function bodyOf(judged: JudgedCase, result: CheckResult, rerun: Rerun): string {
  const detail = escaped(judged.detail ?? "");
  const bodies: Record<Finding["verdict"], () => string> = {
    "pass": () => "",
    "fail": () =>
      `<failure message="${detail}">${
        escaped(explainFailure(judged, rerun(judged.id, result)))
      }</failure>`,
    "note": () => `<system-out>${detail}</system-out>`,
    "not run": () =>
      result.obstacle
        ? `<error message="${escaped(result.obstacle.message)}"/>`
        : `<skipped message="${detail}"/>`,
  };
  return bodies[judged.verdict]();
}
