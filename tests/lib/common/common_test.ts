import assert from "node:assert/strict";
import { formatAddress, parseAddress } from "../../../lib/net/address.ts";
import { InputError } from "../../../lib/common/errors.ts";
import { Random } from "../../../lib/common/random.ts";
import { printable } from "../../../lib/common/text.ts";
import { readLines } from "../../../lib/common/text_file.ts";
import { scratchFile } from "../../support/files.ts";
import { fc } from "../../support/property.ts";

Deno.test("addresses read back as they are printed", async () => {
  const hosts = fc.oneof(fc.ipV4(), fc.ipV6(), fc.domain());
  await fc.assert(fc.property(hosts, fc.integer({ min: 1, max: 65535 }), (host, port) => {
    assert.deepEqual(parseAddress(formatAddress({ host, port }), 1), { host, port });
    assert.deepEqual(parseAddress(host, port), { host, port });
  }));
  for (const text of ["", "host:", "host:0", "host:99999", "http://host", "a b"]) {
    assert.throws(() => parseAddress(text, 1), InputError);
  }
});

Deno.test("a seeded fork depends on its label alone, and unseeded ones on nothing", () => {
  const used = new Random(7);
  used.fraction();
  assert.equal(used.fork("a").fraction(), new Random(7).fork("a").fraction());
  assert.notEqual(used.fork("a").fraction(), used.fork("b").fraction());
  const draws = (random: Random) => [random.fraction(), random.fraction(), random.fraction()];
  const secure = new Random();
  assert.notDeepEqual(draws(secure.fork("a")), draws(secure.fork("a")));
});

Deno.test("the first draws of neighbouring seeds are evenly spread", () => {
  const counts = Array(10).fill(0);
  for (let seed = 0; seed < 20_000; seed++) counts[new Random(seed).below(10)]++;
  const chiSquared = counts.reduce((sum, count) => sum + (count - 2000) ** 2 / 2000, 0);
  assert.ok(chiSquared < 27.9, `χ² = ${chiSquared}`);
});

Deno.test("control characters are shown, not sent", () => {
  assert.equal(printable("a\x1b[2J\u009b\u202eé"), "a\\x1b[2J\\x9b\\u202eé");
});

Deno.test("a CRLF that spans two chunks is one line ending", () => {
  const path = scratchFile("long", `${"x".repeat(65535)}\r\ny`);
  assert.deepEqual([...readLines(path)].at(-1), { number: 2, text: "y" });
});

Deno.test("a seed draws what it always has, since a resumed tournament relies on that", () => {
  const random = new Random(1).fork("a");
  assert.deepEqual([0, 0, 0].map(() => random.below(1e6)), [702_888, 679_233, 91_452]);
});
