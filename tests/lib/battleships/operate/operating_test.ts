import assert from "node:assert/strict";
import { BATTLESHIPS_CHECKER as CHECKER } from "../../../../lib/battleships/check/checker.ts";
import { marksFor } from "../../../../lib/check/marks.ts";
import { failuresIn } from "../../../../lib/check/result.ts";
import { launchedSubject } from "../../../../lib/check/subject.ts";
import { Gate } from "../../../../lib/common/gate.ts";
import type { Role } from "../../../../lib/common/role.ts";
import { CannotTest } from "../../../../lib/programs/evidence.ts";
import {
  entersMoves,
  formatRecipes,
  parseRecipes,
  type Recipe,
} from "../../../../lib/programs/operate/recipe.ts";
import { holdTrial } from "../../../../lib/programs/trial.ts";
import { fakeMachine } from "../../../support/fake_machine.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { SUNK } from "../check/student_bot.ts";
import { askFor, askNumber, consoleGame, lineOf, NAMES, type Style } from "./console_game.ts";
import { answering, byMenu, MISTAKES, SQUARES, STYLES } from "./styles.ts";

const LIMITS = { startupMs: 15_000, signal: new AbortController().signal, usualPort: 3333 };

async function trialOf(style: Style, role: Role, given: { recipe?: Recipe; input?: string } = {}) {
  const fake = fakeMachine(consoleGame(style));
  const start = { label: "Game", command: { words: ["game"] }, input: given.input ?? "", role };
  const options = { ...LIMITS, ...given, machine: fake.machine, rehearser: CHECKER.rehearser };
  const { best } = await holdTrial([[start]], {
    ...options,
    mayAsk: true,
    onlyServersListen: true,
  });
  return { ...fake, ...best };
}

async function checked(style: Style, role: Role = "client", seed = 1) {
  const { launch, machine, verdict, failure } = await trialOf(style, role);
  assert.notEqual(verdict, "failed", failure?.message);
  const cases = CHECKER.cases.map(({ id }) => id);
  const options = { ...LIMITS, cases, seed, timeoutMs: 3000, gate: new Gate() };
  const result = await CHECKER.check(launchedSubject(launch, machine, LIMITS), options);
  const { mark } = marksFor({ story: [], results: [result], missingRoles: [] }, CHECKER);
  return { ...result, launch, mark, failed: failuresIn(result).map(({ id }) => id) };
}

for (const [name, [style, turn]] of Object.entries(STYLES)) {
  virtualTest(`a correct game is operated, and gets full marks: ${name}`, async () => {
    for (const role of ["client", "server"] as const) {
      const { launch: { recipe }, mark, cases, failed } = await checked(style, role);
      assert.deepEqual([mark, failed], [100, []]);
      assert.deepEqual([...new Set(recipe!.turn.flatMap(({ answers }) => answers))], turn);
      const unrun = cases.filter(({ verdict, isOpenPoint }) =>
        verdict === "not run" && !isOpenPoint
      );
      assert.deepEqual(unrun.map(({ id }) => id), ["attacking.on-board", "attacking.touching"]);
    }
  });
}

for (const [id, Bot] of Object.entries(MISTAKES)) {
  virtualTest(
    `an operated game's own mistake is named, with one mark on any seed: ${id}`,
    async () => {
      const [first, second] = [
        await checked({ ...SQUARES, Bot }),
        await checked({ ...SQUARES, Bot }, "server", 2),
      ];
      assert.deepEqual([first.failed, second.failed], [[id], [id]]);
      assert.equal(first.mark, second.mark);
    },
  );
}

virtualTest("a crash on one of our shots costs nothing", async () => {
  const shot: Style["shot"] = async (system) => {
    const cell = await SQUARES.shot!(system);
    if (cell.join() === "4,0") throw new Error("ArrayIndexOutOfBoundsException");
    return cell;
  };
  assert.equal((await checked({ ...SQUARES, shot })).mark, 100);
});

virtualTest("a crash within Java's own painting costs nothing", async () => {
  let sinkings = 0;
  const Bot = answering((all) => {
    if (all[0] !== SUNK || ++sinkings !== 2) return all;
    throw new Error("NullPointerException\n\tat javax.swing.RepaintManager.paint(R.java:1)");
  });
  assert.deepEqual((await checked({ ...SQUARES, Bot })).failed, []);
  assert.ok(sinkings > 2);
});

virtualTest("ships that land in the wrong place leave no mark, rather than a low one", async () => {
  const misplacings = [(cells: number[][]) => lineOf([2, 9], cells.length, true), () => [[20, 20]]];
  for (const misplace of misplacings) {
    const ship: Style["ship"] = async (...asked) => misplace(await SQUARES.ship!(...asked));
    await assert.rejects(
      checked({ ...SQUARES, ship, isCareless: true }),
      (error) => error instanceof CannotTest && /ships are not where we meant/.test(error.message),
    );
  }
});

virtualTest(
  "a wreck that is reported wrongly is its own fault, wherever the ship landed",
  async () => {
    const ship: Style["ship"] = async (...asked) =>
      (await SQUARES.ship!(...asked)).map(([x, y]) => [9 - x!, y!]);
    const { failed } = await checked({ ...SQUARES, ship, Bot: MISTAKES["defending.wreck-extent"] });
    assert.deepEqual(failed, ["defending.wreck-extent"]);
  },
);

virtualTest("a question that we cannot answer is quoted", async () => {
  const shot: Style["shot"] = async (system) =>
    (await askFor(system, "Spell? ", /^xyzzy$/)).map(Number);
  const { verdict, hasAsked, failure } = await trialOf({ role: byMenu, shot }, "client");
  assert.deepEqual([verdict, hasAsked], ["failed", true]);
  assert.equal(failure!.state.stuck, 'We could not work out what to type after "Spell?".');
});

virtualTest("what we tried in vain is kept as a draft that can be read back", async () => {
  const shot: Style["shot"] = async (system) =>
    (await askFor(system, "Spell? ", /^xyzzy$/)).map(Number);
  const { draft } = await trialOf({ role: byMenu, shot }, "client");
  const { setUp } = parseRecipes("", formatRecipes({ client: draft })).client!;
  assert.deepEqual(setUp.map(({ prompt }) => prompt), [">", "IP address:", "Spell?"]);
  assert.deepEqual(setUp[1]!.answers, ['"{host}"']);
});

for (
  const complaint of [
    "UnknownHostException: client",
    "socket.gaierror: [Errno -2]",
    "client: Name or service not known",
    "Error: getaddrinfo ENOTFOUND client",
  ]
) {
  virtualTest(`a failed look-up is blamed on an earlier answer: ${complaint}`, async () => {
    const role: Style["role"] = async (system) => {
      const host = await system.ask("Their computer: ");
      for (const name of NAMES.slice(1)) await system.ask(`Bring the ${name} along? [y/n] `);
      if (host !== "127.0.0.1") throw new Error(complaint);
      return host;
    };
    const { verdict, starts } = await trialOf({ role }, "client");
    assert.deepEqual([verdict, starts.length], ["plays", 2]);
  });
}

virtualTest("a program that pauses for ever is given up on, with no mark", async () => {
  let turns = 0;
  const afterTurn: Style["afterTurn"] = async (system) => {
    if (++turns > 30) { while (true) await system.ask("Press Enter to continue"); }
  };
  await assert.rejects(checked({ ...SQUARES, afterTurn }), CannotTest);
});

virtualTest("a shot that it could not read, and skipped, is tried in another form", async () => {
  const shot: Style["shot"] = async (system) => {
    const cell = /^(\d),(\d)$/.exec(await system.ask("Your shot: "))?.slice(1).map(Number);
    if (!cell) system.print("Invalid. You lose your turn.\n");
    return cell ?? new Promise(() => {});
  };
  assert.equal((await checked({ role: byMenu, shot })).mark, 100);
});

virtualTest("typed input may have a tab in it", async () => {
  const shot: Style["shot"] = async (system) =>
    (await askFor(system, "Shot: ", /^(\d) (\d)$/)).map(Number);
  const { verdict } = await trialOf({ role: byMenu, shot }, "client", { input: "x\ty\n\a\n" });
  assert.equal(verdict, "plays");
});

virtualTest("a menu's AI is taken, wherever it comes", async () => {
  const menu = "1 - Server (human)\n2 - Client (human)\n3 - Server (bot)\n4 - Client (bot)\n";
  const role: Style["role"] = async (system) =>
    await askNumber(system, menu) % 2 ? undefined : "127.0.0.1";
  for (const [wanted, key] of [["client", "4"], ["server", "3"]] as const) {
    const { typed, launch } = await trialOf({ role }, wanted);
    assert.deepEqual([typed, entersMoves(launch.recipe)], [[key], false]);
  }
});

virtualTest("a bot whose ships are typed keeps the cases about aiming", async () => {
  const { launch, cases, mark } = await checked({ ...SQUARES, shot: undefined });
  assert.deepEqual([mark, launch.recipe!.turn, launch.recipe!.hasStandardLayout], [100, [], true]);
  assert.equal(cases.find(({ id }) => id === "attacking.touching")!.verdict, "pass");
});

virtualTest(
  "a recipe is read back and reused in one start, and a wrong one is replaced",
  async () => {
    const learnt = (await trialOf(SQUARES, "client")).launch.recipe!;
    const text = formatRecipes({ client: learnt });
    const again = await trialOf(SQUARES, "client", {
      recipe: parseRecipes("recipe.txt", text).client,
    });
    assert.deepEqual([again.verdict, again.starts.length], ["plays", 1]);
    const wrong = parseRecipes("recipe.txt", text.replace("{y:1}", "{y:0}")).client;
    const mended = await trialOf(SQUARES, "client", { recipe: wrong });
    assert.equal(formatRecipes({ client: mended.launch.recipe }), text);
  },
);

virtualTest("a person's recipe can operate what we could not", async () => {
  const shot: Style["shot"] = async (system) =>
    (await askFor(system, "Spell? ", /^zap (\d)@(\d)$/)).map(Number);
  const text =
    '[client]\n> => "2"\nIP address: => "{host}"\n[client, each turn]\nSpell? => "zap {x:0}@{y:0}"';
  const { verdict, starts } = await trialOf({ role: byMenu, shot }, "client", {
    recipe: parseRecipes("", text).client,
  });
  assert.deepEqual([verdict, starts.length], ["plays", 1]);
});

virtualTest(
  "given input is typed as it is, and guessing takes over only if it falls short",
  async () => {
    const style = { role: byMenu, shot: SQUARES.shot };
    const whole = await trialOf(style, "client", { input: "2\n{host}\nA1\nA2\n" });
    assert.deepEqual([whole.launch.recipe, whole.typed], [undefined, [
      "2",
      "127.0.0.1",
      "A1",
      "A2",
    ]]);
    const short = await trialOf(style, "client", { input: "2\n{host}\n" });
    assert.deepEqual([short.launch.input, entersMoves(short.launch.recipe)], ["", true]);
  },
);
