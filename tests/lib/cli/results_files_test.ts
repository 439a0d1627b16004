import assert from "node:assert/strict";
import { formatShots } from "../../../lib/battleships/referee/moves.ts";
import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import { entrantGames } from "../../../lib/cli/entrant_games.ts";
import { readJudgedResults } from "../../../lib/cli/results_files.ts";
import { headerLine } from "../../../lib/tournament/results.ts";
import { scratchFile } from "../../support/files.ts";
import { headerOf, resultsOf } from "../../support/results.ts";
import { tableTest } from "../../support/table.ts";

const HEADER = headerOf(["Ann", "Bob", "Cat"], 2);
const STYLE = { followUp: 1 };
/** Ann plays Bob in games 1 and 2, and Cat in 3 and 4. */
const GAMES = resultsOf([STYLE, STYLE, STYLE], [[0, 1], [0, 2]], 2);
const ALL_MISSES = formatShots(CELLS.slice(0, 80).map((cell) => ({ type: "miss", cell })));

const fileOf = (...lines: object[]) =>
  scratchFile("results.jsonl", lines.map((line) => `${JSON.stringify(line)}\n`).join(""));

/** A game with four audits of Ann's opponent. Four make a suspect, and eight are proof. */
const audited = (game: number) => ({
  ...GAMES[game - 1]!,
  audits: Array(4).fill({ player: game <= 2 ? 1 : 2, moves: ALL_MISSES }),
});

tableTest(
  "only proof voids an entrant's games, and a copy of a line adds none",
  (games: readonly number[]) => {
    const entries = [...readJudgedResults(fileOf(
      headerLine(HEADER),
      ...GAMES.filter(({ game }) => !games.includes(game)),
      ...games.map(audited),
    ))];
    return entries.flatMap(({ result }) => result?.void ? result.game : []);
  },
  [
    [[1], []],
    [[1, 1], []],
    [[1, 3], []],
    [[1, 2], [1, 2]],
    [[1, 3, 4], [3, 4]],
  ],
);

Deno.test("the games before a damaged line are judged, and then that line is refused", () => {
  const entries = readJudgedResults(
    fileOf(headerLine(HEADER), audited(1), audited(2), { ...audited(3), game: 99 }),
  );
  const reasons: unknown[] = [];
  assert.throws(() => {
    for (const { result } of entries) if (result) reasons.push(result.void?.split(",")[0]);
  }, /results.jsonl:4: Game 99 is not one of the tournament's/);
  assert.deepEqual(reasons, ["Bob is disqualified", "Bob is disqualified"]);
});

Deno.test("an entrant that could not play is known, however its accent is encoded", () => {
  const name = "Zoé".normalize("NFD");
  const unplayable = [{ name, status: "did-not-build", reason: "No.", output: [] }];
  const path = fileOf(headerLine({ ...HEADER, unplayable }), ...GAMES);
  for (const typed of [name, name.normalize()]) {
    assert.throws(() => [...entrantGames(path, typed, undefined)], /holds no games of Zo/);
  }
});
