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
