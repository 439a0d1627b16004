import assert from "node:assert/strict";
import { fingerprintLine, PAGES } from "../../../tools/build_page.ts";

for (const { entry, bundlePath } of PAGES) {
  Deno.test(`the bundle of ${entry} was built from the current sources`, async () => {
    const [firstLine] = Deno.readTextFileSync(bundlePath).split("\n", 1);
    assert.equal(firstLine, await fingerprintLine(entry), 'Run "deno task build:page".');
  });
}
