import assert from "node:assert/strict";
import { python } from "../support/bots.ts";
import { runHere } from "../support/in_process.ts";
import { assertFields, assertSameColumns, copyOf, sample } from "../support/released.ts";

// Results are kept only by the release that gave them, so the work is checked again.
Deno.test("a grading carries on in a marks folder", { ignore: !python }, async () => {
  const out = copyOf("marks_v1");
  const flags = ["--seed", "1", "--role", "client", "--timeout", "30", "--no-sandbox", "--json"];
  const { code, stderr, json } = await runHere("grade", sample("class_v2"), "--out", out, ...flags);
  assert.equal(code, 0, stderr);
  assert.doesNotMatch(stderr, /Keeping|Added|changed/);
  assertFields("grade", json());
  assertSameColumns(`${out}/marks.csv`, sample("marks_v1/marks.csv"));
});
