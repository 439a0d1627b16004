import assert from "node:assert/strict";
import { builtInContender } from "../../../lib/battleships/referee/contender.ts";
import { randomLayout } from "../../../lib/battleships/rules/fleet.ts";
import { cellsOf, DOCKYARD, type Ship } from "../../../lib/battleships/rules/ship.ts";
import { bot, Fleet, formatCell, Random } from "../../../lib/mod.ts";
import { adviceFor } from "../../../players/battleships/coach/advice.ts";
import { runTrials, type Trials } from "../../../players/battleships/coach/rate.ts";
import { ratingOf, ratingText, sectionsOf } from "../../../players/battleships/coach/rating.ts";
import { LAYOUTS } from "../../../players/battleships/layouts.ts";
import { meanOf } from "../../../lib/common/statistics.ts";
import { answersTo } from "../../support/views.ts";

/** A faultless game that sinks the small fleet in this many shots. */
function gameOf(shots: number) {
  const misses = Array.from({ length: shots - 5 }, (_, n) => `J${n + 1}`);
  return answersTo(`${misses.join(" ")} A1 B1 A3 A4 A5`);
}

function trialsOf(name: string, shots: (number | undefined)[], changes: Partial<Trials> = {}) {
  const uniform = shots.map((count) => count === undefined ? undefined : gameOf(count));
  return { name, shooting: { uniform }, hiding: { density: [gameOf(9)] }, faults: [], ...changes };
}

const rated = (...entrants: Trials[]) =>
  ratingOf(entrants, [trialsOf("ai", [5, 7]), trialsOf("ai:density", [6, 12])], {
    seed: 4,
    games: 3,
  });

Deno.test("a rating leaves out broken games, and counts an unsunk fleet as one shot more", () => {
  const hiding = { density: [gameOf(9), gameOf(9), answersTo("J1 J2")] };
  const rating = rated(trialsOf("me", [6, undefined, 10], { hiding, faults: ["It crashed."] }));
  assert.deepEqual(sectionsOf(rating).map(({ rows, notes }) => [...rows.map(String), ...notes]), [
    ["Player,Uniform", "me,8.0 ± 2.0", "ai,6.0 ± 1.0", "ai:density,9.0 ± 3.0"],
    [
      "Player,ai:density",
      "me,7.0 ± 2.0",
      "Uniform layouts,9.0 ± 3.0",
      "me won 1 game before it was sunk, so its true figures are a little higher.",
    ],
    [
      "These games show none of the faults that are looked for.",
      "It broke off 1 game. It crashed.",
    ],
  ]);
  assert.match(ratingText(rating), /^Shooting: .* over 3 games each[^]*The seed was 4\.$/);
});

Deno.test("a rating explains every kind of layout", () => {
  const text = ratingText(rated(trialsOf("me", [6])));
  for (const name of Object.keys(LAYOUTS)) assert.match(text, new RegExp(`^  ${name}: `, "m"));
});

Deno.test("two entrants are told apart only beyond two standard errors, game by game", () => {
  const verdict = (a: number[], b: number[]) =>
    sectionsOf(rated(trialsOf("a", a), trialsOf("b", b)))[0]!.notes[0]!.split(", ")[1];
  assert.equal(verdict([5, 5], [7, 9]), "a shoots better.");
  assert.equal(verdict([7, 9], [5, 5]), "b shoots better.");
  assert.equal(verdict([5, 5], [6, 8]), "these games cannot tell the two apart.");
  assert.equal(verdict([5], [9]), "these games cannot tell the two apart.");
  const { difference } = rated(trialsOf("a", [5, 9, 6]), trialsOf("b", [7, undefined, 10]));
  assert.deepEqual(difference!.shooting, { uniform: { mean: -3, error: 1 } });
});

Deno.test("advice comes dearest first, and not below a tenth of a shot a game", () => {
  const adviceOver = (games: number) => {
    const wasteful = answersTo("J9 I10 J10 J9 J9 A1 B1 A3 A4 A5");
    const shooting = { uniform: [wasteful, ...Array(games - 1).fill(gameOf(5))] };
    return adviceFor(trialsOf("me", [], { shooting }), meanOf([5, 7]))
      .map(({ id, cost }) => `${id} ${cost.toFixed(2)}`);
  };
  assert.deepEqual(adviceOver(8), ["repeats 0.25", "no-room 0.13"]);
  assert.deepEqual(adviceOver(11), ["repeats 0.18"]);
});

Deno.test("a habit of placement is named", () => {
  const random = new Random(1);
  const habitsOf = (isKept: (ship: Ship) => boolean) => {
    const learning = Array.from({ length: 20 }, () => {
      let ships: readonly Ship[];
      do ships = randomLayout(random, DOCKYARD.slice(3)); while (!ships.every(isKept));
      return answersTo(ships.flatMap(cellsOf).map(formatCell).join(" "), Fleet.of(ships));
    });
    return adviceFor(trialsOf("me", [5], { hiding: { learning } }), meanOf([40, 42]))[0]!.text;
  };
  assert.match(
    habitsOf(({ direction, y }) => direction === "across" && y < 5),
    /It lays most ships across\. It favours the top\..* It leaves ships in the dockyard\./,
  );
  assert.match(
    habitsOf(({ direction, x }) => direction === "down" && x >= 5),
    /It lays most ships down\. It favours the right\./,
  );
});

Deno.test("two broken games in a match are forgiven, unless they are all of it", async () => {
  const faultsOf = async (broken: number, games: number) => {
    const good = builtInContender(bot("ai:hunt", 1), {});
    let left = broken;
    const connect = () => left-- > 0 ? Promise.resolve({ reason: "Gone." }) : good.connect();
    const entrant = { name: "it", open: () => Promise.resolve({ ...good, connect }) };
    const { signal } = new AbortController();
    return (await runTrials(entrant, { games, seed: 1, hides: false, onGame() {}, signal })).faults;
  };
  assert.deepEqual(await faultsOf(2, 3), ["Gone.", "Gone."]);
  await assert.rejects(faultsOf(3, 4), /it cannot be rated. Gone./);
  await assert.rejects(faultsOf(2, 2), /it cannot be rated/);
});

Deno.test("layouts are counted if at most half of them differ", () => {
  const textFor = (...rows: number[]) => {
    const learning = rows.map((row) =>
      answersTo(`A${row} B${row}`, Fleet.of([`tug A${row} across`]))
    );
    return adviceFor(trialsOf("me", [5], { hiding: { learning } }), meanOf([40, 42]))[0]!.text;
  };
  assert.match(textFor(1, 1), /^It used only one layout\./);
  assert.match(textFor(1, 2, 1, 2), /^It used only 2 layouts\./);
  assert.doesNotMatch(textFor(1, 2, 1), /It used only/);
});
