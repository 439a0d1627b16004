import assert from "node:assert/strict";
import { FleetEntry, type Manner } from "../../../../lib/battleships/operate/fleet_entry.ts";

const CELL = "{x:A}{y:1}";
const ENDS = `${CELL} ${CELL}`;

function fill(entry: FleetEntry, form: string, manner: Manner = "start", isLongestFirst = false) {
  const options = { manner: () => manner, isLongestFirst: () => isLongestFirst, wordFor: String };
  return entry.fill(form, options)?.answer;
}

Deno.test("an answer that is taken back leaves the same ship due, at the length asked for", () => {
  const entry = new FleetEntry();
  fill(entry, ENDS);
  entry.askedLength = 5;
  const undo = entry.bookmark();
  assert.equal(fill(entry, `${CELL} {h|v}`), "B2 v");
  undo();
  assert.equal(entry.count, 1);
  assert.equal(fill(entry, ENDS), "B2 B6");
  assert.equal(fill(entry, ENDS), "H8 J8", "the length was for one ship only");
});

Deno.test("six ships are entered, across and down in turn, and no seventh", () => {
  const entry = new FleetEntry();
  const answers = Array.from({ length: 7 }, () => fill(entry, `{ship} ${CELL} {h|v}`));
  assert.deepEqual(answers, [
    "tug B9 h",
    "tug I2 v",
    "submarine H8 h",
    "cruiser F6 v",
    "destroyer D4 h",
    "carrier B2 v",
    undefined,
  ]);
  assert.deepEqual([entry.isDone, entry.mayNeedDirection, entry.unpicked], [true, false, []]);
});

Deno.test("a ship is given by its start, its ends or all of its cells", () => {
  const asked = (manner: Manner) => {
    const entry = new FleetEntry();
    return [1, 2, 3].map(() => fill(entry, CELL, manner, true)).join(" ");
  };
  assert.equal(asked("start"), "B2 F6 D4");
  assert.equal(asked("ends"), "B2 F2 F6");
  assert.equal(asked("cells"), "B2 C2 D2");
  assert.equal(fill(new FleetEntry(), `${CELL},…`, "start", true), "B2,C2,D2,E2,F2");
});

Deno.test("a ship may be asked for a part at a time, with its direction first", () => {
  const entry = new FleetEntry();
  assert.deepEqual([fill(entry, "{h|v}"), entry.awaitsCell], ["h", true]);
  assert.equal(fill(entry, "{h|v}"), undefined);
  assert.deepEqual([fill(entry, "{y:0}"), entry.dueAxis, entry.isBetweenShips], ["8", "x", false]);
  assert.deepEqual([fill(entry, "{x:0}"), entry.count, entry.isBetweenShips], ["1", 1, true]);
});

Deno.test("there is no answer for a ship that fits no free berth", () => {
  const entry = new FleetEntry();
  const answers = [5, 5].map((length) => {
    entry.askedLength = length;
    return fill(entry, CELL);
  });
  assert.deepEqual(answers, ["B2", undefined]);
});
