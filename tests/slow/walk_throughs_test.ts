// Runs the commands of the two walk-throughs as they are printed, on a small class.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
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
};

async function follow(page: string, folder: string) {
  const text = Deno.readTextFileSync(inCheckout(`docs/${page}.md`));
  const steps = [...text.matchAll(/^(?:\$ )?battleships (.*)$|^(ID,Mark,Comment\n[^`]*)/gm)];
  assert.ok(steps.length >= 3);
  for (const [, line, adjustments] of steps) {
    if (adjustments) {
      Deno.writeTextFileSync(join(folder, "marks/adjustments.csv"), adjustments);
      continue;
    }
    const words = splitCommand(line!);
    const extras = words[1] === "report" ? [] : EXTRAS[words[0]!] ?? [];
    const process = new Process([...PROGRAM, ...words, ...extras], {}, folder);
    if (extras.includes("--no-open")) {
      await process.sees(/Open http/);
      await process.stop("SIGTERM");
    } else assert.equal((await process.finished()).code, 0, `${words}: ${process.stderr}`);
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

// A game by hand is on port 3333, so it needs a network of its own.
const hasSandbox = Deno.build.os === "linux" && !!findTool("bwrap") && !await sandboxObstacle();

test("Running a course", async (folder) => {
  const source = (path: string) => Deno.readTextFileSync(inCheckout(path));
  const correct = source("examples/bot.py").replace('host == "--serve"', "False");
  const wrong = source("tests/samples/class_v1/ann.py").replace("16, 0, 1, 0, 0", "16, 0, 0, 1, 0");
  const downloads = {
    "moodle.zip": {
      "Student A_101_assignsubmission_file/game.py": correct,
      "Student B_102_assignsubmission_file/game.py": wrong,
      // A bot stands in for the page's typed game, since giving up on one takes half a minute.
      "Student C_103_assignsubmission_file/game.py": correct,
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
