// A teacher's whole job, from each course site's download back to its sheet of marks.
import assert from "node:assert/strict";
import { zipEntries, zipOf } from "../../lib/common/zip.ts";
import { python } from "../support/bots.ts";
import { scratchFile, scratchPath } from "../support/files.ts";
import { Process, PROGRAM, run } from "../support/program.ts";
import { folderOf, project } from "../support/students.ts";

const FLAGS = ["--role", "client", "--seed", "1", "--timeout", "30", "--json"];
const read = Deno.readTextFileSync;

const ANN = { name: "Ann Lee", user: "a_lee", number: "101" };
const BO = { name: "Bo Chen", user: "b_chen", number: "102" };
const CY = { name: "Cy Diaz", user: "c_diaz", number: "103" };
const DEE = { name: "Dee Roy", user: "d_roy", number: "104" };
type Student = typeof ANN;

interface Site {
  /** The name in the download of a file that was handed in on this day of March. */
  file(student: Student, day: number): string;
  header: string[];
  row(student: Student, mark: string, comment: string): string;
  id: "user" | "number";
  feedback?: RegExp;
}

const SITES: Record<string, Site> = {
  Moodle: {
    file: ({ name, number }) => `${name}_${number}_assignsubmission_file/game.zip`,
    header: ["Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments"],
    row: ({ name, number }, mark, comment) =>
      `Participant ${number},${name},${mark},20.00,-,${comment}`,
    id: "number",
    feedback: /^Bo Chen_102_assignsubmission_file/,
  },
  Canvas: {
    file: ({ user, number }, day) =>
      `${user.replace("_", "")}_${day > 2 ? "LATE_" : ""}${number}_7${number}${day}_game.zip`,
    header: ["Student,ID,Section,Battleships (44)", "    Points Possible,,,20"],
    row: ({ name, number }, mark) => `${name},${number},A,${mark}`,
    id: "number",
    feedback: /_102_71023_/,
  },
  Blackboard: {
    file: ({ user }, day) => `Sea_War_${user}_attempt_2026-03-0${day}-10-11-12_game.zip`,
    header: ["Username,Battleships [Total Pts: 20 Score] |31"],
    row: ({ user }, mark) => `${user},${mark}`,
    id: "user",
  },
  Brightspace: {
    file: ({ name, number }, day) => `${number}-9981 - ${name} - Mar ${day}, 2026 930 AM/game.zip`,
    header: [
      "Username,Last Name,First Name,Battleships Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator",
    ],
    row: ({ user, name }, mark) => `#${user},${name.split(" ").reverse()},${mark},#`,
    id: "number",
    feedback: /^102-9981 - Bo Chen - Mar 3, 2026 930 AM/,
  },
};

type Work = [Student, day: number, files: Record<string, string>];

async function download(site: Site, works: Work[]) {
  const entries = works.map(async (
    [student, day, files],
  ) => [site.file(student, day), await zipOf(files)]);
  return scratchFile("download.zip", await zipOf(Object.fromEntries(await Promise.all(entries))));
}

for (const [name, site] of Object.entries(SITES)) {
  Deno.test(`${name}: a class goes through an appeal and late work to its sheet`, {
    ignore: !python,
  }, async () => {
    const out = scratchPath("marks");
    const [essay, broken] = [{ "essay.txt": "No time." }, { "bot.py": "print(1" }];
    const first = await download(site, [[ANN, 1, essay], [BO, 1, broken]]);
    const marked = await run("grade", first, "--out", out, ...FLAGS);
    assert.match(marked.stderr, /looks like a class of 2/);

    Deno.writeTextFileSync(
      `${out}/adjustments.csv`,
      `ID;Mark;Comment\r\n${ANN[site.id]};55,0;On appeal\r\n`,
    );
    const appealed = await run("grade", "--out", out);
    assert.match(appealed.stderr, /from 0 to 55, because adjustments.csv sets it/);

    const late = await run(
      "grade",
      await download(site, [[BO, 3, project()]]),
      "--out",
      out,
      ...FLAGS,
    );
    const [change, ...others] = late.json()[0].changes;
    assert.deepEqual([change.id, change.to, others], [BO[site.id], 100, []], late.stderr);

    const sheetWith = (marks: string[], comments: string[] = []) =>
      [
        ...site.header,
        ...[ANN, BO, CY, DEE].map((one, n) => site.row(one, marks[n] ?? "", comments[n] ?? "")),
      ]
        .map((line) => `${line}\r\n`).join("");
    const second = await download(site, [[ANN, 1, essay], [BO, 3, project()], [CY, 4, essay]]);
    const sheet = scratchFile("sheet.csv", sheetWith([]));
    const last = await run("grade", second, "--out", out, "--gradebook", sheet, ...FLAGS);
    assert.equal(last.code, 0, last.stderr);
    assert.match(
      last.stderr,
      /Keeping the results of \d unchanged[^]*no submission: .*(Roy|d_roy)/,
    );
    const comments = [
      "On appeal",
      "Your program kept every rule.",
      "No program was found. It has essay.txt.",
    ];
    const filled = read(`${out}/gradebook.csv`).replaceAll('"', "").replace(
      /(?<=,\d+)\.0+(?=,(20\.|#)|\r)/g,
      "",
    );
    assert.equal(filled, sheetWith(["11", "20", "0"], comments));

    using zip = Deno.openSync(`${out}/feedback.zip`);
    const names = (await Array.fromAsync(zipEntries(zip))).map(({ filename }) => filename);
    assert.equal(names.length, 3);
    assert.match(names[1]!, site.feedback ?? /b_?chen/);
  });
}

Deno.test(
  "a student can run a failure again without the teacher's input file",
  { ignore: !python },
  async () => {
    const asking = project(["def main(", 'assert input() == "open sesame"\ndef main(']);
    asking["bot.py"] = asking["bot.py"]!.replace(
      "return [PREVIOUS_COORD, x, y]",
      "return [MISS, x, y]",
    );
    const folder = folderOf(asking);
    const { json } = await run(
      "grade",
      folder,
      "--input",
      scratchFile("in.txt", "open sesame\n"),
      ...FLAGS,
    );
    const { rerun } = json()[0].students[0].cases.find(({ rerun }: { rerun?: string }) => rerun);
    const command = `cd "$0" && ${rerun.replace(/^battleships/, '"$@"')}`;
    const { stdout } = await new Process(["sh", "-c", command, folder, ...PROGRAM]).finished();
    assert.match(stdout, /FAIL +defending.repeat-water/);
  },
);

Deno.test("Gradescope gets a file even when the run is refused", async () => {
  const results = scratchPath("results.json");
  const { code } = await run("grade", scratchPath("nothing"), "--gradescope", results);
  const { output, output_format, score } = JSON.parse(read(results));
  assert.deepEqual([code, output_format, score], [2, "text", undefined]);
  assert.match(output, /^The tests could not be run. Cannot read/);
});
