import assert from "node:assert/strict";
import { tmpdir } from "node:os";
import { describeLaunch } from "../../lib/programs/describe.ts";
import { Launcher } from "../../lib/programs/launcher.ts";
import { localMachine } from "../../lib/programs/local_machine.ts";
import { prepareSubmission } from "../../lib/programs/prepare.ts";
import { withMachine } from "../../lib/programs/site.ts";
import { unpackOne } from "../../lib/programs/unpack/mod.ts";
import { python } from "../support/bots.ts";
import { scratchPath } from "../support/files.ts";
import { findTool } from "../support/tools.ts";
import { folderOf, signal } from "../lib/programs/unpack_support.ts";

const needsPython = { ignore: !python };
const needsLinux = { ignore: !python || Deno.build.os !== "linux" };
/** No limit, so a trial that would wait for one never ends. */
const LIMIT = { startupMs: undefined, signal };

const JOIN = `import socket, sys
def join(host, port): socket.create_connection((host, int(port))).recv(1)
`;
/** It does not ask to reuse its port. */
const SERVE = `import socket, sys
def serve(port):
    listener = socket.socket()
    listener.bind(("127.0.0.1", int(port)))
    listener.listen()
    with listener.accept()[0] as connection: connection.recv(1)
`;

/** Below the range that the system hands out, so that no other test is given it meanwhile. */
async function freePort() {
  for (let port = 20_000 + Deno.pid % 10_000;; port++) {
    const listener = await localMachine().listen(port).catch(() => undefined);
    await listener?.close();
    if (listener) return port;
  }
}
const usualPort = await freePort();
addEventListener("unload", () => {
  try {
    Deno.removeSync(`${tmpdir()}/battleships-port-${usualPort}.lock`);
  } catch {
    // No test took the lock.
  }
});

/** Tries these files in both roles. `USUAL` stands for the usual port, in them and in the result. */
async function tried(files: Record<string, string>) {
  const filled = Object.entries(files).map((
    [name, text],
  ) => [name, text.replaceAll("USUAL", `${usualPort}`)]);
  const folder = folderOf(Object.fromEntries(filled), "project");
  const submission = await unpackOne(folder, scratchPath("scratch"), { signal });
  const { launches, failures, problem } = await prepareSubmission(submission, {
    ...LIMIT,
    usualPort,
    isSandboxed: false,
    roles: ["client", "server"],
    wantsAllRoles: true,
  });
  const said = [...launches.map(describeLaunch), ...problem ? [problem.reason] : []];
  return {
    launches,
    failures,
    problem,
    said: said.map((line) => line.replaceAll(`${usualPort}`, "USUAL")),
  };
}

const WAYS: [name: string, source: string, said: string[]][] = [
  ["a client", `${JOIN}join(*sys.argv[1:])`, ["Runs a.py {host} {port} as a client."]],
  ["a server", `${SERVE}serve("USUAL")`, ["Runs a.py as a server, always on port USUAL."]],
  [
    "a client with the code for a server",
    `${JOIN}${SERVE}join("localhost", "USUAL")`,
    ["Runs a.py as a client, always on port USUAL."],
  ],
  [
    "a server with the code for a client",
    `${JOIN}${SERVE}serve("USUAL")`,
    ["Runs a.py as a server, always on port USUAL."],
  ],
  [
    "a program with keywords",
    `${JOIN}${SERVE}{"client": join, "server": serve}[sys.argv[1]](*sys.argv[2:])`,
    ["Runs a.py client {host} {port} as a client.", "Runs a.py server {port} as a server."],
  ],
  [
    "a program with a menu",
    `${JOIN}${SERVE}choice = input("1. Host\\n2. Join\\n> ")
serve("USUAL") if choice == "1" else join(input("Address: "), "USUAL")`,
    [
      'Runs a.py as a client, always on port USUAL, typing "2" and "{host}".',
      'Runs a.py as a server, always on port USUAL, typing "1".',
    ],
  ],
];

for (const [name, source, said] of WAYS) {
  Deno.test(`${name} is found in exactly its roles`, needsPython, async () => {
    assert.deepEqual((await tried({ "a.py": source })).said, said);
  });
}

Deno.test(
  "a role that only unknown arguments lead to is not called missing",
  needsPython,
  async () => {
    const kindAfter = async (server: string) => {
      const source = `${JOIN}${SERVE}${server} if len(sys.argv) == 2 else join(*sys.argv[1:3])`;
      return (await tried({ "a.py": source })).failures.map(({ problem }) => problem.kind);
    };
    assert.deepEqual(await kindAfter('serve(sys.argv[1].split("@")[1])'), ["needs-a-person"]);
    assert.deepEqual(await kindAfter("serve(misspelt)"), ["did-not-start"]);
  },
);

Deno.test("a server on a port of its own is not waited for", needsLinux, async () => {
  const { said } = await tried({ "a.py": `${SERVE}serve(0)` });
  assert.match(said.join(), /^The program did not listen on \S+ It was listening on port \d+\.$/);
});

Deno.test("a question with no answer is quoted, even if asked for ever", needsLinux, async () => {
  const source = `${JOIN}import time
while True:
    try: input("Password: ")
    except EOFError: time.sleep(0.01)`;
  const { said } = await tried({ "a.py": source });
  assert.match(
    said.join(),
    /^As a client: We could not work out what to type after "Password:"\.$/,
  );
});

Deno.test("a failure after guessed answers is not the program's fault", needsPython, async () => {
  const { problem } = await tried({ "a.py": `${JOIN}[input("Name: ")][1]` });
  assert.equal(problem!.kind, "needs-a-person");
  // Which guess came last depends on whether the prompt had reached us by then.
  assert.match(
    problem!.reason,
    /It stopped with IndexError at a\.py:3 after we entered "[\w.]*"\.$/,
  );
});

Deno.test(
  "a program that loses what is typed ahead gets a line at a time",
  needsLinux,
  async () => {
    const source = `${JOIN}import os
line = lambda: os.read(0, 999).split()[0].decode()
join(line(), line())`;
    const { said } = await tried({ "a.py": source, "input.txt": "{host} \r\n{port}" });
    assert.deepEqual(said, ['Runs a.py as a client, typing "{host}" and "{port}".']);
  },
);

Deno.test("Node's questions are answered, in the trial and again for a game", {
  ignore: Deno.build.os !== "linux" || !findTool("node"),
}, async () => {
  const { launches: [launch] } = await tried({
    "a.js":
      `const keys = require("readline/promises").createInterface(process.stdin, process.stdout);
(async () => {
  const host = await keys.question("Host: ");
  require("net").connect(Number(await keys.question("Port: ")), host).end("!");
})();`,
  });
  await withMachine({}, async (machine) => {
    const launcher = new Launcher(launch!, machine, LIMIT);
    const { transport } = await launcher.meet();
    assert.equal(new TextDecoder().decode(await transport.read()), "!");
    transport.close();
    await launcher.stop();
  });
});
