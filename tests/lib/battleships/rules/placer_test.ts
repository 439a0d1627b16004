import assert from "node:assert/strict";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Draft } from "../../../../lib/battleships/rules/draft.ts";
import {
  chosen,
  holding,
  newPlacer,
  type Placer,
  previewAt,
  rotated,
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

Deno.test("a ship is picked up from any of its cells, and keeps its direction", () => {
  const placed = rotated(choose(holding(rotated(newPlacer()), "tug"), "A1 C1"));
  assert.deepEqual([shipsOf(placed), placed.direction], [
    ["tug A1 down", "carrier C1 down"],
    "across",
  ]);
  assert.equal(previewAt(placed, parseCell("A2")), undefined);
  assert.deepEqual(shipsOf(choose(placed, "A2 J1")), ["carrier C1 down", "tug J1 down"]);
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
  assert.throws(() => draft.toFleet(), /no Tug/);
});
