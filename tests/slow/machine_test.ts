// Neither a classmate's accident nor the way that a tool is installed changes a mark.
import assert from "node:assert/strict";
import { dirname } from "node:path";
import { sandboxObstacle } from "../../lib/programs/sandbox/sandbox.ts";
import { inCheckout, scratchPath } from "../support/files.ts";
import { Process, PROGRAM } from "../support/program.ts";
import { findTool } from "../support/tools.ts";

const isLinux = Deno.build.os === "linux";
const python = isLinux && findTool("/usr/bin/python3");
const javac = isLinux && findTool("javac");
const ignore = !python || !findTool("bwrap") || Boolean(await sandboxObstacle());
const FLAGS = "--role client --seed 1 --timeout 30 --startup-timeout 90 --json".split(" ");
const SYSTEM_PATH = "/usr/bin:/bin";

const STARTER = Deno.readTextFileSync(inCheckout("examples/bot.py"));
const JAVA_STARTER = Deno.readTextFileSync(inCheckout("examples/Bot.java"));

/** The Python starter, which first runs this line. */
const startingWith = (line: string) =>
  STARTER.replace("import socket\n", `import socket\n${line}\n`);

/** Every file may be run. */
function treeOf(files: Record<string, string>) {
  const top = dirname(scratchPath("file"));
  for (const [name, text] of Object.entries(files)) {
    Deno.mkdirSync(dirname(`${top}/${name}`), { recursive: true });
    Deno.writeTextFileSync(`${top}/${name}`, text, { mode: 0o755 });
  }
  return top;
}

async function graded(
  files: Record<string, string>,
  env: Record<string, string>,
  ...flags: string[]
) {
  const words = [...PROGRAM, "grade", treeOf(files), "--class", ...FLAGS, ...flags];
  const { json, stderr } = await new Process(words, { PATH: SYSTEM_PATH, ...env }).finished();
  const students: { name: string; mark: number | null; status: string }[] = json()[0].students;
  const marks = Object.fromEntries(
    students.map(({ name, mark, status }) => [name, mark ?? status]),
  );
  return { marks, stderr };
}

Deno.test("a class's accidents leave the others' marks as they were", { ignore }, async () => {
  const kinds = [
    startingWith('open("game.log", "w").write("new game")'),
    STARTER.replace("min_x, max_x, min_y, max_y]", "min_x, min_y, max_x, max_y]"),
  ];
  const accidents = [
    'while True: open("debug.log", "a").write("waiting\\n" * 50000)',
    'held = [b"x" * (1 << 20) for _ in range(3000)]; __import__("time").sleep(60)',
    'while True: os.fork() or __import__("time").sleep(60)',
  ];
  const classOf = (bots: Record<string, string>) =>
    Object.fromEntries(
      Object.entries(bots).flatMap(([name, text]) => [
        [`${name}/bot.py`, text],
        // With this each is started once, and not in every way that might suit it.
        [`${name}/command.txt`, "python3 -S bot.py {host} {port}"],
      ]),
    );
  const bots = Object.fromEntries(
    ["a", "b", "c"].flatMap((group, n) =>
      [...kinds, startingWith(accidents[n]!)].map((text, place) => [group + (place + 1), text])
    ),
  );
  const [{ marks: { a1, a2 } }, { marks }] = await Promise.all([
    graded(classOf({ a1: kinds[0]!, a2: kinds[1]! }), {}, "--sandbox"),
    graded(classOf(bots), {}, "--sandbox", "--jobs", "9"),
  ]);
  assert.ok(a1 === 100 && Number(a2) > 0 && Number(a2) < 100);
  assert.deepEqual(marks, { a1, a2, a3: 0, b1: a1, b2: a2, b3: 0, c1: a1, c2: a2, c3: 0 });
});

Deno.test("a link, a shim and the user's packages work in the sandbox", {
  ignore: ignore || !javac,
}, async () => {
  const jdk = dirname(Deno.realPathSync(javac as string));
  const home = treeOf({
    "bin/java": '#!/bin/sh\nexec "$(cat "$(dirname "$0")/../version")/java" "$@"\n',
    "version": jdk,
  });
  Deno.symlinkSync(`${jdk}/javac`, `${home}/bin/javac`);
  const env = { PATH: `${home}/bin:${SYSTEM_PATH}`, PYTHONUSERBASE: `${home}/.local` };
  const asked = await new Process([python as string, "-m", "site", "--user-site"], env).finished();
  Deno.mkdirSync(asked.stdout.trim(), { recursive: true });
  Deno.writeTextFileSync(`${asked.stdout.trim()}/course_kit.py`, "");
  const files = { "ann/Bot.java": JAVA_STARTER, "bo/bot.py": startingWith("import course_kit") };
  assert.deepEqual((await graded(files, env, "--sandbox")).marks, { ann: 100, bo: 100 });
});

Deno.test("a tool that works only outside the sandbox gives no mark", { ignore }, async () => {
  const home = treeOf({
    "bin/gcc": '#!/bin/sh\nexec "$(dirname "$0")/../chosen/gcc" "$@"\n',
    "chosen/gcc": '#!/bin/sh\nexec /usr/bin/gcc "$@"\n',
  });
  const files = { "ann/bot.c": "int main(void) { return 0; }\n" };
  const { marks, stderr } = await graded(
    files,
    { PATH: `${home}/bin:${SYSTEM_PATH}` },
    "--sandbox",
  );
  assert.deepEqual(marks, { ann: "not-tried" });
  assert.match(stderr, /gcc, which does not work in the sandbox/);
});

Deno.test("with no sandbox, a program has neither our tokens nor root's rights", {
  ignore: !python,
}, async () => {
  const probe = 'assert os.getuid() != 0 and "COURSE_TOKEN" not in os.environ\n' +
    'open("game.log", "w"); open("/dev/stdin")';
  const refusal = "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n";
  const env = { PATH: `${treeOf({ bwrap: refusal })}:${SYSTEM_PATH}`, COURSE_TOKEN: "private" };
  const { marks, stderr } = await graded({ "ann/bot.py": startingWith(probe) }, env);
  assert.deepEqual(marks, { ann: 100 });
  assert.match(stderr, /^This system does not allow.*AppArmor.*\nWith no sandbox/);
});

Deno.test("a tool that only root can reach costs no marks", {
  ignore: !python || Deno.uid() !== 0,
}, async () => {
  const venv = scratchPath("venv");
  await new Process([python as string, "-m", "venv", "--without-pip", venv]).finished();
  const env = { PATH: `${venv}/bin:${SYSTEM_PATH}` };
  const { marks, stderr } = await graded({ "ann/bot.py": STARTER }, env, "--no-sandbox");
  assert.deepEqual(marks, { ann: 100 });
  assert.match(stderr, /python3 run as root, since the account "nobody" cannot use it/);
});
