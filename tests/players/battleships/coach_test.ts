import assert from "node:assert/strict";
import { builtInContender } from "../../../lib/battleships/referee/contender.ts";
import { CELLS } from "../../../lib/battleships/rules/cell.ts";
import { Defender } from "../../../lib/battleships/rules/defender.ts";
import { narrateReview, splitLead } from "../../../lib/battleships/rules/review.ts";
import { NEW_GAME } from "../../../lib/battleships/rules/view.ts";
import { Failure } from "../../../lib/common/errors.ts";
import { bot, Fleet, type NewPlayer, parseCell, Random, untriedCells } from "../../../lib/mod.ts";
import { runTrials } from "../../../players/battleships/coach/rate.ts";
import { ratingOf } from "../../../players/battleships/coach/rating.ts";
import { spar } from "../../../players/battleships/coach/sparring.ts";
import { reviewOf } from "../../../players/battleships/hint.ts";
import { puppet } from "../../support/peer.ts";

const OPTIONS = { games: 12, seed: 1, onGame() {}, signal: new AbortController().signal };

const trialsOf = (newPlayer: () => NewPlayer, hides = true) =>
  runTrials({ name: "it", open: () => Promise.resolve(builtInContender(newPlayer(), {})) }, {
    ...OPTIONS,
    hides,
  });

const reference = await trialsOf(() => bot("ai", 1), false);
const rate = async (...players: (() => NewPlayer)[]) =>
  ratingOf(await Promise.all(players.map((it) => trialsOf(it))), [reference], OPTIONS);

Deno.test("each fault is named with its cost, and a sound bot gets no advice", async () => {
  const random = new Random(1);
  const careless = () => () => ({
    placeFleet: () => Fleet.random(1),
    // Every tenth shot is its first again.
    chooseShot: ({ shots }: typeof NEW_GAME) =>
      shots.length % 10 === 9 ? shots[0]!.cell : random.pick(untriedCells(shots)),
  });
  const { advice, second, difference, shooting } = await rate(careless, () => bot("ai:density", 1));
  const costs = Object.fromEntries(advice.map(({ id, cost }) => [id, cost]));
  assert.deepEqual(Object.keys(costs).sort(), ["follow-up", "no-room", "placement", "repeats"]);
  assert.ok(Math.abs(costs.repeats! - shooting.uniform!.mean / 10) < 1);
  assert.match(advice.find(({ id }) => id === "placement")!.text, /only one layout/);
  assert.deepEqual(second!.advice, []);
  const gap = shooting.uniform!.mean - second!.shooting.uniform!.mean;
  assert.ok(Math.abs(difference!.shooting.uniform!.mean - gap) < 0.02);
});

Deno.test("a bot that never finishes cannot be rated", async () => {
  const stuck = () => () => ({ placeFleet: () => Fleet.random(1), chooseShot: () => CELLS[0]! });
  await assert.rejects(rate(stuck), /cannot be rated/);
});

Deno.test("a bout's fault is the entrant's own, and never its partner's", async () => {
  const sound = () => puppet(["tug A1 across"]);
  const quitter = () => ({
    ...sound(),
    chooseShot(): never {
      throw new Failure("Out of shots.");
    },
  });
  const { signal } = OPTIONS;
  assert.equal((await spar(builtInContender(quitter, {}), sound, signal)).fault, "Out of shots.");
  assert.equal((await spar(builtInContender(sound, {}), quitter, signal)).fault, undefined);
});

Deno.test("a time-out on a busy machine counts in a rating only if it happens again", async () => {
  const sound = () => puppet(["tug A1 across"]);
  function faultAfter(lateStarts: number) {
    const entrant = builtInContender(sound, {});
    const late = { reason: "It was late.", doubt: "held-up" } as const;
    const connect = () => lateStarts-- > 0 ? Promise.resolve(late) : entrant.connect();
    return spar({ ...entrant, connect }, sound, OPTIONS.signal).then(({ fault }) => fault);
  }
  assert.deepEqual([await faultAfter(1), await faultAfter(2)], [undefined, "It was late."]);
});

Deno.test("a review marks waste, and splits the lead exactly into aim and luck", () => {
  const answers = (names: string) => {
    const defender = new Defender(Fleet.of(["tug E5 across"]).ships);
    return names.split(" ").map((name) => defender.answer(parseCell(name)));
  };
  const shots = answers("A2 B1 A1 A2 E5 F5");
  const view = {
    ...NEW_GAME,
    phase: "over",
    shots,
    opponentShots: answers("A1 C3 D1 J9 J1"),
  } as const;
  const review = reviewOf(view)!;
  assert.deepEqual(review.you.map(({ waste }) => waste ?? "").join(), ",,no-room,repeat,,");
  assert.ok(review.you.every(({ chance, bestChance }) => chance <= bestChance));
  assert.ok(review.you[5]!.chance > 0.3 && review.you[2]!.chance === 0);
  const { aim, luck } = splitLead(view, review);
  assert.ok(Math.abs(aim + luck - 2) < 1e-9 && luck > 1);
  assert.match(narrateReview(view, review), /^You ended 2 hits ahead.*wasted 2 shots, and they 0/);
});
