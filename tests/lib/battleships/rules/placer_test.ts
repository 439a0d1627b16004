import assert from "node:assert/strict";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Draft } from "../../../../lib/battleships/rules/draft.ts";
import {
  chosen,
  holding,
  newPlacer,
  pickedUp,
  type Placer,
  previewAt,
  putDown,
  released,
  removed,
  rotated,
  shipOver,
  undone,
} from "../../../../lib/battleships/rules/placer.ts";
import { formatShip, parseShip } from "../../../../lib/battleships/rules/ship.ts";
import { Random } from "../../../../lib/common/random.ts";

const choose = (placer: Placer, cells: string) =>
  cells.split(" ").map(parseCell).reduce(chosen, placer);
const shipsOf = ({ draft }: Placer) => draft.ships.map(formatShip);

Deno.test("ships are put down longest first, until the dockyard is empty", () => {
  const placer = choose(newPlacer(), "A1 A2 A3 A4 A5 A6");
  assert.deepEqual(
    placer.draft.toFleet().ships.map(({ type }) => type),
    ["carrier", "destroyer", "cruiser", "submarine", "tug", "tug"],
  );
  assert.deepEqual([placer.held, placer.message], [undefined, "Placed the Tug at A6–B6."]);
  assert.deepEqual(choose(placer, "A7"), {
    ...placer,
    message: "Choose a ship to move, or start the game.",
  });
});

Deno.test("a ship that does not fit is shown so, and stays in hand", () => {
  const placer = newPlacer();
  assert.deepEqual(["F1", "G1"].map((name) => previewAt(placer, parseCell(name))?.fits), [
    true,
    false,
  ]);
  const refused = choose(placer, "G1");
  assert.deepEqual([shipsOf(refused), refused.held], [[], "carrier"]);
  assert.match(refused.message, /runs off the board/);
});

Deno.test("a skipped ship stays skipped, through moves and undos", () => {
  const placer = choose(holding(newPlacer(), "cruiser"), "A1");
  assert.equal(placer.held, "submarine");
  assert.equal(choose(placer, "A1 A5").held, "submarine");
  assert.equal(undone(choose(placer, "A1 A5")).held, "submarine");
  assert.equal(undone(placer).held, "cruiser");
  assert.equal(choose(placer, "A2 A3 A4").held, undefined);
});

Deno.test("a ship is selected by any of its cells, and stays in the fleet until it moves", () => {
  const selected = choose(rotated(choose(rotated(newPlacer()), "A1")), "A3");
  assert.deepEqual(shipsOf(selected), ["carrier A1 down"]);
  assert.equal(previewAt(selected, parseCell("A2")), undefined);
  assert.deepEqual(shipsOf(choose(selected, "J1")), ["carrier J1 down"]);
  assert.deepEqual(shipsOf(choose(selected, "J9")), ["carrier A1 down"]);
  assert.deepEqual(shipsOf(putDown(selected, parseShip("carrier A2 down"))), ["carrier A2 down"]);
  assert.deepEqual(putDown(selected, parseShip("carrier A1 down")), released(selected));
  assert.deepEqual(shipsOf(choose(released(selected), "C1")), [
    "carrier A1 down",
    "destroyer C1 across",
  ]);
  assert.deepEqual(released(newPlacer()), newPlacer());
});

Deno.test("a selected ship turns in place, about the first cell that leaves it room", () => {
  assert.deepEqual(shipsOf(rotated(choose(newPlacer(), "B2 C2"))), ["carrier B2 down"]);
  assert.deepEqual(shipsOf(choose(newPlacer(), "A10 A10 A10")), ["carrier A6 down"]);
  assert.equal(shipsOf(choose(newPlacer(), "A1 A2 A1 A1")).at(-1), "carrier E1 down");
  const hemmedIn = choose(newPlacer(), "A1 A2 E2 A1");
  assert.deepEqual(rotated(hemmedIn), {
    ...hemmedIn,
    message: "The Aircraft carrier has no room to turn.",
  });
});

Deno.test("a dragged ship follows the cell that it is held by, and stays on the board", () => {
  const over = (ship: string, cell: string) =>
    formatShip(shipOver(parseShip(ship), 1, parseCell(cell)));
  assert.equal(over("sub A1 across", "E5"), "submarine D5 across");
  assert.equal(over("sub A1 across", "J10"), "submarine H10 across");
  assert.equal(over("sub A1 down", "J1"), "submarine J1 down");
});

Deno.test("a removed ship is not offered again, and one that is picked up is", () => {
  const placer = choose(newPlacer(), "A1 A1");
  const results = [removed, pickedUp].map((take) => take(placer, placer.selected!));
  assert.deepEqual(results.map(shipsOf), [[], []]);
  assert.deepEqual(results.map(({ held }) => held), ["destroyer", "carrier"]);
});

Deno.test("one undo takes back a move, and says so only if there was one", () => {
  assert.deepEqual(shipsOf(undone(choose(newPlacer(), "A1 A1 A5"))), ["carrier A1 across"]);
  assert.equal(undone(newPlacer()).message, "There is nothing to undo.");
});

Deno.test("each edit of a draft can be undone", () => {
  const [empty, ship] = [new Draft(), parseShip("sub A1 down")];
  const draft = empty.with(ship);
  const edits = [
    draft.without(ship),
    draft.cleared(),
    draft.rolled(new Random(1)),
    draft.rolled(new Random(1), ["tug"]),
  ];
  assert.deepEqual(edits.map(({ ships }) => ships.length), [0, 0, 6, 1]);
  for (const edited of edits) assert.equal(edited.undone(), draft);
  assert.equal(draft.undone().undone(), empty);
  assert.equal(empty.undone(), empty);
  assert.throws(() => draft.with(parseShip("tug A2 across")), /overlaps/);
  assert.throws(() => draft.toFleet(), /no Tug/);
});

Deno.test("a ship that is picked up keeps the way it lay", () => {
  const placer = rotated(choose(newPlacer(), "A1"));
  const holder = pickedUp(placer, placer.draft.ships[0]!);
  assert.deepEqual(shipsOf(choose(holder, "C3")), ["carrier C3 across"]);
});

Deno.test("taking a ship from the dockyard, removing one or undoing ends a selection", () => {
  const placer = choose(newPlacer(), "A1 A2 A1");
  const after = [placer, holding(placer, "tug"), removed(placer, placer.selected!), undone(placer)];
  assert.deepEqual(after.map(({ selected }) => selected?.type), [
    "carrier",
    undefined,
    undefined,
    undefined,
  ]);
});
