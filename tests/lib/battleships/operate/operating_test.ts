import assert from "node:assert/strict";
import { BATTLESHIPS_CHECKER as CHECKER } from "../../../../lib/battleships/check/checker.ts";
import { CELLS, formatCell } from "../../../../lib/battleships/rules/cell.ts";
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
import type { HumanOperator } from "../../../../lib/programs/operate/human_operator.ts";
import { holdTrial } from "../../../../lib/programs/trial.ts";
import { fakeMachine, type System } from "../../../support/fake_machine.ts";
import { virtualTest } from "../../../support/virtual_time.ts";
import { changed } from "../check/changes.ts";
import { HIT, MISS, REPEAT, StudentBot, SUNK } from "../check/student_bot.ts";
import { askFor, askNumber, consoleGame, letter, lineOf, type Style } from "./console_game.ts";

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

const byMenu: Style["role"] = async (system) => {
  const [choice] = await askFor(system, "1) Host a game\n2) Join a game\n3) Quit\n> ", /^([12])$/);
  return choice === "2" ? await system.ask("IP address: ") : undefined;
};

const square = async (system: System, prompt: string) => {
  const [column, row] = await askFor(system, prompt, /^([A-J])(10|[1-9])$/, "Not a square!\n");
  return [letter(column), Number(row) - 1];
};

const SQUARES: Style = {
  role: byMenu,
  ship: async (system, name, length) =>
    lineOf(
      await square(system, `Where does your ${name} start? (e.g. B7): `),
      length,
      await system.ask("Horizontal or vertical? (h/v): ") === "h",
    ),
  shot: (system) => square(system, "Your shot: "),
};

const rowAndColumn = async (system: System) =>
  [await askNumber(system, "Row: "), await askNumber(system, "Column: ")].reverse();

const pair = async (system: System, prompt: string) =>
  (await askFor(system, prompt, /^(\d+),(\d+)$/, "Error.\n")).map((value) => Number(value) - 1);

/** A style, and the rules for each turn that must be learnt from it. */
const STYLES: Record<string, [Style, string[]]> = {
  "squares like B7": [SQUARES, ['"{x:A}{y:1}"']],
  "the same prompts for ships and shots, and a crash on anything but a number": [{
    role: async (system) =>
      await system.ask("Are you the server? (true/false)\n") === "true"
        ? undefined
        : await system.ask("Server: "),
    async ship(system, name, length) {
      system.print(`Placing ${name}\n`);
      const start = await rowAndColumn(system);
      return lineOf(start, length, await askNumber(system, "0 = across, 1 = down: ") === 0);
    },
    shot: rowAndColumn,
  }, ['"{y:0}"', '"{x:0}"']],
  "two ends, before it connects, with a form that only a complaint explains": [{
    role: byMenu,
    placesFirst: true,
    async ship(system, name) {
      const form = /^([a-j])(\d)-([a-j])(\d)$/;
      const ends = await askFor(
        system,
        `Both ends of the ${name}:\n`,
        form,
        "Bad. Try like b2-b5\n",
      );
      const [top, left, bottom, right] = ends.map((end, n) => n % 2 ? Number(end) : letter(end));
      return lineOf([left!, top!], right! - left! + bottom! - top! + 1, top === bottom);
    },
    shot: async (system) =>
      (await askFor(system, "Target:\n", /^([a-j])(\d)$/)).map((part, n) =>
        n ? Number(part) : letter(part)
      ).reverse(),
  }, ['"{y:a}{x:0}"']],
  "two ends, a number at a time": [{
    role: byMenu,
    async ship(system, name) {
      system.print(`Placing ${name}\n`);
      const ends = [];
      for (const prompt of ["Start row: ", "Start column: ", "End row: ", "End column: "]) {
        ends.push(await askNumber(system, prompt));
      }
      const [top, left, bottom, right] = ends;
      return lineOf([left!, top!], right! - left! + bottom! - top! + 1, top === bottom);
    },
    shot: rowAndColumn,
  }, ['"{y:0}"', '"{x:0}"']],
  "every cell of each ship": [{
    ...SQUARES,
    async ship(system, name, length) {
      const cells = [];
      while (cells.length < length) {
        cells.push(await square(system, `${name}, square ${cells.length + 1} of ${length}: `));
      }
      return cells;
    },
  }, ['"{x:A}{y:1}"']],
  "ships that it does not name, longest first": [{
    ...SQUARES,
    isLongestFirst: true,
    async ship(system, _, length) {
      const [x, y, way] = await askFor(system, "Next ship (x y H|V): ", /^(\d) (\d) ([HV])$/);
      return lineOf([Number(x), Number(y)], length, way === "H");
    },
  }, ['"{x:A}{y:1}"']],
  "a language that we do not know": [{
    role: async (system) =>
      await askNumber(system, "Valitse rooli:\n") === 1 ? await system.ask("Osoite:\n") : undefined,
    shot: (system) => pair(system, "Ammu:\n"),
  }, ['"{x:1},{y:1}"']],
  "a menu and a pause in every turn": [{
    role: byMenu,
    async shot(system) {
      await askFor(system, "1. Show the boards\n2. Fire\n3. Give up\nChoice: ", /^2$/);
      return square(system, "Square (A1-J10): ");
    },
    afterTurn: (system) => system.ask("Press Enter to continue"),
  }, ['"2"', '"{x:A}{y:1}"']],
  "a choice of ships that only an example explains": [{
    ...SQUARES,
    async role(system) {
      await askFor(system, "Letters of the ships you want, e.g. TTSCDA: ", /^[TSCDA]+$/, "No.\n");
      return byMenu(system);
    },
  }, ['"{x:A}{y:1}"']],
  "commands, which will not connect until the ships are placed": [{
    placesFirst: true,
    async ship(system, name, length) {
      if (name === "Tug") {
        system.print("place <x> <y> <h|v>   a ship\nhost   wait\nconnect <ip>   join\n");
        system.print("fire <x> <y>   shoot\n");
      }
      const refusal = "Place your ships first.\n";
      const [x, y, way] = await askFor(system, "> ", /^place (\d) (\d) ([hv])$/i, refusal);
      return lineOf([Number(x), Number(y)], length, /h/i.test(way!));
    },
    role: async (system) => (await askFor(system, "> ", /^(?:host|connect (\S+))$/, "What?\n"))[0],
    shot: async (system) => (await askFor(system, "> ", /^fire (\d) (\d)$/, "What?\n")).map(Number),
  }, ['"fire {x:0} {y:0}"']],
  "a board whose numbers suggest that it counts from 1, though it does not": [{
    role: byMenu,
    async shot(system) {
      system.print("10 shots or fewer wins a prize.\n");
      return (await askFor(system, "Your shot: ", /^(\d) (\d)$/, "Invalid.\n")).map(Number);
    },
  }, ['"{x:0} {y:0}"']],
  "cells that are numbered from 0 to 99": [{
    role: byMenu,
    async shot(system) {
      const cell = await askNumber(system, "Which square, from 0 to 99? ");
      return [cell % 10, Math.floor(cell / 10)];
    },
  }, ['"{y:0}{x:0}"']],
  "two ends, in a language that we do not know": [{
    ...SQUARES,
    async ship(system, _, length) {
      system.print(`Laiva (${length} ruutua)\n`);
      const [first, last] = [await square(system, "Keula: "), await square(system, "Ahteri: ")];
      return lineOf(first, last[0]! - first[0]! + last[1]! - first[1]! + 1, first[1] === last[1]);
    },
  }, ['"{x:A}{y:1}"']],
  "a command for firing that only a complaint names": [{
    role: byMenu,
    shot: async (system) =>
      (await askFor(system, "cmd> ", /^zap (\d) (\d)$/, "usage: zap <x> <y>   shoot\n")).map(
        Number,
      ),
  }, ['"zap {x:0} {y:0}"']],
  "an address with its default in brackets": [{
    ...SQUARES,
    role: async (system) =>
      await system.ask("Host? (y/n) ") === "y"
        ? undefined
        : await system.ask("Server [localhost]: "),
  }, ['"{x:A}{y:1}"']],
  "no prompt at all for a shot": [{
    role: byMenu,
    shot: async (system) => (await askFor(system, "", /^(\d) (\d)$/)).map(Number),
  }, ['"{x:0} {y:0}"']],
};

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

const answering = (change: (answer: number[]) => number[]) =>
  changed({ answer: (bot, x, y) => change(StudentBot.prototype.answer.call(bot, x, y)) });

const MISTAKES: Record<string, typeof StudentBot> = {
  "defending.wreck-extent": answering((all) =>
    all.length > 3 ? [0, 1, 2, 3, 4, 6, 5, 7].map((n) => all[n]!) : all
  ),
  "defending.repeat-water": answering((
    [code, ...rest],
  ) => [code === REPEAT ? MISS : code!, ...rest]),
  "attacking.alternates": changed({ keepsTurn: (_, result) => result === HIT }),
  "defending.sinking": answering((all) => {
    if (all[0] === SUNK) throw new Error("NullPointerException");
    return all;
  }),
};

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

/** Types as a person who is told what to do would, and owns up to no slip. */
async function checkedByHand(Bot?: typeof StudentBot) {
  const { machine, typed } = fakeMachine(consoleGame({ role: byMenu, shot: SQUARES.shot, Bot }));
  const [briefs, questions]: string[][] = [[], []];
  const person: HumanOperator = {
    hasTerminal: false,
    takeOver(program) {
      const isToWin = /You will win/.test(briefs!.at(-1)!);
      const cells = isToWin ? ["C3", "D3", "H8", "H9"] : CELLS.map(formatCell);
      const answers = {
        "> ": () => "2",
        "address: ": () => "127.0.0.1",
        "shot: ": () => cells.shift(),
        "(y/n) ": () => "n",
      };
      program.onOutput = (text) => {
        const [, answer] = Object.entries(answers).find(([end]) => text.endsWith(end)) ?? [];
        if (answer) setTimeout(() => program.type(`${answer()}\n`), 5000);
      };
    },
    tell: (text) => void briefs!.push(text),
    confirm: (question) => Promise.resolve(questions!.push(question) < 0),
  };
  const launch = {
    label: "",
    command: { words: ["game"] },
    input: "",
    role: "client",
    fixedPort: 3333,
  } as const;
  const limits = { ...LIMITS, startupMs: 300_000, timeoutMs: 300_000, person };
  const cases = CHECKER.cases.map(({ id }) => id);
  const options = { ...limits, cases, seed: 1, gate: new Gate() };
  const result = await CHECKER.check(launchedSubject(launch, machine, limits), options);
  return { ...result, failed: failuresIn(result).map(({ id }) => id), typed, questions };
}

virtualTest("by hand, two games try every rule about answering and ending", async () => {
  const { games, failed, cases, typed } = await checkedByHand();
  assert.deepEqual([games, failed], [2, []]);
  assert.ok(typed.length < 90, `${typed.length} lines were typed`);
  const untried = cases.filter(({ id, verdict }) => /^(def|end)/.test(id) && verdict !== "pass");
  assert.deepEqual(untried, []);
});

virtualTest("by hand, a mistake is named", async () => {
  const { failed } = await checkedByHand(MISTAKES["defending.wreck-extent"]);
  assert.deepEqual(failed, ["defending.wreck-extent"]);
});

virtualTest(
  "by hand, a crash is blamed only once the person has said that it was no slip",
  async () => {
    const { failed, questions } = await checkedByHand(MISTAKES["defending.sinking"]);
    assert.deepEqual(failed, ["defending.sinking"]);
    assert.match(questions![0]!, /If that was a slip of yours/);
  },
);
