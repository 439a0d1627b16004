import assert from "node:assert/strict";
import { describeLaunch } from "../../../lib/programs/describe.ts";
import { foundPortTaken } from "../../../lib/programs/evidence.ts";
import { NO_SPACE } from "../../../lib/programs/full_disk.ts";
import type { Launch } from "../../../lib/programs/launch.ts";
import { parseRecipes } from "../../../lib/programs/operate/recipe.ts";
import { mayBeInstalledAway, type Problem } from "../../../lib/programs/problem.ts";
import { asTyped, launchesByHand } from "../../../lib/programs/roles.ts";
import { programOf, settingsFor } from "../../../lib/programs/sandbox/toolchains.ts";
import { holdTrial, type TrialOptions } from "../../../lib/programs/trial.ts";
import { fakeMachine, launchOf, type System } from "../../support/fake_machine.ts";
import { sortingTest, tableTest } from "../../support/table.ts";
import { inVirtualTime } from "../../support/virtual_time.ts";

interface Given {
  /** The arguments of each way to start it. */
  readonly forms?: readonly string[];
  readonly launch?: Partial<Launch>;
  readonly options?: Partial<TrialOptions>;
  readonly isPortTaken?: boolean;
}

const trialOf = (main: (system: System) => Promise<unknown>, given: Given = {}) =>
  inVirtualTime(async () => {
    const { forms = [""], launch, options, isPortTaken } = given;
    const { machine, starts, typed } = fakeMachine(async (system) => void await main(system));
    if (isPortTaken) await machine.listen(3333);
    const all = forms.map((label) =>
      launchOf({ label, command: { words: ["bot", ...label.match(/\S+/g) ?? []] }, ...launch })
    );
    const trial = await holdTrial([all], {
      machine,
      usualPort: 3333,
      onlyServersListen: true,
      mayAsk: false,
      startupMs: 5000,
      signal: new AbortController().signal,
      ...options,
    });
    return { ...trial, starts: starts.length, typed };
  });

const play = async (system: System, port?: number) =>
  (await system.connect("127.0.0.1", port)).read();
const fail = (message: string) => () => Promise.reject(new Error(message));
const forever = () => new Promise(() => {});
const FORMS = ["{host}", "{port}", "x"];

Deno.test("arguments are tried in order until one plays", async () => {
  const { best, tried } = await trialOf((it) => play(it, Number(it.args[0])), { forms: FORMS });
  assert.deepEqual([best.verdict, best.launch.fixedPort], ["plays", undefined]);
  assert.deepEqual(tried, ["{host}", "{port}"]);
});

Deno.test("a program that hangs is started once, and none more than 48 times", async () => {
  assert.equal((await trialOf(forever, { forms: FORMS })).starts, 1);
  const forms = Array.from({ length: 50 }, (_, n) => `${n}`);
  const { best, starts } = await trialOf(fail("Error"), { forms });
  assert.deepEqual([best.launch.label, starts], ["0", 48]);
});

Deno.test("a client that listens is given up on at once, unless clients do in its game", async () => {
  const waitedWith = async (onlyServersListen: boolean) =>
    (await trialOf((it) => it.accept(9), { options: { onlyServersListen } })).best.failure!
      .waitedMs;
  assert.deepEqual([await waitedWith(true), await waitedWith(false)], [undefined, 5000]);
});

Deno.test("with the usual port taken, only a program that takes a port can be judged", async () => {
  const given = { forms: FORMS, isPortTaken: true };
  assert.deepEqual((await trialOf((it) => play(it, Number(it.args[0])), given)).tried, ["{port}"]);
  await assert.rejects(trialOf(fail("Error"), given), { remedy: "private-ports" });
});

Deno.test("a failure that speaks of a terminal is tried again in one", async () => {
  for (const [message, terminal] of [["Error: no tty", "silent"], ["Error: potty", undefined]]) {
    const { best, starts } = await trialOf(fail(message!));
    assert.deepEqual([best.launch.command.terminal, starts], [terminal, terminal ? 2 : 1]);
  }
});

Deno.test("a recipe comes first, then input typed ahead, then line by line, then guesses", async () => {
  const recipe = parseRecipes("r", '[client]\nName: => "r"').client;
  const { typed, best } = await trialOf(async (system) => {
    if (await system.ask("Name:") === "Player") await play(system);
  }, { launch: { input: "a\nb\n" }, options: { recipe } });
  assert.deepEqual(typed, ["r", "a", "b", "a", "Player"]);
  assert.equal(
    describeLaunch(best.launch),
    'Runs as a client, always on port 3333, typing "Player".',
  );
});

Deno.test("after a crash on the address, other arguments come before other answers", async () => {
  const typedAt = async (prompt: string) =>
    (await trialOf(async (system) => {
      await system.ask(prompt);
      await (system.args[0] === "b" ? play(system) : fail("Error")());
    }, { forms: ["a", "b"] })).typed;
  assert.deepEqual(await typedAt("Host:"), ["127.0.0.1", "127.0.0.1"]);
  const { best } = await trialOf((it) => it.ask("Host:").then(fail("Error")));
  assert.equal(
    best.failure!.state.stuck,
    'It stopped with java.lang.Error at Game.java:1 after we entered "127.0.0.1".',
  );
});

Deno.test("a client that finds its port taken gets other arguments before other answers", async () => {
  const { typed } = await trialOf(async (system) => {
    await system.ask("Name:");
    await (system.args[0] === "b" ? play(system) : fail("Address already in use")());
  }, { forms: ["a", "b"] });
  assert.deepEqual(typed, ["Player", "Player"]);
});

tableTest(
  "a launch is described",
  (changes: Partial<Launch>) => describeLaunch(launchOf(changes)),
  [
    [{ label: "A\n", role: "server", remarks: ["So."] }, "Runs A\\x0a as a server. So."],
    [
      { fixedCallback: 7, usesOwnName: true },
      "Runs as a client, called back on port 7, at this machine's own address.",
    ],
    [{ input: "1\n2\n3\n4\n5\n" }, 'Runs as a client, typing "1", "2", "3", "4" and 1 more.'],
    [
      { recipe: { setUp: [{ prompt: "", answers: ['"a"', "enter 1"] }], turn: [] } },
      'Runs as a client, answering "a" and enter 1.',
    ],
    [
      { recipe: { setUp: [], turn: [{ prompt: "", answers: ['"{x:0}"'] }] } },
      "Runs as a client, with its moves entered by us.",
    ],
  ],
);

tableTest("input is typed in whole lines", asTyped, [
  ["", ""],
  ["\n", "\n"],
  [" a \r\n\nb", " a\n\nb\n"],
]);

Deno.test("a person is offered each role that played or that we could not operate", () => {
  const failure = (role: Launch["role"], kind: Problem["kind"]) => ({
    role,
    launch: launchOf({ role, label: kind }),
    problem: { kind, reason: "", output: [] },
  });
  const launches = launchesByHand({
    launches: [launchOf({ role: "server", input: "a\n", recipe: { setUp: [], turn: [] } })],
    failures: [failure("client", "did-not-start"), failure("client", "needs-a-person")],
  }, 7);
  assert.deepEqual(launches.map(describeLaunch), [
    "Runs needs-a-person as a client, always on port 7. A person played it by hand.",
    "Runs as a server, always on port 7. A person played it by hand.",
  ]);
  assert.equal(launches[1]!.recipe, undefined);
});

sortingTest("a problem that installing something might end", (line: string) => {
  return mayBeInstalledAway({ kind: "did-not-start", reason: "", output: [line] });
}, {
  yes: [
    "No module named x",
    "ImportError",
    "Cannot find package",
    "package a.b does not exist",
    "NoClassDefFoundError",
    "a.hpp: No such file",
  ],
  no: ["a.txt: No such file", "cannot find symbol"],
});
sortingTest("a program's words for a port that is taken", (line: string) => {
  return foundPortTaken({ output: [line] });
}, {
  yes: ["Address already in use", "Address in use", "EADDRINUSE", "Only one usage of each socket"],
  no: ["Connection refused"],
});
sortingTest("its words for a full disk", (line: string) => NO_SPACE.test(line), {
  yes: ["No space left on device", "Disk quota exceeded", "not enough space on the disk", "ENOSPC"],
  no: ["Java heap space"],
});

Deno.test("a tool is started past its shim, and the first tool's settings win", {
  ignore: Deno.build.os === "windows",
}, () => {
  const tools = [["/shims/a", "/opt/a/a"], ["/bin/b", "/bin/b"]].map((
    [path = "", program = ""],
  ) => (
    { name: "", path, program, needs: [], env: { HOME_OF: program } }
  ));
  assert.deepEqual(programOf({ words: ["/shims/a", "x"] }, tools).words, ["/opt/a/a", "x"]);
  assert.deepEqual(programOf({ words: ["/other"] }, tools).words, ["/other"]);
  assert.deepEqual(settingsFor(tools, ["/mine/c"]), {
    PATH: "/opt/a:/mine:/usr/local/bin:/usr/bin:/bin",
    HOME_OF: "/opt/a/a",
  });
});
