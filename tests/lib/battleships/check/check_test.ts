import assert from "node:assert/strict";
import { BATTLESHIPS_CHECKER as CHECKER } from "../../../../lib/battleships/check/checker.ts";
import { marksFor } from "../../../../lib/check/marks.ts";
import { failuresIn } from "../../../../lib/check/result.ts";
import { Gate } from "../../../../lib/common/gate.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { changed } from "./changes.ts";
import { LOCAL_MISTAKES, TOTAL_MISTAKES } from "./mistakes.ts";
import { ODDITIES } from "./oddities.ts";
import { StudentBot, subjectOf } from "./student_bot.ts";

/** To save time, only one program in four gets a second seed, unless SEEDS lists some for all. */
function seedsFor(index: number) {
  return Deno.env.get("SEEDS")?.split(" ").map(Number) ?? (index % 4 ? [1] : [1, 2]);
}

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
  const { mark, deduction } = marksFor({ story: [], results: [result], missingRoles: [] }, CHECKER);
  return { ...result, mark: mark!, deduction, failures: failuresIn(result) };
}

/** Tests every program, and fails with all that is wrong. */
async function assertAll<T>(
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
  assert.equal(found.flat().join("\n"), "");
}

const marksWithin =
  (low: number, high: number) =>
  async ([bot, id, cause]: [typeof StudentBot, string, RegExp], seeds: number[]) => {
    const results = await Promise.all(seeds.map((seed) => checked(bot, seed)));
    for (const { failures, mark, deduction, seed } of results) {
      assert.equal(
        failures.map(({ id }) => id).join(),
        id,
        `seed ${seed}: ${failures.map((f) => `${f.id} ${f.detail}`)}`,
      );
      assert.match(failures[0]!.evidence!.cause ?? "", cause);
      assert.ok(mark + deduction >= low && mark <= high, `a mark of ${mark}`);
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

virtualTest(
  "one local mistake fails one case, gets its cause, and earns the same 75% or more",
  () => assertAll(LOCAL_MISTAKES, marksWithin(75, 99)),
);

virtualTest(
  "a program that cannot exchange a frame gets next to nothing",
  () => assertAll(TOTAL_MISTAKES, marksWithin(0, 5)),
);

virtualTest(
  "odd but legal programs get notes, and full marks",
  () => assertAll(ODDITIES, onlyNotes),
);

virtualTest(
  "a case that failed fails again when it is run alone",
  () => assertAll(LOCAL_MISTAKES, failsAlone),
);

virtualTest("a time-out costs nothing unless it happens again", async () => {
  let games = 0;
  const slowOnce = changed({
    play(bot) {
      games++;
      return games === 3 ? new Promise(() => {}) : StudentBot.prototype.play.call(bot);
    },
  });
  assert.equal((await checked(slowOnce, 1)).mark, 100);
});

virtualTest("a mistake that ends an ordinary game costs more than one that does not", async () => {
  const marks = [];
  for (const name of ["crashing on HIT", "answering a repeat MISS"]) {
    const { mark, deduction } = await checked(LOCAL_MISTAKES[name]![0], 1);
    marks.push([mark, deduction]);
  }
  assert.deepEqual(marks, [[63, 15.8], [91.7, 0]]);
});

virtualTest("a fleet that is only now and then misplaced does not lose the fifth", async () => {
  let games = 0;
  const twoCarriers = changed({
    place: (bot) =>
      StudentBot.prototype.place.call(bot, ++games === 2 ? [[16, 2], [20, 5], [20, 5]] : undefined),
  });
  const { failures, deduction } = await checked(twoCarriers, 1, ["defending.legal-fleet"]);
  assert.deepEqual([failures.map(({ id }) => id), deduction], [["defending.legal-fleet"], 0]);
});

const startingBy = (isOurs: () => boolean) =>
  class extends StudentBot {
    static override role = "server" as const;
    override async starts() {
      const goesFirst = isOurs();
      await this.send([7, goesFirst ? 9 : 8]);
      return goesFirst;
    }
  };

virtualTest("a server that always lets one side start breaks a rule", async () => {
  for (const [isOurs, side] of [[true, "server"], [false, "client"]] as const) {
    const { failures, mark } = await checked(startingBy(() => isOurs), 1);
    assert.deepEqual([failures.map(({ id }) => id), mark], [["start.random"], 97.5]);
    assert.match(failures[0]!.detail!, new RegExp(`^The ${side} started in all \\d+ games`));
  }
});

virtualTest("a server whose dice are seeded from a slow clock is not taken for one", async () => {
  const began = performance.now();
  const { cases } = await checked(startingBy(() => performance.now() - began > 12_000), 1);
  assert.equal(cases.find(({ id }) => id === "start.random")!.verdict, "pass");
});
