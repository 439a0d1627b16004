// What building and operating a student's program reads: its files, its output and its windows.
import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as v from "valibot";
import { BattleshipsGuide } from "../../lib/battleships/operate/guide.ts";
import { decodeText } from "../../lib/common/encoding.ts";
import { attempt } from "../../lib/common/errors.ts";
import { parseJson } from "../../lib/common/schemas.ts";
import { activityOf } from "../../lib/programs/activity.ts";
import { parseClassFile } from "../../lib/programs/build/class_file.ts";
import { commandIn } from "../../lib/programs/build/given.ts";
import { gradleDependencies } from "../../lib/programs/build/gradle.ts";
import { versionNeeded } from "../../lib/programs/build/java_versions.ts";
import { mainClassIn } from "../../lib/programs/build/manifest.ts";
import { readPom } from "../../lib/programs/build/maven.ts";
import { nodeLack, pythonLack } from "../../lib/programs/build/packages.ts";
import { splitCommand } from "../../lib/programs/command_line.ts";
import { lackNamedIn } from "../../lib/programs/lacks.ts";
import { actionsIn, withPoint } from "../../lib/programs/operate/actions.ts";
import { commandsIn } from "../../lib/programs/operate/choices.ts";
import { reflexTo, typedGuesses, windowGuesses } from "../../lib/programs/operate/guesses.ts";
import {
  printedWording,
  type Question,
  WINDOW_VIEW,
  windowWording,
} from "../../lib/programs/operate/question.ts";
import { formatRecipes, parseRecipes } from "../../lib/programs/operate/recipe.ts";
import { Attempt } from "../../lib/programs/operate/search.ts";
import { holderOf, usageOfAll } from "../../lib/programs/proc_files.ts";
import { decoded, file, refuseUnless, type Target, text } from "./target.ts";

/** For the readers that take a path. */
const folder = Deno.makeTempDirSync({ prefix: "fuzz-" });
addEventListener("unload", () => Deno.removeSync(folder, { recursive: true }));

function saved(name: string, input: Uint8Array): string {
  const path = join(folder, name);
  Deno.writeFileSync(path, input);
  return path;
}

/** Every answer that we might give must be one that a recipe can hold. */
function guessAt(wording: ReturnType<typeof printedWording>): void {
  const question: Question = { ...wording, awaits: "answer", quietMs: 0 };
  const { window, lines } = question;
  const answers = [false, true].flatMap((isConnected) => {
    const commands = commandsIn(lines);
    const known = { role: "client", isConnected, commands, hasTakenAutomatic: false } as const;
    const guide = new BattleshipsGuide(new Attempt());
    guide.read(question);
    const guesses = window ? windowGuesses(window, known) : typedGuesses(question, known);
    return [...guesses, ...guide.guessesFor(question, known)].map(({ answer }) => answer);
  }).concat(reflexTo(question) ?? []);
  for (const answer of answers) {
    const actions = attempt(() => actionsIn(withPoint(answer, { x: 2, y: 8 })));
    if (actions instanceof Error) throw new Error(`We guessed ${answer}.`, { cause: actions });
  }
  refuseUnless(answers.length > 0 && lines.length > 0);
}

/** The input is a series of files, each after a line that has `#` and its name. */
function procFiles(input: Uint8Array): void {
  const parts = decoded(input).split(/^#(\w+)\n/m);
  const { readTextFileSync, readLinkSync, readDirSync } = Deno;
  Object.assign(Deno, {
    readTextFileSync(path: string) {
      const place = parts.indexOf(path.split("/").at(-1)!);
      return place < 0 ? "" : parts[place + 1];
    },
    readLinkSync: (path: string) => path.endsWith("/0") ? "pipe:[1]" : "socket:[77]",
    readDirSync: () => [{ name: "0" }],
  });
  try {
    holderOf(3333);
    usageOfAll();
    refuseUnless(activityOf(0));
  } finally {
    Object.assign(Deno, { readTextFileSync, readLinkSync, readDirSync });
  }
}

const control = (kind: string, label: string) => ({
  kind,
  label,
  value: "",
  isEnabled: true,
  isOn: false,
});

const windowOf = (line: string, ...controls: object[]): Uint8Array =>
  text(JSON.stringify({ isDialog: false, lines: [line], controls, picture: 7 }));

const POM = `<project><parent><groupId>g</groupId><artifactId>p</artifactId></parent>
<properties><v>\${w}</v><w>2.1</w></properties>
<dependencyManagement><dependencies><dependency><scope>import</scope></dependency></dependencies></dependencyManagement>
<dependencies><dependency><groupId>a.b</groupId><artifactId>c</artifactId><version>\${v}</version></dependency></dependencies>
</project>`;

/** A class called `uk.Game`, with only a `main`. */
const CLASS_FILE = "\xca\xfe\xba\xbe\0\0\0\x34\0\x05\x01\0\x07uk/Game\x07\0\x01\x01\0\x04main" +
  "\x01\0\x03()V\0\x21\0\x02\0\0\0\0\0\0\0\x01\0\x09\0\x03\0\x04\0\x01\0\x03\0\0\0\x01\0";

export const PROGRAM_TARGETS: Record<string, Target> = {
  recipes: {
    seeds: [file("tests/samples/recipe_v1.txt")],
    run: (input) => formatRecipes(parseRecipes("input", decodeText(input))),
  },
  "Windows commands": {
    seeds: [text(String.raw`py "C:\My Bots\bot.py" O'Brien 'a b' "say ""hi""" {port}`)],
    run: (input) => splitCommand(decoded(input), true),
  },
  "command files": {
    seeds: [text("# How\r\njavac *.java && java -cp “a b” 'Game' \\{host} {port}\n")],
    run: (input) => splitCommand(commandIn(decodeText(input)), false),
  },
  "Maven projects": {
    seeds: [text(POM)],
    run(input) {
      const path = saved("pom.xml", input);
      // It is its own parent, and its own list of versions, but only once.
      const found = [path, path];
      refuseUnless(readPom(path, () => found.pop()).dependencies.length);
    },
  },
  "Gradle scripts": {
    seeds: [
      text('def v = "2.1"\n/* a */ // b\nimplementation "a.b:c:${v}"\n'),
      text("api group: 'a', name: 'b', version: '1'; api(platform('a:b'))\n"),
      text('v = "1"\na-b = { module = "a:b", version.ref = "v" }\napi(libs.a.b)\n'),
    ],
    run: (input) => refuseUnless(gradleDependencies(decodeText(input), decodeText(input)).length),
  },
  "jar manifests": {
    seeds: [text("Manifest-Version: 1.0\r\nMain-Class: uk.exam\r\n ple.Game\r\n\r\n")],
    run: (input) => refuseUnless(mainClassIn(decoded(input))),
  },
  "class files": {
    seeds: [Buffer.from(CLASS_FILE, "latin1")],
    run: (input) => refuseUnless(parseClassFile(input)),
  },
  "lists of packages": {
    seeds: [text('{"dependencies":{"a":"1"},"devDependencies":{}}'), text("-r b\npy-a>=1.2 # c\n")],
    run(input) {
      const name = decoded(input).startsWith("{") ? "package.json" : "requirements.txt";
      saved(name, input);
      const project = { folder, files: [name] };
      refuseUnless(nodeLack("a", project) ?? pythonLack("a", project));
    },
  },
  "newer Java": {
    seeds: [
      text('record A<T>(int x) {} /* a */ "b"'),
      text("if (a instanceof List<?> b) switch (c) { case A(int x) -> 1; }"),
      text("class file has wrong version 65.0"),
    ],
    run: (input) => refuseUnless(versionNeeded(decodeText(input), decoded(input))),
  },
  "a program's last words": {
    seeds: [
      "ModuleNotFoundError: No module named 'numpy'",
      "ImportError: cannot import name 'Self' from 'typing'",
      "Error: Cannot find module 'ws'",
      "more recent version of the Java Runtime (class file version 65.0)",
      "run.sh: 2: dotnet: not found",
    ].map((line) => text(line)),
    run: (input) => refuseUnless(lackNamedIn(decoded(input).split("\n"), { folder, files: [] })),
  },
  prompts: {
    seeds: [
      "1) Host a game\n2) Join a game\n[q] Quit\nChoice: ",
      "  A B C D E F G H I J\nPlace your Tug (2), e.g. B7 H (H/V): ",
      "Commands: place <ship> <x> <y> <h|v>, fire <x> <y>, connect <host> [port]\n> ",
      "\x1b[1mPlace ships at random? (y/n)\x1b[0m",
      "Shot (row,col): ",
    ].map((output) => text(output)),
    run: (input) => guessAt(printedWording(decoded(input))),
  },
  "windows from the agent": {
    seeds: [
      windowOf(
        "Welcome",
        control("field", "Host"),
        control("toggle", "Client"),
        control("button", "Connect"),
      ),
      windowOf("Place your Tug (2)", control("grid", "Yours"), control("button", "Rotate")),
      windowOf("Your turn to fire", control("field", "Row (0-9)"), control("button", "Fire")),
    ],
    run(input) {
      const view = parseJson(decoded(input));
      if (v.is(WINDOW_VIEW, view)) guessAt(windowWording(view));
      else refuseUnless(false);
    },
  },
  "files under /proc": {
    seeds: ["0 0x3 0x7f10 0x1", "23 0x5 0x7f10 0x0", "7 0x7f10 0x2", "232 0x4 0x7f10"].map((call) =>
      text(
        `#schedstat\n91 2500 3\n#syscall\n${call}\n#4\ntfd:   5 events: 19\n`,
        "#status\nName:\ta\nThreads:\t2\nRssAnon:\t 40 kB\n",
        "#tcp\nsl\n 0: 0100007F:0D05 00000000:0000 0A 0:0 0:0 0 0 0 77\n",
      )
    ),
    run: procFiles,
  },
};
