import assert from "node:assert/strict";
import { CELLS, formatCell, indexOf } from "../../../lib/battleships/rules/cell.ts";
import { Defender } from "../../../lib/battleships/rules/defender.ts";
import type { Answer } from "../../../lib/battleships/rules/message.ts";
import { parseShip } from "../../../lib/battleships/rules/ship.ts";
import { NEW_GAME } from "../../../lib/battleships/rules/view.ts";
import { Random } from "../../../lib/common/random.ts";
import { meanOf } from "../../../lib/common/statistics.ts";
import { adviceFor } from "../../../players/battleships/coach/advice.ts";
import { ratingOf, sectionsOf } from "../../../players/battleships/coach/rating.ts";
import { ratingPage } from "../../../players/battleships/coach/rating_page.tsx";
import { target } from "../../../players/battleships/coach/sparring.ts";
import { textOf } from "../../support/html.ts";
import { answersTo, SMALL_FLEET } from "../../support/views.ts";

const trialsOf = (...games: Answer[][]) => ({
  name: "me",
  shooting: { uniform: games },
  hiding: { learning: games },
  faults: [],
});

Deno.test("a target fires at every cell but those beside its first hit, and so never wins", async () => {
  const partner = target(SMALL_FLEET.ships, new Random(1));
  const defender = new Defender([parseShip("tug E5 across")]);
  const shots: Answer[] = [];
  while (shots.length < 110) {
    shots.push(
      defender.answer(
        await partner.chooseShot({ ...NEW_GAME, shots }, new AbortController().signal),
      ),
    );
  }
  assert.ok(shots.every(({ type }) => type !== "destroyed"));
  assert.ok(shots.slice(0, 96).every(({ type }) => type !== "repeat"));
  assert.equal(shots.at(-1)!.type, "repeat");
});

Deno.test("leaving a hit costs the shots that finishing it at once would have saved", () => {
  const hunt = CELLS.filter((cell) => cell.x > 3 && indexOf(cell) < 50).map(formatCell).join(" ");
  const game = answersTo(`A1 A3 ${hunt} B1 A4 A5`);
  const advice = adviceFor(trialsOf(game, game), meanOf([35, 35]));
  assert.deepEqual(advice.map(({ id }) => id), ["follow-up"]);
  // Finishing both ships takes five hits, and misses at no more than the six cells beside them.
  assert.ok(advice[0]!.cost >= 24 && advice[0]!.cost <= 30, `${advice[0]!.cost} shots`);
});

Deno.test("a rating's page has the advice with its cost, and maps of first shots and of ships", () => {
  const trials = trialsOf(answersTo("J1 J1 A1 B1 A3 A4 A5"), answersTo("I1 I1 A1 B1 A3 A4 A5"));
  const rating = ratingOf([trials], [trials], { seed: 1, games: 2 });
  assert.deepEqual(sectionsOf(rating).at(-1)!.notes, [
    "Costs 1.0 ± 0.0 shots a game: It fires at cells that it has already shot.",
  ]);
  const text = textOf(ratingPage(rating, [trials], []));
  assert.match(text, /Its first 20 shots [^\d]* 1 100 100 0 0 0 0 0 0 50 50 2 /);
  assert.match(text, /Its ships [^\d]* 1 100 100 0 0 0 0 0 0 0 0 2 /);
});
