import assert from "node:assert/strict";
import { PortInUse } from "../../../lib/net/sockets.ts";
import { CannotTest, NoShow, type ProgramState } from "../../../lib/programs/evidence.ts";
import type { Launch } from "../../../lib/programs/launch.ts";
import { failureOf, problemFor } from "../../../lib/programs/role_failure.ts";
import { crashIn } from "../../../lib/programs/crash.ts";
import { sortingTest } from "../../support/table.ts";

const QUIT = { exit: { code: 1, signal: null } };

function problemAfter(
  state: Partial<ProgramState> | undefined,
  { windows, hasAsked = false, hasDisplay = true, roles = ["client"], hasGuessedArguments }: {
    hasGuessedArguments?: boolean;
    windows?: Launch["windows"];
    hasAsked?: boolean;
    hasDisplay?: boolean;
    roles?: Launch["role"][];
  } = {},
) {
  const output = state?.output ?? [];
  const failure = state && new NoShow("connect", { ...state, output, crash: crashIn(output) });
  const launch = { label: "Game", command: { words: [] }, input: "", role: "client" } as const;
  const best = { verdict: "failed", launch, failure, hasAsked, hasConnected: false, progress: 0 };
  return failureOf({ best, tried: [] } as never, {
    windows,
    hasDisplay,
    roles,
    hasGuessedArguments,
  }).problem;
}

const python = (...ending: string[]) => ({
  ...QUIT,
  output: ["Traceback (most recent call last):", '  File "a.py", line 1, in <module>', ...ending],
});

const pastArrayIn = (method: string) => ({
  ...QUIT,
  output: [
    'Exception in thread "main" java.lang.ArrayIndexOutOfBoundsException: Index 2',
    `\tat Game.${method}(Game.java:5)`,
  ],
});

Deno.test("a program that does not start is blamed only if we had no part in it", () => {
  const headless = ['Exception in thread "main" java.awt.HeadlessException'];
  const cases: [Parameters<typeof problemAfter>, string, RegExp][] = [
    [[QUIT], "did-not-start", /exited/],
    [[{}], "did-not-start", /did not connect/],
    [[python("NameError: x")], "did-not-start", /NameError/],
    [[QUIT, { windows: "java" }], "did-not-start", /exited/],
    [[QUIT, { hasAsked: true, roles: ["server"] }], "did-not-start", /exited/],
    [[QUIT, { hasAsked: true }], "needs-a-person", /what we answered/],
    [[{ ...QUIT, output: ["Usage: game NAME"] }], "needs-a-person", /which arguments/],
    [[{}, { windows: "java" }], "needs-a-person", /could not see/],
    [[undefined, { windows: "java" }], "needs-a-person", /made it fire/],
    [[{}, { windows: "other" }], "needs-a-person", /only Swing/],
    [[{}, { windows: "java", hasDisplay: false }], "missing-tool", /xvfb/],
    [[{ ...QUIT, output: headless }, { windows: "java" }], "missing-tool", /headless/],
    [
      [python("ModuleNotFoundError: No module named 'customtkinter'"), { windows: "other" }],
      "missing-tool",
      /Python's customtkinter/,
    ],
    [
      [python("ModuleNotFoundError: No module named 'pygame_ui'"), { windows: "other" }],
      "needs-a-person",
      /only Swing/,
    ],
  ];
  for (const [given, kind, reason] of cases) {
    const problem = problemAfter(...given);
    assert.equal(problem.kind, kind, problem.reason);
    assert.match(problem.reason, reason);
  }
});

sortingTest(
  "a failure that may come of the arguments that we guessed",
  (state: Partial<ProgramState>) => {
    return /which arguments/.test(problemAfter(state, { hasGuessedArguments: true }).reason);
  },
  {
    yes: [
      QUIT,
      python("    name = sys.argv[3]", "IndexError: range"),
      pastArrayIn("main"),
      pastArrayIn("parseArgs"),
      {
        ...QUIT,
        output: [
          'Exception in thread "main" java.lang.NumberFormatException: For input string: "127.0.0.1"',
          ...["Integer.parse", "Integer.parseInt", "Game.start"].map((it) =>
            `\tat ${it}(G.java:5)`
          ),
        ],
      },
      python("ValueError: invalid literal: '127.0.0.1'"),
    ],
    no: [
      { output: ["Mode: client"] },
      { exit: { code: 139, signal: "SIGSEGV" } },
      { ...QUIT, listeningOn: [5000] },
      python("    ship = ships[6]", "IndexError: range"),
      python("TypeError: missing 1 required argument"),
      pastArrayIn("place"),
    ],
  },
);

Deno.test("only the machine's troubles turn from errors into problems", () => {
  assert.equal(problemFor(new CannotTest("No Xvfb.", [], "missing-tool")).kind, "missing-tool");
  assert.equal(problemFor(new PortInUse(3333)).kind, "port-in-use");
  assert.throws(() => problemFor(new TypeError()), TypeError);
});
