import assert from "node:assert/strict";
import { dirname } from "node:path";
import { LOCAL_NETWORK } from "../../../lib/net/network.ts";
import { PortInUse } from "../../../lib/net/sockets.ts";
import { withJavaArchive } from "../../../lib/programs/java_archive.ts";
import type { Machine } from "../../../lib/programs/machine.ts";
import { type Confinement, sandboxObstacle } from "../../../lib/programs/sandbox/sandbox.ts";
import { failureWith } from "../../../lib/programs/sandbox/proof.ts";
import { explainRefusal } from "../../../lib/programs/sandbox/refusal.ts";
import { withMachine } from "../../../lib/programs/site.ts";
import { scratchFile, scratchPath } from "../../support/files.ts";
import { Process, PROGRAM, run } from "../../support/program.ts";
import { eventually, findTool } from "../../support/tools.ts";

const python = findTool("/usr/bin/python3");
const hasTools = Boolean(findTool("bwrap") && python);
const obstacle = hasTools && await sandboxObstacle();
if (obstacle) console.warn(`Skipping the sandbox's tests. ${obstacle}`);

const test = (name: string, fn: () => Promise<void>) =>
  Deno.test({ name, fn, ignore: !hasTools || Boolean(obstacle) });

const inSandbox = (sandbox: Confinement, work: (machine: Machine) => Promise<void>) =>
  withMachine({ sandbox }, work);

async function outcomeOf(machine: Machine, ...words: string[]) {
  let output = "";
  const process = machine.spawn({ words }, (text) => output += text);
  const exit = await process.exited;
  await process.stop();
  return { ...exit, output };
}

const succeeds = async (machine: Machine, script: string) =>
  (await outcomeOf(machine, "sh", "-c", script)).code === 0;

function isRunning(marker: string) {
  return [...Deno.readDirSync("/proc")].some(({ name }) => {
    try {
      return Deno.readTextFileSync(`/proc/${name}/cmdline`).includes(marker);
    } catch {
      return false;
    }
  });
}

test("a program sees only its own files, and changes only a copy of them", async () => {
  const [own, classmate] = [scratchFile("own", "mine"), scratchFile("other", "theirs")];
  const folder = dirname(own);
  Deno.symlinkSync(classmate, `${folder}/link`);
  await inSandbox({ folder }, async (machine) => {
    assert.ok(await succeeds(machine, `grep mine ${own} && echo changed > ${own}`));
    for (const path of [classmate, `${folder}/link`, `${Deno.cwd()}/deno.json`]) {
      assert.ok(!await succeeds(machine, `test -e ${path}`), path);
    }
    for (const path of ["/tmp", "/dev/shm"]) assert.ok(await succeeds(machine, `test -w ${path}`));
    for (const path of ["/", "/dev", "/usr/bin", "/proc/sys/kernel/hostname"]) {
      assert.ok(!await succeeds(machine, `test -w ${path}`), path);
    }
  });
  assert.equal(Deno.readTextFileSync(own), "mine");
});

test("the user's command reads the files that it names, and no others", async () => {
  const named = scratchFile("named", "text");
  const beside = `${dirname(named)}/beside`;
  Deno.writeTextFileSync(beside, "");
  await inSandbox(
    { trusted: { words: ["/bin/cat", named], cwd: dirname(scratchPath("cwd")) } },
    async (machine) => {
      assert.ok(await succeeds(machine, `grep text ${named} && ! test -w ${named}`));
      assert.ok(!await succeeds(machine, `test -e ${beside}`));
    },
  );
  const trusted = { words: ["/bin/ls", "."], cwd: "/tmp" };
  await assert.rejects(inSandbox({ trusted }, async () => {}), /folder of its own/);
});

test("a command sees the folder that it is run from, but not what is hidden there", async () => {
  const cwd = dirname(scratchFile("board.txt", "seen"));
  Deno.mkdirSync(`${cwd}/class`);
  for (const name of ["class/bot.py", "class.zip"]) {
    Deno.writeTextFileSync(`${cwd}/${name}`, "secret");
  }
  const link = scratchPath("link");
  Deno.symlinkSync(cwd, link);
  const hidden = [`${cwd}/class`, `${link}/class.zip`];
  await inSandbox({ trusted: { words: ["/bin/cat", link], cwd }, hidden }, async (machine) => {
    assert.ok(await succeeds(machine, `grep seen ${cwd}/board.txt && grep seen ${link}/board.txt`));
    assert.equal((await outcomeOf(machine, "grep", "-rs", "secret", cwd, `${link}/`)).output, "");
  });
});

test("only an installation's own parts are shown beside its bin folder", async () => {
  const top = dirname(scratchFile("marks.csv", ""));
  for (const name of ["bin", "lib"]) Deno.mkdirSync(`${top}/${name}`);
  Deno.writeTextFileSync(`${top}/lib/part`, "found");
  const script = '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/../lib/part"\n';
  Deno.writeTextFileSync(`${top}/bin/tool`, script, { mode: 0o755 });
  const link = scratchPath("tool");
  Deno.symlinkSync(`${top}/bin/tool`, link);
  await inSandbox({ trusted: { words: [link] } }, async (machine) => {
    assert.equal((await outcomeOf(machine, link)).output, "found");
    assert.ok(!await succeeds(machine, `test -e ${top}/marks.csv`));
  });
});

test("a program can write only so much, to one file or to many", async () => {
  const folder = dirname(scratchFile("own", ""));
  await inSandbox({ folder }, async (machine) => {
    const writes = (path: string, megabytes: number) =>
      succeeds(machine, `fallocate -l ${megabytes}MiB ${path}`);
    for (const place of [folder, "/tmp", "/dev/shm"]) {
      assert.ok(!await writes(`${place}/a`, 65), place);
      assert.ok(await writes(`${place}/a`, 60) && await writes(`${place}/b`, 60), place);
      assert.ok(!await writes(`${place}/c`, 60), place);
    }
    assert.ok(!await succeeds(machine, "echo > /run/agent/file"));
  });
});

test("a build tool that is there but cannot start fails its proof", async () => {
  const mvn = scratchFile("mvn", "#!/bin/sh\ncat /etc/maven/m2.conf\n");
  Deno.chmodSync(mvn, 0o755);
  const siteFor = (folder: string) => ({ sandbox: { folder, trusted: { words: [mvn] } } });
  const { signal } = new AbortController();
  assert.match(await failureWith(mvn, siteFor, { signal }) ?? "", /m2\.conf/);
});

Deno.test("a refusal comes with its remedy", () => {
  const explained = (said: string) => explainRefusal(`bwrap: ${said}\n`, "/usr/bin/bwrap");
  for (
    const said of [
      "setting up uid map: Permission denied",
      "loopback: Failed RTM_NEWADDR: Operation not permitted",
    ]
  ) assert.match(explained(said), /AppArmor.* profile bwrap \/usr\/bin\/bwrap .*apparmor_parser/);
  assert.match(explained("Unknown option --clearenv"), /bubblewrap 0\.5\.0 or later/);
});

test("a program reaches its own ports, and neither ours nor a rival's", async () => {
  const dials = async (machine: Machine, port: number) => {
    const code = `import socket; socket.create_connection(("127.0.0.1", ${port}))`;
    return (await outcomeOf(machine, python!, "-c", code)).code === 0;
  };
  const ours = await LOCAL_NETWORK.listen(0);
  await inSandbox({}, (machine) =>
    inSandbox({}, async (rival) => {
      assert.ok(!await dials(machine, ours.port));
      const theirs = await rival.listen(ours.port);
      assert.ok(!await dials(machine, theirs.port));
      assert.ok(await dials(rival, theirs.port));
      (await theirs.accept())!.close();
      await theirs.close();
    })).finally(() => ours.close());
});

test("a port that is taken inside a sandbox is reported as in use", async () => {
  await inSandbox({}, async (machine) => {
    const first = await machine.listen(0);
    await assert.rejects(machine.listen(first.port), PortInUse);
    await first.close();
  });
});

test("too much memory or too many processes stops a program, and not its sandbox", async () => {
  // Children share their parent's pages and each counts them, so little is really used.
  const forks = (children: number, mebibytes: number) =>
    `import os, time
held = b"x" * (${mebibytes} << 20)
for _ in range(${children}):
    if os.fork() == 0: break
time.sleep(60)`;
  const threads = `import threading, time
for _ in range(600): threading.Thread(target=time.sleep, args=[60]).start()`;
  await inSandbox({}, async (machine) => {
    const stopped = async (code: string) => (await outcomeOf(machine, python!, "-c", code)).output;
    assert.match(await stopped(forks(40, 64)), /more than 2 GB of memory/);
    assert.match(await stopped(threads), /more than 512 processes/);
    assert.ok(await succeeds(machine, "true"));
  });
});

test("a program may keep well over a gigabyte", async () => {
  // As above, each of the 21 processes counts the same 64 MB. They outlast several inspections.
  const code = `import os, time
held = b"x" * (64 << 20)
for _ in range(20):
    if os.fork() == 0: break
time.sleep(0.5)`;
  await inSandbox({}, async (machine) => {
    assert.deepEqual(await outcomeOf(machine, python!, "-c", code), {
      code: 0,
      signal: null,
      output: "",
    });
  });
});

test("a program sees none of the user's environment variables", async () => {
  Deno.env.set("TEACHERS_SETTING", "private");
  await inSandbox({}, async (machine) => {
    const { output } = await outcomeOf(machine, "sh", "-c", "env; cat /proc/[0-9]*/environ");
    assert.ok(/^HOME=\/tmp$/m.test(output));
    assert.ok(!output.includes("TEACHERS_SETTING"));
  }).finally(() => Deno.env.delete("TEACHERS_SETTING"));
});

for (const signal of ["KILL", "STOP"]) {
  test(`a program that sends its agent SIG${signal} ends, with all that it started`, async () => {
    const marker = scratchPath("marker");
    const script = `setsid sh -c 'sleep 60; :' ${marker} & kill -${signal} $PPID; sleep 60`;
    await inSandbox({}, async (machine) => {
      assert.equal((await outcomeOf(machine, "sh", "-c", script)).signal, "SIGKILL");
      await eventually(() => !isRunning(marker));
    });
  });
}

test("closing a sandbox ends even a process that left its group", async () => {
  const marker = scratchPath("marker");
  await inSandbox({}, async (machine) => {
    const script = `setsid sh -c 'echo > /tmp/left; sleep 60; :' ${marker} &
      until [ -e /tmp/left ]; do sleep 0.01; done`;
    assert.ok(await succeeds(machine, script));
    assert.ok(isRunning(marker));
  });
  await eventually(() => !isRunning(marker));
});

test("an agent that no sandbox started refuses to run", async () => {
  // In a namespace all the same, so that a failure can kill nothing of ours.
  const shell = ["bwrap", "--dev-bind", "/", "/", "--unshare-pid", "sh", "-c", '"$@"; :', "sh"];
  const agent = new Process([...shell, ...PROGRAM, "sandbox-agent", scratchPath("socket")]);
  assert.match((await agent.finished()).stderr, /Only a sandbox may start its agent/);
});

test("a submission's own java is never run to make an archive", async () => {
  const home = dirname(scratchPath("jdk"));
  for (const name of ["bin", "lib"]) Deno.mkdirSync(`${home}/${name}`);
  for (const name of ["bin/java", "bin/javac", "lib/modules"]) {
    Deno.writeTextFileSync(`${home}/${name}`, `#!/bin/sh\ntouch ${home}/ran\n`, { mode: 0o755 });
  }
  const words = [`${home}/bin/java`, "Game"];
  assert.deepEqual((await withJavaArchive({ words })).words, words);
  assert.throws(() => Deno.statSync(`${home}/ran`), Deno.errors.NotFound);
});

const FLAGS = ["--sandbox", "--games", "1", "--seed", "1"];

Deno.test({
  name: "a build cannot read the user's files",
  ignore: !hasTools || Boolean(obstacle) || !findTool("gcc"),
  async fn() {
    const header = scratchFile("marks.h", "#error The marks were read.\n");
    const source = scratchFile("ann.c", `#include "${header}"\nint main() {}\n`);
    const { stderr, stdout } = await run("tournament", dirname(source), "ai:random", ...FLAGS);
    assert.match(stdout + stderr, /marks\.h: No such file/);
  },
});

test("a missing or forbidden bubblewrap stops the run, and says why", async () => {
  const folder = dirname(scratchPath("bin"));
  const attempt = () =>
    new Process([...PROGRAM, "tournament", "ai:hunt", "exec:/bin/true", ...FLAGS], {
      PATH: folder,
    }).finished();
  const missing = await attempt();
  assert.notEqual(missing.code, 0);
  assert.match(missing.stderr, /Install the bubblewrap package/);

  // The offline binary needs this to start anything.
  Deno.symlinkSync(findTool("setsid")!, `${folder}/setsid`);
  const refusal = "#!/bin/sh\necho 'bwrap: No permissions to create a namespace' >&2\nexit 1\n";
  Deno.writeTextFileSync(`${folder}/bwrap`, refusal, { mode: 0o755 });
  const forbidden = await attempt();
  assert.notEqual(forbidden.code, 0);
  assert.match(forbidden.stderr, /does not allow a sandbox \(bwrap: No permissions/);
});
