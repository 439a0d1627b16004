import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { InputError } from "../../../lib/common/errors.ts";
import { readLog } from "../../../lib/common/json_lines.ts";
import { Log, logAt } from "../../../lib/common/log.ts";
import { IS_WINDOWS } from "../../../lib/common/system.ts";
import { infoOf } from "../../../lib/common/text_file.ts";
import { scratchFile, scratchPath } from "../../support/files.ts";

const FORMAT = { format: "test-log", version: 2 };
const HEADER = `${JSON.stringify(FORMAT)}\n`;

function read(path: string) {
  const warnings: string[] = [];
  const lines = readLog(logAt(path, (warning) => warnings.push(warning)), FORMAT);
  return { values: Array.from(lines, ({ value }) => value), warnings };
}

Deno.test("of two runs that create one log, one has it, and an unused log is removed", async () => {
  const path = scratchPath("log");
  const tries = await Promise.allSettled([Log.open(path, FORMAT), Log.open(path, FORMAT)]);
  const logs = tries.flatMap((tried) => tried.status === "fulfilled" ? [tried.value] : []);
  assert.equal(logs.length, 1);
  logs[0]!.close();
  const fresh = scratchPath("log");
  (await Log.open(fresh, FORMAT)).close();
  assert.equal(infoOf(fresh), undefined);
});

Deno.test("a shared log takes the lines of two writers", async () => {
  const path = scratchFile("log", HEADER);
  const first = await Log.open(path, FORMAT, { isShared: true });
  const second = await Log.open(path, FORMAT, { isShared: true });
  for (const [n, log] of [first, second, first].entries()) log.append({ n });
  first.close();
  second.close();
  assert.deepEqual(read(path).values, [FORMAT, { n: 0 }, { n: 1 }, { n: 2 }]);
});

Deno.test("a log that is replaced stays locked, and can still be added to", async () => {
  const path = scratchFile("log", `${HEADER}{"n":0}\n{"cu`);
  const log = await Log.open(path, FORMAT, { isReplaced: true });
  log.replace([FORMAT]);
  await assert.rejects(Log.open(path, FORMAT, { isReplaced: true }), /in use by another run/);
  log.append({ n: 1 });
  log.close();
  assert.equal(Deno.readTextFileSync(path), `${HEADER}{"n":1}\n`);
  assert.equal(infoOf(`${path}.lock`) !== undefined, IS_WINDOWS);
});

Deno.test("a line cut at any byte, with or without NULs after it, costs only itself", async () => {
  const line = Buffer.from('{"name":"Zoë"}');
  for (let length = 1; length < line.length; length++) {
    for (const nuls of [0, 4096]) {
      const parts = [
        Buffer.from(`${HEADER}${line}\n`),
        line.subarray(0, length),
        Buffer.alloc(nuls),
      ];
      const path = scratchFile("log", Buffer.concat(parts));
      const log = await Log.open(path, FORMAT);
      log.append({ name: "Ève" });
      log.close();
      assert.deepEqual(read(path), {
        values: [FORMAT, { name: "Zoë" }, { name: "Ève" }],
        warnings: [`${path}:3: This line was cut short; skipped.`],
      });
    }
  }
});

Deno.test("a foreign, newer or UTF-16 file is refused, unlocked and left as it is", async () => {
  const cases: [string | Uint8Array, RegExp][] = [
    ["A1 B2\n", /not a test-log file\. It was left/],
    ["\0\0\0\nftyp", /not a test-log file/],
    [HEADER.replace("test", "other"), /but a other-log file/],
    [HEADER.replace("2", "3"), /version 3, and this program reads up to version 2/],
    [Buffer.from(HEADER, "utf16le"), /UTF-16/],
  ];
  for (const [content, message] of cases) {
    const path = scratchFile("log", content);
    for (const isShared of [false, false, true]) {
      await assert.rejects(Log.open(path, FORMAT, { isShared }), message);
    }
    assert.ok(Buffer.from(content).equals(Deno.readFileSync(path)));
  }
});

Deno.test("a path that cannot be written is the user's error", async () => {
  await assert.rejects(Log.open(`${scratchPath("absent")}/log`, FORMAT), InputError);
});
