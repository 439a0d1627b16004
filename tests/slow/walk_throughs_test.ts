// Runs the commands of the README and the walk-throughs as they are printed, on a small class.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { CELLS, formatCell } from "../../lib/battleships/rules/cell.ts";
import { zipOf } from "../../lib/common/zip.ts";
import { splitCommand } from "../../lib/programs/command_line.ts";
import { sandboxObstacle } from "../../lib/programs/sandbox/sandbox.ts";
import { inCheckout, scratchPath } from "../support/files.ts";
import { ON_LOOPBACK, Process, PROGRAM } from "../support/program.ts";
import { findTool } from "../support/tools.ts";

/** What each command is given besides, so that it is quick and takes only free ports. */
const EXTRAS: Record<string, string[]> = {
  check: ["--only", "framing.markers"],
  rate: ["--games", "1"],
  grade: ["--role", "client"],
  tournament: ["--games", "1"],
  lobby: [...ON_LOOPBACK, "--no-open"],
  play: ["--no-open"],
  tank: ["--player", "ai", "--duration", "1"],
};

const source = (path: string) => Deno.readTextFileSync(inCheckout(path));
const CLIENT_ONLY = source("examples/bot.py").replace('host == "--serve"', "False");

async function runAsPrinted(line: string, folder: string) {
  const words = splitCommand(line);
  const isBare = words[1] === "report" || words.includes("--explain");
  const extras = isBare ? [] : EXTRAS[words[0]!] ?? [];
  const process = new Process([...PROGRAM, ...words, ...extras], {}, folder);
  if (extras.includes("--no-open")) {
    await process.sees(/Open http/);
    await process.stop("SIGTERM");
  } else assert.equal((await process.finished()).code, 0, `${words}: ${process.stderr}`);
}

async function follow(page: string, folder: string) {
  const text = source(`docs/${page}.md`);
  const steps = [...text.matchAll(/^(?:\$ )?battleships (.*)$|^(ID,Mark,Comment\n[^`]*)/gm)];
  assert.ok(steps.length >= 3);
  for (const [, line, adjustments] of steps) {
    if (adjustments) {
      Deno.writeTextFileSync(join(folder, "marks/adjustments.csv"), adjustments);
      continue;
    }
    await runAsPrinted(line!, folder);
  }
}

const test = (name: string, fn: (folder: string) => Promise<void>, canRun = true) =>
  Deno.test(
    name,
    { ignore: !canRun || !findTool("python3") },
    () => fn(dirname(scratchPath("work"))),
  );

test("Your first bot", async (folder) => {
  await follow("first-bot", folder);
  assert.match(Deno.readTextFileSync(join(folder, "rating.html")), /Rating of/);
});

test("The README", async (folder) => {
  const lines = [...source("README.md").matchAll(/```sh\n([^`]*)/g)]
    .flatMap(([, block]) => block!.trim().split("\n")).map((line) => line.replace(/ +#.*/, ""));
  const [play, tests, install, serve, joining, replay, compile, ...rest] = lines
    .map((line) => line.replace(/^(battleships|npx -y deno task start|npx -y) /, ""));
  // These take minutes, so CI runs them by themselves.
  for (const task of [tests!, compile!]) {
    assert.match(source(".ci/run"), new RegExp(`^${task}\\b`, "m"));
  }
  assert.equal(install, "npm install -g --install-links .");

  // Enter takes a random fleet, and again accepts it.
  const everyCell = `\n\n${CELLS.map(formatCell).join("\n")}\n`;
  const startLine = (line: string, ...extras: string[]) =>
    new Process([...PROGRAM, ...splitCommand(line), ...extras], {}, inCheckout(""));
  const [alone, host] = [startLine(play!), startLine(serve!, ...ON_LOOPBACK, "--games", "1")];
  const guest = startLine(joining!.replace("localhost", `127.0.0.1:${await host.port()}`));
  for (const person of [alone, host]) await person.type(everyCell).then(() => person.endInput());
  for (const process of [alone, host, guest, startLine(replay!)]) {
    const { code, stdout, stderr } = await process.finished();
    assert.deepEqual([code, /You (win|lose)/.test(stdout)], [0, true], stderr);
  }

  const download = { "Student A_101_assignsubmission_file/bot.py": source("examples/bot.py") };
  Deno.writeFileSync(join(folder, "moodle.zip"), await zipOf(download));
  for (const line of rest) await runAsPrinted(line, folder);
  assert.match(Deno.readTextFileSync(join(folder, "class.html")), /Student A/);
});

// A game by hand is on port 3333, so it needs a network of its own.
const hasSandbox = Deno.build.os === "linux" && !!findTool("bwrap") && !await sandboxObstacle();

test("Checking your game", async (folder) => {
  Deno.mkdirSync(join(folder, "my-game"));
  // A bot stands in for the typed game, since nobody is here to play it by hand.
  Deno.writeTextFileSync(join(folder, "my-game/game.py"), CLIENT_ONLY);
  await follow("your-game", folder);
  assert.match(Deno.readTextFileSync(join(folder, "marks/marks.csv")), /my-game,.*correct/);
}, hasSandbox);

test("Running a course", async (folder) => {
  const wrong = source("tests/samples/class_v1/ann.py").replace("16, 0, 1, 0, 0", "16, 0, 0, 1, 0");
  const downloads = {
    "moodle.zip": {
      "Student A_101_assignsubmission_file/game.py": CLIENT_ONLY,
      "Student B_102_assignsubmission_file/game.py": wrong,
      // A bot stands in for the page's typed game, since giving up on one takes half a minute.
      "Student C_103_assignsubmission_file/game.py": CLIENT_ONLY,
    },
    "late.zip": {
      "Student D_104_assignsubmission_file/game.py": wrong.replaceAll("afloat", "cells"),
    },
  };
  for (const [name, files] of Object.entries(downloads)) {
    Deno.writeFileSync(join(folder, name), await zipOf(files));
  }
  const rows = [..."ABCD"].map((letter, n) => `Participant ${101 + n},Student ${letter},,20,-,\n`);
  const header = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments";
  Deno.writeTextFileSync(join(folder, "export.csv"), `${header}\n${rows.join("")}`);

  await follow("course", folder);
  const written = (path: string) => Deno.readTextFileSync(join(folder, path));
  assert.match(written("marks/students/student-c-103.html"), /played it by hand/);
  assert.match(written("marks/index.html"), /Student B and Student D/);
  const sheet = written("marks/gradebook.csv");
  assert.match(sheet, /Student A,20,20,/);
  assert.match(sheet, /Student B,17,20,-,Your appeal is upheld\./);
  assert.match(sheet, /Student D,15\.56,20,/);
  assert.match(written("class.html"), /Student A/);
}, hasSandbox);
