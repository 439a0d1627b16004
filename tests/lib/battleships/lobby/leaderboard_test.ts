import assert from "node:assert/strict";
import { Leaderboard } from "../../../../lib/battleships/lobby/leaderboard.ts";

/** Each game is the winner's letter and then the loser's. */
function after(games: string, removed = new Set<string>()) {
  const board = new Leaderboard(removed);
  for (const [winner, loser] of games.split(" ")) board.add(winner!, loser!);
  return board;
}

Deno.test("the podium goes by most wins, then fewest losses, and equals share a rank", () => {
  const board = after("EA BA BE CA CA DA DA AE AE AB");
  assert.deepEqual(
    board.byWins().map(({ rank, name, wins, losses }) => `${rank} ${name} ${wins}-${losses}`),
    ["1 A 3-6", "2 C 2-0", "2 D 2-0", "4 B 2-1", "5 E 1-3"],
  );
  assert.deepEqual([board.winsOf("A"), board.winsOf("nobody")], [3, 0]);
});

Deno.test("the leaderboard goes by rating, and counts every game between two", () => {
  const board = after("AB");
  const order = () => board.byRating().map(({ name }) => name).join("");
  assert.equal(order(), "AB");
  board.add("B", "A");
  assert.deepEqual(board.byRating().map(({ rank }) => rank), [1, 1]);
  board.add("B", "A");
  assert.equal(order(), "BA");
  assert.equal(after("AB AB AB CA CA").byRating()[0]!.name, "C");
});

Deno.test("a removed name leaves no gap in the ranks, and its games count only in a round", () => {
  const removed = new Set<string>();
  const board = after("AB AB AC CA BC BC", removed);
  assert.equal(board.byRating()[0]!.name, "A");
  removed.add("A");
  const told = (rows: ReturnType<typeof board.byWins>) =>
    rows.map(({ rank, name, wins, losses }) => `${rank} ${name} ${wins}-${losses}`);
  assert.deepEqual(told(board.byWins()), ["1 B 2-2", "2 C 1-3"]);
  assert.deepEqual(told(board.byRating()), ["1 B 2-0", "2 C 0-2"]);
});
