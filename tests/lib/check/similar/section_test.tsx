import assert from "node:assert/strict";
import { render } from "preact-render-to-string";
import type { SimilarPair } from "../../../../lib/check/similar/mod.ts";
import { SimilarSection } from "../../../../lib/check/similar/section.tsx";
import { textOf } from "../../../support/html.ts";

function pairOf(first: number, second: number, text = "    if (x)\n      y();"): SimilarPair {
  const excerpt = { path: "Game.java", line: 12, text };
  return { first, second, similarity: 0.87, passages: [{ first: excerpt, second: excerpt }] };
}

const NAMES = Array.from({ length: 200 }, (_, n) => `S${n}`);
const htmlOf = (pairs: SimilarPair[], names = NAMES) =>
  render(<SimilarSection pairs={pairs} names={names} />);

Deno.test("a pair is folded, with both names and places, under a word of caution", () => {
  const html = htmlOf([pairOf(1, 3)]);
  assert.match(textOf(html), /not proof.*87% S1 and S3 S1 Game.java, line 12 .* S3 Game.java/);
  assert.match(html, /<details><summary>.*<pre>if \(x\)\n {2}y\(\);<\/pre>/);
  assert.doesNotMatch(html, /Groups/);
  assert.match(htmlOf([]), /No two submissions/);
});

Deno.test("names and code stay text", () => {
  const html = htmlOf([pairOf(0, 1, "</pre><script>\u202e")], ["<img>", "b\x1b"]);
  for (const unsafe of ["<script", "<img", "\u202e", "\x1b"]) assert.ok(!html.includes(unsafe));
});

Deno.test("a ring is named as a group", () => {
  const html = htmlOf([pairOf(0, 5), pairOf(2, 7), pairOf(3, 4), pairOf(5, 7)]);
  assert.deepEqual(html.match(/<li>.*?<\/li>/g), ["<li>S0, S2, S5 and S7</li>"]);
});

Deno.test("a long list is cut, but names everyone", () => {
  const html = htmlOf(Array.from({ length: 100 }, (_, n) => pairOf(2 * n, 2 * n + 1)));
  assert.equal(html.match(/<details>/g)!.length, 40);
  assert.match(textOf(html), /shown for 40 of 100 pairs.*S198 and S199/);
});
