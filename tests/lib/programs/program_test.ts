import assert from "node:assert/strict";
import { sleep } from "../../../lib/common/wait.ts";
import { memoryTransports } from "../../../lib/net/transport.ts";
import { PortInUse } from "../../../lib/net/sockets.ts";
import type { ExitStatus } from "../../../lib/programs/exit_status.ts";
import type { Machine, Stream } from "../../../lib/programs/machine.ts";
import { closeFreeingPort, listenFor } from "../../../lib/programs/ports.ts";
import type { Activity } from "../../../lib/programs/activity.ts";
import { Follower } from "../../../lib/programs/operate/follower.ts";
import { Operator } from "../../../lib/programs/operate/operator.ts";
import { Program } from "../../../lib/programs/program.ts";
import { virtualTest } from "../../support/virtual_time.ts";

/** A program whose process is acted by the test. `events` is what was done to it. */
function fakeProgram(activity?: Activity) {
  const exit = Promise.withResolvers<ExitStatus>();
  const events: string[] = [];
  let print = (_text: string, _from?: Stream) => {};
  const spawn: Machine["spawn"] = (_, onOutput) => {
    print = (text, from = "stdout") => onOutput(text, from);
    return {
      exited: exit.promise,
      type: (text) => events.push(text),
      endInput: () => events.push("end of input"),
      activity: () => Promise.resolve(activity),
      stop: () => Promise.resolve(void events.push("stop")),
    };
  };
  const program = new Program({ spawn } as Machine, { words: [], cwd: "/work/1" });
  const exitAfter = (ms: number) => setTimeout(() => exit.resolve({ code: 1, signal: null }), ms);
  return { program, events, print, exitAfter };
}

const stateOf = (program: Program, mayHaveExited = false) => program.state({ mayHaveExited });

virtualTest(
  "its output is the last twelve lines, cut short, safe and without its folder",
  async () => {
    const { program, print } = fakeProgram();
    print("first\n" + "again\r\n".repeat(9));
    print(` \n/work/1/bot.py\n\ta\x1b \n${"x".repeat(201)}`);
    const { output } = await stateOf(program);
    assert.deepEqual(output, [...Array(9).fill("again"), "bot.py", "  a\\x1b", "x".repeat(200)]);
  },
);

virtualTest("an exit is waited for only if it may have come", async () => {
  const { program, exitAfter } = fakeProgram();
  exitAfter(400);
  assert.equal((await stateOf(program)).exit, undefined);
  assert.equal((await stateOf(program, true)).exit?.code, 1);
});

virtualTest("a program that is asked to finish gets a second to do so", async () => {
  const { program, events } = fakeProgram();
  program.type("a\n");
  const finishing = program.finish();
  await sleep(990);
  assert.deepEqual(events, ["a\n", "end of input"]);
  await sleep(20);
  assert.equal(events.at(-1), "stop");
  await finishing;
});

const operatorOf = (program: Program, ...answers: string[]) =>
  new Operator(program, undefined, {
    responder: new Follower({ setUp: [{ prompt: "*", answers }] }),
    fillIn: (text) => text,
  });

virtualTest(
  "where the system cannot tell, only a question and then silence gets an answer",
  async () => {
    const { program, events, print } = fakeProgram();
    const operator = operatorOf(program, '"80"');
    print("Loading\n");
    await operator.waitFor(sleep(5000));
    print("Port? ");
    await operator.waitFor(sleep(650));
    assert.deepEqual(events, []);
    await operator.waitFor(sleep(5000));
    assert.deepEqual(events, ["80\n"]);
  },
);

virtualTest(
  "a question with no answer ends the input, unless a message could move it on",
  async () => {
    for (const isBusy of [false, true]) {
      const { program, events, print } = fakeProgram({ isReadingInput: true, isBusy, queuedMs: 0 });
      const operator = operatorOf(program);
      print("Hello\nName:");
      await operator.waitFor(sleep(500));
      const { stuck } = await operator.state({ mayHaveExited: false });
      assert.deepEqual(
        [events, stuck],
        isBusy
          ? [[], undefined]
          : [["end of input"], 'It was waiting for an answer that we do not have, to "Name:".'],
      );
    }
  },
);

virtualTest("a built-in port is waited for, for two seconds", async () => {
  function listenWhenFreeAfter(ms: number) {
    const freeAt = performance.now() + ms;
    const listen = (port: number) =>
      performance.now() < freeAt ? Promise.reject(new PortInUse(port)) : Promise.resolve({ port });
    return listenFor({ listen } as Machine, { fixedPort: 3333 }, new AbortController().signal);
  }
  assert.equal((await listenWhenFreeAfter(2000)).port, 3333);
  await assert.rejects(listenWhenFreeAfter(2200), { remedy: "private-ports" });
});

virtualTest(
  "only a program that has closed first is sent the byte that frees its port",
  async () => {
    for (const hasClosed of [true, false]) {
      const [ours, theirs] = memoryTransports(["program", "us"]);
      const sent: number[] = [];
      if (hasClosed) theirs.close();
      await closeFreeingPort({
        ...ours,
        write: (bytes) => Promise.resolve(void sent.push(...bytes)),
      });
      assert.deepEqual(sent, hasClosed ? [0] : []);
    }
  },
);

virtualTest("a stop after our answer names the exception, and what was really typed", async () => {
  const TRACE = '  File "a.py", line 3, in <module>\nIndexError: too far\n';
  for (
    const [before, after, how] of [
      ["", TRACE, "stopped with IndexError at a.py:3"],
      [TRACE, "", "stopped with IndexError at a.py:3"],
      ["", "Bye\n", "exited with status 1"],
    ]
  ) {
    const reading = { isReadingInput: true, isBusy: false, queuedMs: 0 };
    const { program, print, exitAfter } = fakeProgram(reading);
    const operator = new Operator(program, undefined, {
      responder: new Follower({ setUp: [{ prompt: "Host:", answers: ['"{host}"'] }] }),
      fillIn: (text) => text.replace("{host}", "127.0.0.1"),
    });
    print(`${before}Where?`);
    await operator.waitFor(sleep(60));
    print(after!);
    exitAfter(0);
    const { stuck, fatalAnswer } = await operator.state({ mayHaveExited: true });
    assert.deepEqual([stuck, fatalAnswer], [`It ${how} after we entered "127.0.0.1".`, '"{host}"']);
  }
});

virtualTest("a stack trace of any length keeps its exception and its place", async () => {
  const library = "\tat java.base/java.util.HashMap.hash(HashMap.java:338)\r\n";
  const own = "\tat Bot.search(Bot.java:41)\r\n";
  const heading = 'Exception in thread "main" java.lang.StackOverflowError';
  const trace = `${heading}\r\n${library.repeat(300)}${own.repeat(700)}`;
  for (
    const [piece, after] of [[trace.length, ""], [100, ""], [4096, "tick\n".repeat(30)]] as const
  ) {
    const { program, print } = fakeProgram();
    for (let start = 0; start < trace.length; start += piece) {
      print(trace.slice(start, start + piece));
    }
    print(after);
    const { crash, output } = await stateOf(program);
    assert.equal(crash?.summary, "java.lang.StackOverflowError at Bot.java:41");
    assert.deepEqual([output[0], output.length], [heading, after ? 12 : 10]);
  }
});

virtualTest("a frame inside the exception's own class is not taken for its name", async () => {
  const { program, print } = fakeProgram();
  const heading = 'Exception in thread "main" java.lang.NumberFormatException: For input: "3#"';
  print(`${heading}
\tat java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)
\tat Bot.read(Bot.java:41)
${"tick\n".repeat(30)}`);
  assert.equal((await stateOf(program)).output[0], heading);
});
