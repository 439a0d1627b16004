// Runs the commands of the two walk-throughs as they are printed, on a small class.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { zipOf } from "../../lib/common/zip.ts";
import { splitCommand } from "../../lib/programs/command_line.ts";
import { inCheckout, scratchPath } from "../support/files.ts";
import { ON_LOOPBACK, Process, PROGRAM } from "../support/program.ts";
import { findTool } from "../support/tools.ts";

/** What each command is given besides, so that it is quick and takes only free ports. */
const EXTRAS: Record<string, string[]> = {
  check: ["--only", "framing.markers"],
  rate: ["--games", "1"],
  tournament: ["--games", "1"],
  lobby: [...ON_LOOPBACK, "--no-open"],
  play: ["--no-open"],
};

async function follow(page: string, folder: string) {
  const text = Deno.readTextFileSync(inCheckout(`docs/${page}.md`));
  const commands = [...text.matchAll(/^battleships (.*)$/gm)].map(([, line]) =>
    splitCommand(line!)
  );
  assert.ok(commands.length >= 3);
  for (const words of commands) {
    const extras = words[1] === "report" ? [] : EXTRAS[words[0]!] ?? [];
    const process = new Process([...PROGRAM, ...words, ...extras], {}, folder);
    if (extras.includes("--no-open")) {
      await process.sees(/Open http/);
      await process.stop("SIGTERM");
    } else assert.equal((await process.finished()).code, 0, `${words}: ${process.stderr}`);
  }
}

const test = (name: string, fn: (folder: string) => Promise<void>) =>
  Deno.test(name, { ignore: !findTool("python3") }, () => fn(dirname(scratchPath("work"))));

test("Your first bot", async (folder) => {
  await follow("first-bot", folder);
  assert.match(Deno.readTextFileSync(join(folder, "rating.html")), /Rating of/);
});

test("Running a course", async (folder) => {
  const bot = Deno.readTextFileSync(inCheckout("examples/bot.py"));
  const download = await zipOf({
    "Ann_101_assignsubmission_file_/bot.py": bot,
    "Bo_102_assignsubmission_file_/bot.py": "def unfinished(:\n",
  });
  Deno.writeFileSync(join(folder, "moodle.zip"), download);
  const sheet =
    "Identifier,Full name,Grade,Maximum grade,Last modified (grade)\nParticipant 101,Ann,,20,-\n";
  Deno.writeTextFileSync(join(folder, "export.csv"), sheet);
  await follow("course", folder);
  assert.match(Deno.readTextFileSync(join(folder, "marks/gradebook.csv")), /Ann,20,20,/);
  assert.match(Deno.readTextFileSync(join(folder, "marks/marks.csv")), /Ann,101,.*,100,/);
});
