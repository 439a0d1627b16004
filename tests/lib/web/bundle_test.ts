import assert from "node:assert/strict";
import { BUNDLE_PATH, fingerprintLine } from "../../../tools/build_page.ts";

Deno.test("the page's bundle was built from today's sources", async () => {
  const [firstLine] = Deno.readTextFileSync(BUNDLE_PATH).split("\n", 1);
  assert.equal(firstLine, await fingerprintLine(), 'Run "deno task build:page".');
});
