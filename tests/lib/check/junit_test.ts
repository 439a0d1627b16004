import assert from "node:assert/strict";
import * as fc from "fast-check";
import { junitReport } from "../../../lib/check/junit.ts";
import type { CheckResult } from "../../../lib/check/result.ts";
import { python } from "../../support/bots.ts";
import { scratchFile } from "../../support/files.ts";
import { Process } from "../../support/program.ts";

const VERDICTS = ["pass", "fail", "note", "not run"] as const;
const AWKWARD = ["\0", "\x1b", "\uffff", "\ufffe", "\ud800", "\udc00", "]]>", "<", "&", '"', "\r"];
const PARSE_EACH = `
import sys, xml.etree.ElementTree as tree
for report in open(sys.argv[1], "rb").read().split(b"\\0"):
    suite = tree.fromstring(report)
    print(len([float(element.get("time")) for element in [suite, *suite]]))
`;

function resultWith([text, isObstructed]: [string, boolean]): CheckResult {
  const evidence = { expected: text, frames: [text], output: [text], cause: text };
  const cases = VERDICTS.map((verdict) => (
    { id: "a.b", rule: text, verdict, detail: text, evidence }
  ));
  const obstacle = isObstructed ? { message: text, output: [text] } : undefined;
  return { role: "client", seed: 1, games: 1, cases, obstacle };
}

Deno.test("JUnit is well-formed and timed, whatever was printed", { ignore: !python }, async () => {
  const text = fc.string({
    unit: fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: "binary", maxLength: 2 })),
  });
  const samples = await fc.sample(fc.tuple(text, fc.boolean()), { seed: 1, numRuns: 300 });
  const reports = samples.map((sample) => junitReport([resultWith(sample)], () => sample[0]));
  const file = scratchFile("reports", reports.join("\0"));
  const { stdout, stderr } = await new Process([python!, "-c", PARSE_EACH, file]).finished();
  assert.deepEqual(stdout.trim().split(/\s+/), samples.map(() => "5"), stderr);
});

const REFUSED = { ...resultWith(["refused", true]), role: "server" } as const;

Deno.test("a case that was not run is an error after an obstacle, and otherwise skipped", () => {
  const counts = (...results: CheckResult[]) =>
    /tests=.*(?= time)/.exec(junitReport(results, () => ""))![0];
  const finished = resultWith(["why", false]);
  assert.equal(counts(finished), 'tests="4" failures="1" errors="0" skipped="1"');
  assert.equal(counts(REFUSED), 'tests="4" failures="1" errors="1" skipped="0"');
  assert.equal(counts(finished, REFUSED), 'tests="8" failures="2" errors="1" skipped="1"');
});

Deno.test("each verdict has its element, and the role is named only if there are two", () => {
  const cases = (...results: CheckResult[]) =>
    Array.from(
      junitReport(results, () => "").matchAll(/classname="(.*?)".*?><\/?([\w-]+)/g),
      ([, group, element]) => `${group} ${element}`,
    );
  const finished = resultWith(["why", false]);
  assert.deepEqual(cases(finished), ["a testcase", "a failure", "a system-out", "a skipped"]);
  assert.deepEqual(cases(finished, REFUSED).slice(3, 5), ["client.a skipped", "server.a testcase"]);
  assert.deepEqual(cases(REFUSED).at(-1), "a error");
});

Deno.test("a suite's time is the sum of its cases', and a failure says how to run it again", () => {
  const cases = REFUSED.cases.map((judged, n) => ({ ...judged, seconds: n / 4 }));
  const report = junitReport([{ ...REFUSED, cases }], (id, { role }) => `check ${id} as ${role}`);
  const times = Array.from(report.matchAll(/time="(.*?)"/g), ([, time]) => time);
  assert.deepEqual(times, ["1.500", "0.000", "0.250", "0.500", "0.750"]);
  assert.match(report, /Run again: +check a\.b as server<\/failure>/);
});
