import assert from "node:assert/strict";
import { Leaderboard } from "../../../../lib/battleships/lobby/leaderboard.ts";

/** Each game is the winner's letter and then the loser's. */
function after(games: string) {
  const board = new Leaderboard();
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
