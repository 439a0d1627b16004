import assert from "node:assert/strict";
import { findSimilar, type SourceFile, STARTER_FILES } from "../../../../lib/check/similar/mod.ts";
import { Random } from "../../../../lib/common/random.ts";
import { inCheckout } from "../../../support/files.ts";
import { disguised, javaClass, madeUpMethods, madeUpWork, sample } from "./fixtures.ts";

async function listedPairs(works: SourceFile[][], handedOut = STARTER_FILES) {
  return (await findSimilar(works, handedOut)).map(({ first, second }) => `${first}-${second}`)
    .sort();
}

const classOf = (size: number) => Array.from({ length: size }, (_, n) => madeUpWork(n));
const pairsAmong = (ring: number[]) =>
  ring.flatMap((a, n) => ring.slice(n + 1).map((b) => `${a}-${b}`)).sort();

Deno.test("of the sample programs, only the three that share two files are listed", async () => {
  const sharing = ["console-pauses", "console-ship-menu", "swing-painted"];
  const others = [...Deno.readDirSync(inCheckout("tests/samples/people"))]
    .filter(({ name, isDirectory }) => isDirectory && !sharing.includes(name));
  const works = [...sharing, ...others.map(({ name }) => name)].map(sample);
  assert.ok(works.length >= 14);
  assert.deepEqual(await listedPairs(works), pairsAmong([0, 1, 2]));
});

Deno.test("a disguised copy is found in a class of two or three, in each language", async () => {
  const script = { path: "a.ts", text: Deno.readTextFileSync(inCheckout("lib/common/random.ts")) };
  const copies = ["console-commands", "console-python", "console-c"].map(sample)
    .map((work) => [work, disguised(work)] as const);
  const moved = { path: "b.ts", text: script.text.replaceAll("seed", "start") };
  for (const [work, copy] of [...copies, [[script], [moved]] as const]) {
    const [pair] = await findSimilar([work, copy], STARTER_FILES);
    assert.ok(pair!.similarity >= 0.95, `${work[0]!.path}: ${pair!.similarity}`);
    assert.deepEqual(await listedPairs([[...work], sample("console-french"), [...copy]]), ["0-2"]);
  }
});

Deno.test("a class of none, one, or two who worked alone has no pair", async () => {
  const works = [sample("console-french"), sample("console-spanish")];
  for (const size of [0, 1, 2]) assert.deepEqual(await listedPairs(works.slice(0, size)), []);
  assert.deepEqual(await listedPairs([[], [], [{ path: "a.py", text: "" }]]), []);
});

Deno.test("reordering, splitting and padding a copy do not hide it", async () => {
  const methods = madeUpMethods("copied", 12);
  const shuffled = new Random(1).shuffled(methods);
  const copy = disguised([
    javaClass("A", shuffled.slice(0, 5)),
    javaClass("B", shuffled.slice(5)),
    ...madeUpWork("padding", 60),
  ]);
  assert.deepEqual(await listedPairs([[javaClass("Game", methods)], copy, ...classOf(1)]), ["0-1"]);
});

Deno.test("a ring is listed whole, even if it is most of a small class", async () => {
  for (const [size, members] of [[3, 3], [5, 4], [9, 8], [300, 25]] as const) {
    const works = classOf(size);
    const ring = Array.from({ length: members }, (_, n) => size - members + n);
    for (const n of ring) works[n] = [...disguised(madeUpWork("ring", 10)), ...madeUpWork(n, 2)];
    const pairs = await findSimilar(works, []);
    assert.deepEqual(pairs.map((pair) => `${pair.first}-${pair.second}`).sort(), pairsAmong(ring));
    const quoted = pairs.filter(({ passages }) => passages.length > 0);
    assert.equal(new Set(quoted.flatMap(({ first, second }) => [first, second])).size, members);
    assert.ok(quoted.length <= 30 + members);
  }
});

Deno.test("the most alike pair comes first", async () => {
  const half = [...madeUpWork(0), ...madeUpWork("more")];
  const works = [[...madeUpWork(0), ...madeUpWork(1)], half, madeUpWork(2), madeUpWork(2)];
  const pairs = await findSimilar(works, []);
  assert.deepEqual(pairs.map(({ first }) => first), [2, 0]);
  assert.equal(pairs[0]!.similarity, 1);
});

Deno.test("students who changed a starter a little are not listed, even if alike", async () => {
  for (const starter of STARTER_FILES) {
    const changed = { ...starter, text: starter.text.replaceAll("10", "SIZE").replace("<", "<=") };
    const works = [[starter], [starter], [changed], [changed], disguised([changed])];
    assert.deepEqual(await listedPairs(works), []);
    assert.deepEqual(await listedPairs(works.slice(0, 2), []), ["0-1"]);
  }
});

Deno.test("a copy of what someone added to a starter is listed, and only that is quoted", async () => {
  const { path, text } = STARTER_FILES[0]!;
  const improved = (seed: string) => [{
    path,
    text: text.replace("  int attack()", `${madeUpMethods(seed, 4).join("")}  int attack()`),
  }];
  const pairs = await findSimilar([improved("a"), improved("b"), improved("a")], STARTER_FILES);
  assert.deepEqual(pairs.map(({ first, second }) => [first, second]), [[0, 2]]);
  assert.match(pairs[0]!.passages[0]!.first.text, /step0/);
  assert.doesNotMatch(JSON.stringify(pairs), /Socket/);
});

Deno.test("handed-out code is discounted, and so is code that the whole class has", async () => {
  const skeleton = [javaClass("Given", madeUpMethods("given", 10))];
  const built = (size: number) => classOf(size).map((work) => [...skeleton, ...work]);
  assert.deepEqual(await listedPairs(built(2), []), ["0-1"]);
  assert.deepEqual(await listedPairs(built(2), skeleton), []);
  for (const size of [3, 6, 30]) {
    assert.deepEqual(await listedPairs(built(size), []), []);
    assert.deepEqual(await listedPairs([...built(size), ...built(1)], []), [`0-${size}`]);
  }
});

Deno.test("passages give each side's own text, from the line that they name", async () => {
  const works = [sample("console-two-ends"), disguised(sample("console-two-ends"))];
  const { passages } = (await findSimilar(works, []))[0]!;
  assert.ok(passages.length >= 3 && passages.length <= 5);
  for (const { first, second } of passages) {
    assert.equal(second.path, `mine/${first.path}`);
    [first, second].forEach(({ path, line, text }, side) => {
      const lines = works[side]!.find((file) => file.path === path)!.text.split("\n");
      assert.ok(lines.slice(line - 1).join("\n").startsWith(text.replace(/…$/, "")));
    });
  }
});

Deno.test("a copy on one long line is quoted in part", async () => {
  const work = madeUpWork(1, 30);
  const text = work[0]!.text.replaceAll("\n", " ".repeat(200));
  const [pair] = await findSimilar([work, [{ path: "A.java", text }]], []);
  assert.equal(pair!.similarity, 1);
  assert.equal(pair!.passages[0]!.second.text.length, 2501);
});
