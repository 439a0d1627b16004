import assert from "node:assert/strict";
import { stripVTControlCharacters } from "node:util";
import { parseCell } from "../../../../lib/battleships/rules/cell.ts";
import { Draft } from "../../../../lib/battleships/rules/draft.ts";
import { Fleet } from "../../../../lib/battleships/rules/fleet.ts";
import { newPlacer } from "../../../../lib/battleships/rules/placer.ts";
import { narrateShotReview } from "../../../../lib/battleships/rules/review.ts";
import { NEW_GAME } from "../../../../lib/battleships/rules/view.ts";
import {
  type BattleScreen,
  renderBattle,
} from "../../../../lib/battleships/terminal/battle_screen.ts";
import { drawBoards, drawEnding } from "../../../../lib/battleships/terminal/boards.ts";
import { paint } from "../../../../lib/terminal/layout.ts";
import { answersTo, SMALL_FLEET, viewAfter, WON_GAME } from "../../../support/views.ts";

const MIDGAME = viewAfter("A1 B1 C1", "A3 B2 D1");

function painted(changes: Partial<BattleScreen>, columns = 80, rows = 24) {
  const screen = {
    view: MIDGAME,
    placer: newPlacer(),
    cursor: parseCell("B2"),
    typed: "",
    hint: undefined,
    message: "A message.",
    notice: "A notice.",
    pendingShot: undefined,
    question: undefined,
  };
  return renderBattle({ ...screen, ...changes }, { columns, rows });
}

const shown = (...args: Parameters<typeof painted>) =>
  painted(...args).map((line) => stripVTControlCharacters(line).trimEnd());

Deno.test("boards show ships, misses, hits, wrecks and the last shot", () => {
  const lines = drawBoards(MIDGAME).split("\n");
  assert.deepEqual([...lines.slice(0, 5), ...lines.slice(11)], [
    "    Your fleet                             Their waters",
    "    A  B  C  D  E  F  G  H  I  J           A  B  C  D  E  F  G  H  I  J",
    " 1  T  T  . [o] .  .  .  .  .  .        1  #  # [o] .  .  .  .  .  .  .",
    " 2  .  o  .  .  .  .  .  .  .  .        2  .  .  .  .  .  .  .  .  .  .",
    " 3  X  .  .  .  .  .  .  .  .  .        3  .  .  .  .  .  .  .  .  .  .",
    "10  .  .  .  .  .  .  .  .  .  .       10  .  .  .  .  .  .  .  .  .  .",
    "    Sunk: none                             Sunk: tug",
  ]);
  assert.deepEqual([72, 71].map((width) => drawBoards(MIDGAME, width).split("\n").length), [
    13,
    27,
  ]);
});

Deno.test("a third wreck is named on a second line", () => {
  const fleet = Fleet.of(["tug A1 across", "tug A2 across", "submarine A3 across"]);
  const sunk = (cells: string) =>
    drawBoards({ ...NEW_GAME, shots: answersTo(cells, fleet) }, 40).split("Sunk: ")[2];
  assert.equal(sunk("A1 B1 A2 B2"), "tug, tug");
  assert.equal(sunk("A1 B1 A2 B2 A3 B3 C3"), "tug, tug,\n    submarine");
});

Deno.test("an ending is told to the player, or by name to an onlooker", () => {
  assert.deepEqual(drawEnding(WON_GAME, 80).split("\n").slice(-3), [
    "",
    "You: 5 hits in 5 shots (100%). They: 1 hit in 4 shots (25%).",
    "You win in 5 shots.",
  ]);
  const view = { ...WON_GAME, outcome: { result: "win", revealed: SMALL_FLEET.ships } } as const;
  assert.match(
    drawEnding(view, 80, { you: "Ann", opponent: "Bob" }),
    /Ann's fleet +Bob's fleet[^]*Bob's fleet is revealed.*\nAnn: 5 hits.*\nAnn wins in 5 shots.$/,
  );
});

Deno.test("a reviewed shot is the best, or is compared with the best", () => {
  const shot = { chance: 0.12, best: parseCell("E5"), bestChance: 0.31 };
  const changes = [{}, { chance: 0.308 }, { waste: "repeat" }, { waste: "no-room" }] as const;
  assert.deepEqual(changes.map((change) => narrateShotReview({ ...shot, ...change })), [
    "12% chance; E5 had 31%.",
    "31% chance, the best.",
    "Wasted: shot before; E5 had 31%.",
    "Wasted: no ship could fit; E5 had 31%.",
  ]);
});

Deno.test("the full screen is wide if it can be, else stacked, else asks for room", () => {
  const layoutAt = (columns: number, rows: number) => {
    const lines = shown({}, columns, rows);
    if (!lines.join().includes("Your fleet")) return "none";
    return `${lines[2]!.includes("Their waters") ? "wide" : "stacked"} ${lines.length}`;
  };
  assert.deepEqual([layoutAt(72, 24), layoutAt(200, 60)], ["wide 24", "wide 24"]);
  assert.deepEqual([layoutAt(71, 50), layoutAt(34, 42)], ["stacked 50", "stacked 42"]);
  for (const [columns, rows] of [[71, 24], [72, 23], [33, 42], [34, 41]] as const) {
    assert.equal(layoutAt(columns, rows), "none");
  }
});

Deno.test("the news is a notice before play, then the last two shots, then the totals", () => {
  const news = (view: BattleScreen["view"], notice = view.outcome ? "" : "A notice.") =>
    shown({ view, notice }).slice(15, 21).filter((line) => /^\S/.test(line));
  assert.deepEqual(news(NEW_GAME), ["A message.", "A notice."]);
  assert.deepEqual(news(MIDGAME), [
    "You fire at C1: miss.",
    "They fire at D1: miss.",
    "A message.",
  ]);
  assert.deepEqual(news(WON_GAME), [
    "You fire at A5: their Submarine is sunk, the last ship.",
    "You: 5 hits in 5 shots (100%). They: 1 hit in 4 shots (25%).",
  ]);
  assert.equal(news(WON_GAME, "No rematch.")[0], "No rematch.");
  assert.deepEqual(news({ ...MIDGAME, outcome: { result: "aborted", error: "Bad." } }), ["Bad."]);
});

Deno.test("their waters show the cursor, a shot in flight, and the hint from 0 to 9", () => {
  const secondRow = (changes: Partial<BattleScreen>) => shown(changes)[5]!.slice(42, 57);
  assert.equal(secondRow({}), " . >.< .  .  . ");
  assert.equal(secondRow({ pendingShot: parseCell("C2") }), " . >.<(?) .  . ");
  assert.equal(secondRow({ view: WON_GAME }), " .  .  .  .  . ");
  const hint = [...Array(10).fill(0), 0.9, 0.2, 0.8, 0.7, 0.5, 0.4, ...Array(84).fill(0)];
  assert.equal(secondRow({ hint }), " 9 >2< 8  7  5 ");
  assert.equal(shown({ hint })[4]!.slice(42, 54), " #  # [o] 0 ");
  const inks = [paint(" 8 ", "bold", "green"), paint(" 7 ", "green"), paint(" 5 ", "green")];
  assert.ok(painted({ hint })[5]!.includes(inks.join("") + paint(" 4 ", "dim")));
});

Deno.test("a held ship is previewed, and marked where it does not fit", () => {
  const placer = newPlacer(new Draft(Fleet.of(["tug E2 across"]).ships));
  const placing = (cell: string) => shown({ view: NEW_GAME, placer, cursor: parseCell(cell) });
  assert.equal(placing("B1")[4]!.slice(3, 24), " . >+< +  +  +  +  . ");
  assert.equal(placing("A2")[5]!.slice(3, 24), ">!< !  !  !  !  T  . ");
  assert.equal(placing("F2")[5]!.slice(3, 24), " .  .  .  .  T >T< . ");
  assert.deepEqual(placing("B1").slice(4, 12).map((line) => line.slice(39)), [
    "> Aircraft carrier =====",
    "  Destroyer        ====",
    "  Cruiser          ====",
    "  Submarine        ===",
    "  Tug              ==",
    "  Start the game",
    "",
    "Direction: across",
  ]);
});

Deno.test("the last line lists the keys that work now", () => {
  assert.deepEqual([NEW_GAME, MIDGAME, WON_GAME].map((view) => shown({ view }).at(-1)), [
    "n: new random fleet  x: pick up  u: undo  q: quit",
    "arrows or a typed cell: aim  Enter: fire  ?: hint  q: quit",
    "q: quit",
  ]);
});
