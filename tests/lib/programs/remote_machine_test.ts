import assert from "node:assert/strict";
import { IS_WINDOWS } from "../../../lib/common/system.ts";
import { streamTransport } from "../../../lib/net/transport.ts";
import { localMachine } from "../../../lib/programs/local_machine.ts";
import { canGiveTerminal } from "../../../lib/programs/local_process.ts";
import { Channel } from "../../../lib/programs/sandbox/channel.ts";
import { RemoteMachine } from "../../../lib/programs/sandbox/remote_machine.ts";
import { scratchPath } from "../../support/files.ts";

/** A test that plays the agent's part, on a socket of its own. */
function agentTest(
  name: string,
  body: (machine: RemoteMachine, accept: () => Promise<Channel>) => Promise<void>,
) {
  Deno.test(name, { ignore: IS_WINDOWS }, async () => {
    const path = scratchPath("socket");
    using socket = Deno.listen({ transport: "unix", path });
    await body(
      new RemoteMachine(path, () => Promise.resolve()),
      async () => new Channel(streamTransport(await socket.accept(), "runner")),
    );
  });
}

agentTest(
  "orders reach a sandboxed process, and its news comes back until the agent lies",
  async (machine, accept) => {
    let printed = "";
    const process = machine.spawn({ words: ["bot"] }, (text) => printed += text);
    const agent = await accept();
    process.type("y\n");
    process.endInput();
    const asking = process.activity();
    for (
      const order of [
        { type: "spawn", command: { words: ["bot"] } },
        { type: "input", text: "y\n" },
        { type: "end-input" },
        { type: "activity" },
      ]
    ) {
      assert.deepEqual(await agent.receive(), order);
    }
    const activity = { isReadingInput: true, isBusy: false, queuedMs: 5 };
    for (
      const news of [{ output: "hello" }, { activity }, { exit: { code: 0, signal: "\x1b[2J" } }]
    ) await agent.send(news);
    assert.deepEqual([await asking, await process.exited, printed], [activity, {
      code: 137,
      signal: "SIGKILL",
    }, "hello"]);
    await process.stop();
    agent.close();
  },
);

agentTest(
  "a port inside a sandbox is reached only if the agent says so",
  async (machine, accept) => {
    for (const isOpen of [true, false]) {
      const connecting = machine.connect(3333);
      const agent = await accept();
      assert.deepEqual(await agent.receive(), { type: "connect", port: 3333 });
      await agent.send(isOpen);
      await agent.rest().write(Uint8Array.of(5));
      const transport = await connecting;
      assert.equal((await transport?.read())?.join(), isOpen ? "5" : undefined);
      transport?.close();
      agent.close();
    }
  },
);

Deno.test("a command that cannot start says why, and exits as a shell would", async () => {
  const machine = localMachine();
  let printed = "";
  const { exited } = machine.spawn(
    { words: ["bot"], cwd: scratchPath("gone") },
    (text) => printed += text,
  );
  await machine.close();
  assert.deepEqual(await exited, { code: 126, signal: null });
  assert.match(printed, /^Cannot start "bot": /);
});

Deno.test("a program that wants a terminal gets one, with its words as they are", {
  ignore: !canGiveTerminal(),
}, async () => {
  const machine = localMachine();
  for (const terminal of ["echo", "silent"] as const) {
    let printed = "";
    const words = ["/bin/sh", "-c", 'echo "$0"; stty -a', "it's $HOME"];
    await machine.spawn({ words, terminal }, (text) => printed += text).exited;
    assert.match(printed, /^it's \$HOME\r\n.*rows 50; columns 120/);
    assert.equal(/\s-echo\s/.test(printed), terminal === "silent");
  }
  await machine.close();
});
