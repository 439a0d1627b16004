import assert from "node:assert/strict";
import * as v from "valibot";
import { formatOf } from "../../../lib/common/json_lines.ts";
import { Log } from "../../../lib/common/log.ts";
import { readGames } from "../../../lib/common/record_reader.ts";
import { linesOf, readLines } from "../../../lib/common/text_file.ts";
import { scratchFile } from "../../support/files.ts";

const FORMAT = { format: "test-record", version: 1 };
const EVENT = v.object({ type: v.string() });

const opening = (game: string) => JSON.stringify({ ...FORMAT, type: "game", game, player: game });
const event = (game: string, type: string) => JSON.stringify({ game, type });
const whole = (game: string) => [opening(game), event(game, "move"), event(game, "end")];
const chunksOf = (text: string) => [new TextEncoder().encode(text)];

/** Each game as its player and the types of its events. */
function read(...lines: string[]) {
  const source = { name: "r", lines: () => linesOf("r", chunksOf(lines.join("\n"))) };
  return Array.from(
    readGames(source, FORMAT, EVENT),
    ([, { player, events }]) => [player, ...events.map(({ event }) => event.type)].join(" "),
  );
}

Deno.test("games come in the order begun, whether interleaved, unfinished, repeated or overlong", () => {
  assert.deepEqual(
    read(opening("a"), opening("b"), ...whole("c"), event("a", "end"), event("a", "move")),
    ["a end move", "b", "c move end"],
  );
  assert.deepEqual(read(...whole("a"), ...whole("a")), ["a move end", "a move end"]);
  assert.throws(() => read(...whole("a"), event("b", "move")), /r:4: No line opens/);
});

Deno.test("a line cut anywhere costs only its own game, even with the next line joined on", () => {
  for (const [before, cut] of [[[], opening("a")], [[opening("a")], event("a", "move")]] as const) {
    for (let length = 1; length < cut.length; length++) {
      for (const joint of ["", "\n", "\0\0\0"]) {
        for (const place of [0, 1, 2]) {
          const other = whole("b");
          other[place] = cut.slice(0, length) + joint + other[place];
          assert.deepEqual(read(...before, ...other), [...before.map(() => "a"), "b move end"]);
        }
      }
    }
  }
  assert.deepEqual(read(opening("a"), '{"game":"a","ty', event("a", "end")), ["a"]);
});

Deno.test("games are given as they are read, even behind one that lasts the whole file", () => {
  const games = 30_000;
  let number = 0;
  function* lines() {
    number = 1;
    yield { number, text: opening("slow") };
    for (let game = 0; game < games; game++) {
      for (const text of whole(`${game}`)) yield { number: ++number, text };
    }
    yield { number: ++number, text: event("slow", "end") };
  }
  const [first] = readGames({ name: "r", lines }, FORMAT, EVENT);
  assert.equal(first![0], 2);
  assert.ok(number < 2 * games);
});

Deno.test("a file that ends in NULs, or is nothing else, can be read and added to", async () => {
  const text = `${whole("a").join("\n")}\n`;
  for (const kept of [0, 1, 5, 14, text.length]) {
    for (const nuls of kept === 0 ? [1, 17 * 2 ** 20] : [2, 4096]) {
      const path = scratchFile("record", text.slice(0, kept) + "\0".repeat(nuls));
      assert.notEqual(formatOf(readLines(path)), undefined);
      const writer = await Log.open(path, FORMAT);
      writer.append(...whole("b").map((line) => JSON.parse(line)));
      writer.close();
      const lines = () => readLines(path);
      assert.equal(formatOf(lines()), FORMAT.format);
      const games = [...readGames({ name: "r", lines }, FORMAT, EVENT)];
      assert.equal(games.length, kept === text.length ? 2 : 1);
    }
  }
});
