import assert from "node:assert/strict";
import { BATTLESHIPS_CHECKER as CHECKER } from "../../../../lib/battleships/check/checker.ts";
import { marksFor } from "../../../../lib/check/marks.ts";
import { failuresIn } from "../../../../lib/check/result.ts";
import { Gate } from "../../../../lib/common/gate.ts";
import { changed } from "./changes.ts";
import { LOCAL_MISTAKES, TOTAL_MISTAKES } from "./mistakes.ts";
import { ODDITIES } from "./oddities.ts";
import { StudentBot, subjectOf } from "./student_bot.ts";

/** To save time, only one program in four gets a second seed, unless SEEDS lists some for all. */
function seedsFor(index: number) {
  return Deno.env.get("SEEDS")?.split(" ").map(Number) ?? (index % 4 ? [1] : [1, 2]);
}

/** A bot in memory answers before any timer can fire, so a short limit is safe on any machine. */
async function checked(
  bot: typeof StudentBot,
  seed: number,
  cases = CHECKER.cases.map(({ id }) => id),
) {
  const options = {
    cases,
    seed,
    timeoutMs: 20,
    gate: new Gate(),
    signal: new AbortController().signal,
  };
  const result = await CHECKER.check(subjectOf(bot, seed), options);
  const { mark } = marksFor({ story: [], results: [result], missingRoles: [] }, CHECKER.weights);
  return { ...result, mark: mark!, failures: failuresIn(result) };
}

/** Runs every program at once, since a check mostly sleeps, and gathers all that is wrong. */
async function complaints<T>(
  programs: Record<string, T>,
  test: (program: T, seeds: number[]) => Promise<void>,
) {
  const found = await Promise.all(
    Object.entries(programs).map(([name, program], index) =>
      test(program, seedsFor(index)).then(
        () => [],
        ({ message }) => [`${name}: ${message.replace(/\s+/g, " ").slice(0, 330)}`],
      )
    ),
  );
  return found.flat().join("\n");
}

const marksWithin =
  (low: number, high: number) =>
  async ([bot, id, cause]: [typeof StudentBot, string, RegExp], seeds: number[]) => {
    const results = await Promise.all(seeds.map((seed) => checked(bot, seed)));
    for (const { failures, mark, seed } of results) {
      assert.equal(
        failures.map(({ id }) => id).join(),
        id,
        `seed ${seed}: ${failures.map((f) => `${f.id} ${f.detail}`)}`,
      );
      assert.match(failures[0]!.evidence!.cause ?? "", cause);
      assert.ok(mark >= low && mark <= high, `a mark of ${mark}`);
    }
    const marks = results.map(({ mark }) => mark);
    assert.equal(new Set(marks).size, 1, `marks of ${marks}`);
  };

async function onlyNotes([bot, notes]: [typeof StudentBot, string[]], seeds: number[]) {
  for (const { cases, mark } of await Promise.all(seeds.map((seed) => checked(bot, seed)))) {
    const noted = cases.filter(({ verdict }) => verdict === "note" || verdict === "fail")
      .map(({ id }) => id);
    assert.deepEqual([mark, noted.filter((id) => id !== "framing.bad-input")], [100, notes]);
  }
}

async function failsAlone([bot, id]: [typeof StudentBot, string, RegExp]) {
  assert.ok((await checked(bot, 1, [id])).failures.some((failure) => failure.id === id));
}

Deno.test("programs get the right case, cause and mark", async (test) => {
  // All start at once, so that their waits overlap.
  const claims = {
    "one local mistake fails one case, gets its cause, and leaves the same 75% or more": complaints(
      LOCAL_MISTAKES,
      marksWithin(75, 99),
    ),
    "a program that cannot exchange a frame gets next to nothing": complaints(
      TOTAL_MISTAKES,
      marksWithin(0, 5),
    ),
    "odd but legal programs get notes, and full marks": complaints(ODDITIES, onlyNotes),
    "a case that failed fails again when it is run alone": complaints(LOCAL_MISTAKES, failsAlone),
  };
  await Promise.all(Object.values(claims));
  for (const [claim, found] of Object.entries(claims)) {
    await test.step(claim, async () => assert.equal(await found, ""));
  }
});

Deno.test("a time-out costs nothing unless it happens again", async () => {
  let games = 0;
  const slowOnce = changed({
    play(bot) {
      games++;
      return games === 3 ? new Promise(() => {}) : StudentBot.prototype.play.call(bot);
    },
  });
  assert.equal((await checked(slowOnce, 1)).mark, 100);
});
