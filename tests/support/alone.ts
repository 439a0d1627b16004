import assert from "node:assert/strict";
import { inCheckout } from "./files.ts";
import { Process } from "./program.ts";

/**
 * A test that runs in a process of its own. Test files share one, and a child that any of them is
 * starting has a copy of every socket for a moment, so there a closed port may not yet be free.
 */
export function aloneTest(file: ImportMeta, name: string, body: () => Promise<void>) {
  Deno.test(name, async () => {
    if (Deno.env.get("ALONE_TEST") === name) return await body();
    const words = [Deno.execPath(), "test", "-A", "--no-check", "--filter", name, file.filename!];
    const env = { ALONE_TEST: name, NO_COLOR: "1" };
    const { stdout, stderr } = await new Process(words, env, inCheckout("")).finished();
    assert.match(stdout, /^ok \| 1 passed/m, stdout + stderr);
  });
}
