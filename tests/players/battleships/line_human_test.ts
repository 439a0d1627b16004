import assert from "node:assert/strict";
import { formatCell } from "../../../lib/battleships/rules/cell.ts";
import { Draft } from "../../../lib/battleships/rules/draft.ts";
import { formatShip } from "../../../lib/battleships/rules/ship.ts";
import { NEW_GAME } from "../../../lib/battleships/rules/view.ts";
import { Random } from "../../../lib/common/random.ts";
import { LineInput } from "../../../lib/terminal/line_input.ts";
import { LineHuman } from "../../../players/battleships/line_human.ts";
import { editDraft, PLACEMENT_HELP } from "../../../players/battleships/typed_placement.ts";
import { deskTest } from "../../support/desk.ts";
import { viewAfter, WON_GAME } from "../../support/views.ts";

const { signal } = new AbortController();

function shipsAfter(...commands: string[]) {
  const edit = (draft: Draft, text: string) => editDraft(draft, text.split(" "), new Random(1));
  return commands.reduce(edit, new Draft()).ships;
}

Deno.test("typed commands place, remove, undo and clear", () => {
  const after = (...commands: string[]) =>
    shipsAfter("tug a1 across", "tug a3 down", ...commands).map(formatShip);
  assert.deepEqual(after(), ["tug A1 across", "tug A3 down"]);
  for (const command of ["undo", "u", "remove tug", "remove a4"]) {
    assert.deepEqual(after(command), ["tug A1 across"], command);
  }
  assert.deepEqual(after("remove b1"), ["tug A3 down"]);
  assert.deepEqual(after("clear"), []);
  assert.throws(() => after("remove carrier"), /No such ship has been placed/);
  assert.throws(() => after("remove j9"), /No such ship has been placed/);
});

Deno.test("a random fleet is the whole dockyard, or as much of it as is named", () => {
  for (const word of ["random", "r", "reroll"]) assert.equal(shipsAfter(word).length, 6);
  const typesAfter = (command: string) => shipsAfter(command).map(({ type }) => type).sort();
  assert.deepEqual(typesAfter("random tug"), ["tug"]);
  assert.deepEqual(typesAfter("random tug sub tug"), ["submarine", "tug", "tug"]);
  assert.throws(() => shipsAfter("random tug tug tug"), /dockyard/);
  assert.throws(() => shipsAfter("random tug raft"), /"raft" is not a ship/);
});

deskTest("Enter rolls a fleet, and Enter again accepts it", async (desk) => {
  const placing = new LineHuman(desk.context).placeFleet(signal);
  assert.match(desk.printed(), /Dockyard: carrier 5, .*, tug 2\nShip, or Enter for random: $/);
  await desk.type("\n");
  assert.match(desk.printed(), /Dockyard: empty\nShip, or done: $/);
  await desk.type("\n");
  assert.equal((await placing).ships.length, 6);
});

deskTest("a slip, a comment or a call for help only asks again", async (desk) => {
  const placing = new LineHuman(desk.context).placeFleet(signal);
  await desk.type("sub A3 down\n");
  desk.printed();
  await desk.type("# a note\n");
  assert.equal(desk.printed(), "\nShip, or done: ");
  for (const word of ["?", "help"]) {
    await desk.type(`${word}\n`);
    assert.equal(desk.printed(), `\n${PLACEMENT_HELP}\nShip, or done: `);
  }
  await desk.type("done\n");
  assert.match(desk.printed(), /^\n.*Tug.*\nShip, or done: $/);
  await desk.type("tug A1 across\ndone\n");
  assert.deepEqual((await placing).ships.map(formatShip), ["submarine A3 down", "tug A1 across"]);
});

deskTest("a hint or a repeated cell does not cost the turn", async (desk) => {
  const choosing = new LineHuman(desk.context).chooseShot(viewAfter("A1 A2", "J9 J8"), signal);
  assert.doesNotMatch(desk.printed(), /Type a cell/);
  await desk.type("hint\n");
  assert.match(desk.printed(), /^\nLikeliest: B1 \(100%\), C1 \(\d+%\), D1 \(\d+%\)\.\n/);
  await desk.type("a2\n");
  assert.match(desk.printed(), /You have already fired at A2. Choose another cell./);
  await desk.type("b1\n");
  assert.equal(formatCell(await choosing), "B1");
  assert.equal(desk.printed(), "\n");
});

deskTest("the first shot comes with help, and with a reason for any wait", async (desk) => {
  desk.keys.put("b1\n");
  await new LineHuman(desk.context).chooseShot(viewAfter("", ""), signal);
  assert.match(desk.printed(), /Type a cell[^]*may still be placing ships.\n$/);
});

deskTest("q and the end of the input each leave the game", async (desk) => {
  const person = new LineHuman(desk.context);
  desk.keys.put("q\n");
  await assert.rejects(person.placeFleet(signal), /You left the game/);
  desk.keys.put(undefined);
  await assert.rejects(person.placeFleet(signal), /The input ended before the game did/);
});

deskTest("only yes is a rematch", async (desk) => {
  const person = new LineHuman(desk.context);
  await desk.type("y\n YES \nn\nyellow\n\n");
  await desk.type();
  for (const expected of [true, true, false, false, false, false]) {
    assert.equal(await person.wantsRematch(), expected);
  }
});

deskTest("each event is told in a line, and the end with a review of one's own shots", (desk) => {
  const person = new LineHuman(desk.context);
  const waiting = viewAfter("A1", "", { phase: "their-turn" });
  person.observe({ type: "start", first: "you" }, viewAfter("", ""));
  person.observe({ type: "shot", by: "you", answer: waiting.shots[0]! }, waiting);
  person.observe({ type: "start", first: "opponent" }, { ...NEW_GAME, phase: "waiting" });
  assert.equal(
    desk.printed(),
    "You start.\nYou fire at A1: hit.\nTheir turn.\nThey start.\nWaiting for the opponent.\n",
  );
  person.observe({ type: "end", outcome: { result: "aborted" } }, { ...NEW_GAME, phase: "over" });
  assert.equal(desk.printed(), "\n");
  person.observe({ type: "end", outcome: WON_GAME.outcome! }, WON_GAME);
  assert.match(
    desk.printed(),
    /^\nReview.*\n(You fire.*\n){5}You ended 4 hits ahead[^]*You win in 5 shots.\n$/,
  );
  return Promise.resolve();
});

deskTest("lines may end in any way, come in pieces, and are cut short if endless", async (desk) => {
  for (const piece of ["a\r", "\nb", "c\rd\n", "\n", "x".repeat(1500), undefined]) {
    desk.keys.put(piece);
  }
  const input = new LineInput();
  for (const line of ["a", "bc", "d", "", "x".repeat(1000), undefined]) {
    assert.equal(await input.next(signal), line);
  }
});

deskTest("there are several words for starting, and for leaving", async (desk) => {
  const person = new LineHuman(desk.context);
  for (const word of ["Done", "ok", "y", "yes", "start", "ready # at last"]) {
    desk.keys.put(`tug A1 across\n${word}\n`);
    assert.equal((await person.placeFleet(signal)).ships.length, 1, word);
  }
  for (const word of ["quit", " EXIT "]) {
    desk.keys.put(`${word}\n`);
    await assert.rejects(person.chooseShot(viewAfter("", ""), signal), /You left the game/);
  }
});
