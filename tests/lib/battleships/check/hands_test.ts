import assert from "node:assert/strict";
import { Hands } from "../../../../lib/battleships/check/hands.ts";
import { formatCell, parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Follower } from "../../../../lib/programs/operate/follower.ts";
import { sortingTest, tableTest } from "../../../support/table.ts";

/** Hands on an operator who only notes how long it is asked to wait. */
function handsOf(
  { isSettingUp = false, hasWindows = false, cells = undefined as string | undefined },
) {
  const responder = new Follower({ setUp: [{ prompt: "", answers: isSettingUp ? ['""'] : [] }] });
  const waits: (number | undefined)[] = [];
  const waitWhileBusy = (_: unknown, ms?: number) => Promise.resolve(waits.push(ms) > 0);
  const operator = { responder, hasWindows, nudge() {}, waitWhileBusy };
  const link = { peek: () => new Promise(() => {}) };
  const hands = new Hands(operator as never, link as never, cells?.split(" ").map(parseCell));
  return { hands, responder, waits };
}
const cell = { x: 0, y: 0 };

tableTest("a set-up or a window has longer, until its first move", async (
  options: Parameters<typeof handsOf>[0],
) => {
  const { hands, waits } = handsOf(options);
  hands.hear({ type: "player", starts: "client" });
  await hands.awaitSetUp();
  await hands.awaitMessage(true, 100);
  hands.hear({ type: "miss", cell });
  await hands.awaitSetUp();
  await hands.awaitMessage(true, 100);
  await hands.awaitMessage(true, undefined);
  return waits;
}, [
  [{}, [100, 100, undefined]],
  [{ hasWindows: true }, [8100, 100, undefined]],
  [{ isSettingUp: true }, [400, 8100, 100, undefined]],
  [{ isSettingUp: true, hasWindows: true }, [3000, 8100, 100, undefined]],
]);

Deno.test("each cell is aimed at once, the far edges last, with three to spare", async () => {
  const { hands, responder } = handsOf({ cells: "J1 A10 I9 A1 I9" });
  assert.equal(await hands.awaitMessage(true, 1), true);
  const first = responder.nextPoint();
  await assert.rejects(hands.awaitMessage(true, 1));
  responder.stuck = "So.";
  assert.equal(await hands.awaitMessage(false, 1), false);
  const rest = [1, 2, 3].map(() => responder.nextPoint());
  assert.equal([first, ...rest].map((point) => formatCell(point!)).join(" "), "I9 A1 J1 A10");
});

sortingTest("a shot was retried if it was entered more than once", (tries: number) => {
  const { hands, responder } = handsOf({});
  responder.tries = tries;
  hands.hear({ type: "fire", cell });
  hands.hear({ type: "miss", cell });
  return hands.hasRetried;
}, { yes: [2], no: [1] });
