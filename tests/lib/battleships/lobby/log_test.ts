import assert from "node:assert/strict";
import { LOBBY_FORMAT, lobbyResults } from "../../../../lib/battleships/lobby/log.ts";
import { linesOf } from "../../../support/files.ts";

function entriesOf(games: object[], ratedOnly = false, removed: string[] = []) {
  const usual = { type: "game", names: ["Ann", "Bo"], scores: [1, 0], moves: "", isRated: true };
  const events = [
    { ...LOBBY_FORMAT, type: "door", isOpen: true },
    ...games.map((game, n) => ({ ...usual, game: n + 1, ...game })),
    ...removed.map((name) => ({ type: "removed", name })),
  ];
  const lines = () => linesOf(events.map((event) => JSON.stringify(event)).join("\n"));
  return [...lobbyResults({ name: "log", lines }, { ratedOnly })];
}

Deno.test("a lobby's games become results, with or without those that are unrated", () => {
  const games = [{ names: ["ai", "Bo"], isRated: false }, {}];
  const told = (ratedOnly: boolean) =>
    entriesOf(games, ratedOnly).map(({ header, result }) =>
      String(result?.players ?? header.tournament.entrants.map(({ name }) => name))
    );
  assert.deepEqual([told(false), told(true)], [["ai,Bo,Ann", "0,1", "2,1"], ["Ann,Bo", "0,1"]]);
  assert.deepEqual(entriesOf([]), []);
});

Deno.test("a logged game needs two sides, though one may play their own program unrated", () => {
  assert.equal(
    entriesOf([{ names: ["Ann", "Ann"], isRated: false, forfeits: [{ seat: 1, reason: "" }] }])
      .length,
    2,
  );
  for (const game of [{ names: ["Ann", "Ann"] }, { forfeits: [{ seat: 2, reason: "" }] }]) {
    assert.throws(() => entriesOf([game]), /log:2: This game does not have two sides/);
  }
});

Deno.test("a removed visitor is in no ranking, and a replay does not give their name", () => {
  const games = [{ names: ["Ai", "Bo"] }, { names: ["ai", "Bo"], isRated: false }, {}];
  const names = (ratedOnly: boolean) =>
    entriesOf(games, ratedOnly, ["Ai"])[0]!.header.tournament.entrants.map(({ name }) => name);
  assert.deepEqual(names(false), ["(removed)", "Bo", "ai", "Ann"]);
  assert.deepEqual([names(true), entriesOf(games, true, ["Ai"]).length], [["Ann", "Bo"], 2]);
});
