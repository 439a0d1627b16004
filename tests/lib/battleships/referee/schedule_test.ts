import assert from "node:assert/strict";
import { auditsDue } from "../../../../lib/battleships/referee/audits.ts";
import {
  type BattleshipsTournament,
  scheduleOf,
} from "../../../../lib/battleships/referee/schedule.ts";
import { AT, STAGES } from "../../../../lib/battleships/referee/shot_counts.ts";
import { SkillMargins } from "../../../../lib/battleships/referee/skill_margins.ts";
import { type Attack, fitSkills } from "../../../../lib/battleships/referee/skills.ts";
import { tableTest } from "../../../support/table.ts";

type Settings = Partial<BattleshipsTournament> & { field: number };

const tournamentOf = ({ field, ...changes }: Settings): BattleshipsTournament => ({
  kind: "battleships",
  seed: 1,
  games: 1,
  matchSize: 100,
  gauntlet: false,
  entrants: Array.from({ length: field }, (_, n) => ({ name: `${n}`, source: "ai" })),
  ...changes,
});

tableTest("who meets whom, with late entrants last", (settings: Settings) => {
  const schedule = scheduleOf(tournamentOf(settings));
  const games = [...schedule.matches()].flatMap(({ players, games }) =>
    Array(games).fill(players.join(""))
  );
  assert.equal(games.length, schedule.games);
  return games.join(" ");
}, [
  [{ field: 4 }, "01 02 03 12 13 23"],
  [{ field: 4, firstLate: 3 }, "01 02 12 03 13 23"],
  [{ field: 4, gauntlet: true }, "01 02 03"],
  [{ field: 4, gauntlet: true, firstLate: 2 }, "01 02 03"],
  [{ field: 3, gauntlet: true, games: 3, matchSize: 2 }, "01 01 01 02 02 02"],
]);

function auditsOf(settings: Settings, player: number) {
  const tournament = tournamentOf(settings);
  return [...scheduleOf(tournament).matches()].filter(({ players }) => players.includes(player))
    .flatMap((match) => auditsDue(tournament, match, player));
}

tableTest("how many audits the first and last entrants have", (settings: Settings) => {
  return [0, settings.field - 1].map((player) => auditsOf(settings, player).length);
}, [
  [{ field: 2 }, [6, 6]],
  [{ field: 2, games: 7 }, [7, 7]],
  [{ field: 16 }, [12, 12]],
  [{ field: 17 }, [6, 6]],
  [{ field: 2, games: 349 }, [13, 13]],
  [{ field: 2, games: 1000 }, [24, 24]],
  [{ field: 5, games: 100, gauntlet: true }, [16, 12]],
]);

Deno.test("a sequential test has its audits in its first ten games", () => {
  const games = auditsOf({ field: 2, games: 1000, sprtElo: 50 }, 0);
  assert.deepEqual(games, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
});

/** The margin of a shooter that makes 10 hits in each game, give or take `stray`, where 10 are due. */
function marginOf([games, shots, stray]: readonly [number, number, number]) {
  const attack = (games: number, hits: number): Attack => {
    const counts = new Float64Array(AT.firedAt);
    [counts[AT.shots], counts[AT.hits]] = [games * shots, hits];
    return { shooter: 0, target: 1, counts, games };
  };
  const totals = [attack(games, 10 * games)];
  const sample = Array.from(
    { length: games },
    (_, n) => attack(1, n % 2 ? 10 + stray : 10 - stray),
  );
  const fit = {
    ...fitSkills(2, totals),
    paces: [1, 1],
    costs: [[], Array(STAGES).fill(shots / 10)],
  };
  return new SkillMargins(fit, totals).shooting({ totals, sample })?.toFixed(3);
}

tableTest("a margin needs six games and 200 shots, and grows as games stray", marginOf, [
  [[5, 100, 0], undefined],
  [[10, 19.9, 0], undefined],
  // Student's t over the hits, with one more for the prior: 2.77 / 61 and 2.31 / 101.
  [[6, 100, 0], "0.045"],
  [[10, 20, 0], "0.023"],
  // 2.31 × √(10 × 9 × 10/8 ÷ 0.75 + 1) / 101.
  [[10, 20, 3], "0.281"],
]);
