import assert from "node:assert/strict";
import { formatCell } from "../../../lib/battleships/rules/cell.ts";
import { formatShip } from "../../../lib/battleships/rules/ship.ts";
import type { GameView } from "../../../lib/battleships/rules/view.ts";
import { Finished, Interrupted } from "../../../lib/common/errors.ts";
import { ScreenHuman } from "../../../players/battleships/screen_human.ts";
import { type Desk, deskTest } from "../../support/desk.ts";
import { SMALL_FLEET, viewAfter, WON_GAME } from "../../support/views.ts";

const [UP, DOWN, RIGHT, LEFT, ESCAPE] = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b"];
const { signal } = new AbortController();

function screenTest(name: string, body: (desk: Desk, person: ScreenHuman) => Promise<void>) {
  deskTest(name, async (desk) => {
    const person = new ScreenHuman(desk.context);
    await body(desk, person).finally(() => person.close());
  });
}

function show(person: ScreenHuman, view: GameView) {
  const { outcome } = view;
  person.observe(outcome ? { type: "end", outcome } : { type: "start", first: "you" }, view);
}

const promptOn = ({ rows }: Desk) => rows[21];
const textOn = ({ rows }: Desk) => rows.join("\n");
const heldOn = (desk: Desk) => /^.{39}> (\w+)/m.exec(textOn(desk))?.[1];

screenTest("arrows and typed cells move the cursor, within the board", async (desk, person) => {
  show(person, viewAfter("", ""));
  for (
    const [keys, prompt] of [
      [UP + LEFT, "> A1"],
      [DOWN + DOWN + RIGHT + RIGHT + RIGHT + UP + LEFT, "> C2"],
      ["j10", "> j10_"],
      [RIGHT + DOWN, "> J10"],
      ["b10\x7f", "> b1_"],
      [ESCAPE, "> B10"],
      ["bq?\t", "> bq?_"],
      ["z".repeat(50), `> bq?${"z".repeat(37)}_`],
    ]
  ) {
    await desk.type(keys);
    assert.equal(promptOn(desk), prompt);
  }
});

screenTest("Enter or space fires, but not twice at a cell or out of turn", async (desk, person) => {
  const view = viewAfter("A1", "J9");
  show(person, view);
  const choosing = person.chooseShot(view, signal);
  await desk.type("\r");
  assert.match(textOn(desk), /You have already fired at A1/);
  await desk.type(RIGHT);
  assert.doesNotMatch(textOn(desk), /already/);
  await desk.type(" ");
  assert.equal(formatCell(await choosing), "B1");
  await desk.type("c1\r");
  assert.match(textOn(desk), /Your shot at B1 has not been answered yet/);
  show(person, viewAfter("A1 B1", "J9", { phase: "their-turn" }));
  assert.doesNotMatch(textOn(desk), /answered|\(\?\)/);
});

screenTest("? turns the hint on and off", async (desk, person) => {
  show(person, viewAfter("", ""));
  await desk.type("?");
  assert.match(textOn(desk), /Digits show/);
  await desk.type("?");
  assert.doesNotMatch(textOn(desk), /Digits show/);
});

screenTest("Tab goes through the dockyard, and on to the start", async (desk, person) => {
  person.placeFleet(signal);
  const held = [];
  for (let presses = 0; presses < 7; presses++) {
    held.push(heldOn(desk));
    await desk.type("\t");
  }
  assert.equal(held.join(" "), "Aircraft Destroyer Cruiser Submarine Tug Start Aircraft");
});

screenTest("ships are placed, turned, picked up and taken back by keys", async (desk, person) => {
  const placing = person.placeFleet(signal);
  const says = async (keys: string, message: RegExp) => {
    await desk.type(keys);
    assert.match(textOn(desk), message);
  };
  await says("x", /There is no ship here/);
  await says("r\r", /Placed the Aircraft carrier/);
  await says("\r", /Selected the Aircraft carrier/);
  await says(ESCAPE, /Left the Aircraft carrier/);
  await says("x", /Picked up the Aircraft carrier/);
  await says("u", /Undone/);
  await desk.type("tug c5 across\rdone\r");
  assert.deepEqual((await placing).ships.map(formatShip), ["carrier A1 down", "tug C5 across"]);
});

screenTest("n rolls a fleet, and Enter starts with it", async (desk, person) => {
  const placing = person.placeFleet(signal);
  await desk.type("n\r");
  assert.equal((await placing).ships.length, 6);
});

screenTest("q asks first, but only while a game is under way", async (desk, person) => {
  show(person, viewAfter("A1", "J9"));
  await desk.type("q");
  assert.equal(promptOn(desk), "Leave this game? (y/n)");
  await desk.type("n");
  assert.deepEqual([promptOn(desk), desk.stops], ["> A1", []]);
  await desk.type("qyqq");
  assert.deepEqual(desk.stops.map(({ message }) => message), Array(2).fill("You left the game."));
  await desk.type("q");
  show(person, WON_GAME);
  assert.equal(promptOn(desk), "");
  await desk.type("q");
  assert.equal(desk.stops.length, 3);
});

screenTest("leaving a rematch that has not begun is no failure", async (desk, person) => {
  show(person, WON_GAME);
  const refused = person.wantsRematch();
  assert.equal(promptOn(desk), "Play again? (y/n)");
  await desk.type("xn");
  assert.equal(await refused, false);
  const accepted = person.wantsRematch();
  await desk.type("Y");
  assert.deepEqual([await accepted, desk.rows[0]], [
    true,
    " BATTLESHIPS   You win in 5 shots.",
  ]);
  assert.match(textOn(desk), /Waiting for your opponent to accept/);
  await desk.type("q");
  show(person, viewAfter("", ""));
  await desk.type("qy");
  assert.deepEqual(desk.stops.map((reason) => reason instanceof Finished), [true, false]);
});

screenTest("a result stays until Enter, and an unused fleet is kept", async (desk, person) => {
  show(person, WON_GAME);
  person.placeFleet(signal);
  await desk.type("n");
  assert.equal(promptOn(desk), "Press Enter for the next game.");
  await desk.type("\r");
  assert.match(textOn(desk), /^ 1 >\+<( \+ ){4} \. /m);
  show(person, viewAfter("", "", { phase: "over", outcome: { result: "aborted" } }));
  person.placeFleet(signal);
  await desk.type("\r");
  assert.match(textOn(desk), /^ 1 >T< T {2}\. /m);
});

screenTest("the last game and a fault are left behind as text, once", async (desk, person) => {
  person.notify("Join at 5000.");
  assert.equal(desk.printed(), "Join at 5000.\n");
  show(person, WON_GAME);
  const outcome = { result: "aborted", fault: "closed" } as const;
  show(person, viewAfter("", "", { phase: "over", first: undefined, outcome }));
  await desk.type("\x03");
  assert.ok(desk.stops[0] instanceof Interrupted);
  desk.printed();
  person.close();
  assert.match(desk.printed(), /^Review[^]*You win in 5 shots.\nYour opponent left.\n$/);
  person.close();
  assert.equal(desk.printed(), "");
});

screenTest(
  "single keys work in capitals, and those for placing only while placing",
  async (desk, person) => {
    person.placeFleet(signal);
    await desk.type("R");
    assert.match(textOn(desk), /Direction: down/);
    person.place(SMALL_FLEET);
    show(person, viewAfter("A1", "J9"));
    await desk.type("r");
    assert.equal(promptOn(desk), "> r_");
    await desk.type("\x7fQY");
    assert.equal(desk.stops.length, 1);
  },
);

screenTest("q declines a rematch, and leaves from the last game's result", async (desk, person) => {
  show(person, WON_GAME);
  const answer = person.wantsRematch();
  await desk.type("q");
  assert.deepEqual([await answer, desk.stops], [false, []]);
  person.placeFleet(signal);
  await desk.type("q");
  assert.equal(desk.stops.length, 1);
});

screenTest(
  "a notice stays until a game starts, and is not shown for the next",
  async (desk, person) => {
    person.placeFleet(signal);
    person.notify("Join at 5000.");
    await desk.type("n\r");
    show(person, viewAfter("", "", { phase: "waiting", first: undefined }));
    assert.match(textOn(desk), /Join at 5000/);
    show(person, viewAfter("", ""));
    show(person, viewAfter("", "", { phase: "waiting", first: undefined }));
    assert.doesNotMatch(textOn(desk), /Join at 5000/);
  },
);
