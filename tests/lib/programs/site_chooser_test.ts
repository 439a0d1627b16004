import assert from "node:assert/strict";
import { SiteChooser } from "../../../lib/programs/site_chooser.ts";
import { folderOf } from "../../support/students.ts";

Deno.test("a command stays with root if it names a file of the download that only root can read", {
  ignore: Deno.uid() !== 0,
}, async () => {
  const download = folderOf({ "bot.sh": "" });
  Deno.chmodSync(`${download}/bot.sh`, 0o600);
  async function chosenFor(script: string) {
    const cwd = folderOf({ "own.sh": "" });
    const told: string[] = [];
    const chooser = new SiteChooser(cwd, {
      isSandboxed: false,
      seesDesktop: false,
      hidden: [download],
      onStayingRoot: (sentence) => told.push(sentence),
      signal: new AbortController().signal,
    });
    const command = { words: ["/bin/sh", script], cwd };
    const candidates = [{ label: "command.txt", command, isGiven: true }];
    const [, site] = await chooser.build(() =>
      Promise.resolve({ found: "", candidates, source: "" })
    );
    return [site.precautions?.asNobody, /run as root.*bot\.sh/.test(told.join())];
  }
  assert.deepEqual(await chosenFor("own.sh"), [true, false]);
  assert.deepEqual(await chosenFor(`${download}/bot.sh`), [false, true]);
});
