import assert from "node:assert/strict";
import { scratchPath } from "../../support/files.ts";
import { runHere } from "../../support/in_process.ts";
import { folderOf } from "../../support/students.ts";
import { tableTest } from "../../support/table.ts";

tableTest("what a command cannot do is refused with the reason", async (line: string) => {
  const words = line.split(" ").map((word) => word === "OUT" ? scratchPath("out") : word);
  const { code, stderr } = await runHere(...words);
  return code === 2 && stderr.trim().split("\n")[0]!.replace(/^.*is invalid\. /, "");
}, [
  ["grade", "Give the submissions to mark, or --out with a folder of earlier marks."],
  ["grade --out OUT", "Give the submissions to mark, or --out with a folder of earlier marks."],
  ["grade --gradescope OUT", "--gradescope needs the path of the submission."],
  ["grade OUT --forget Ann", "--forget needs --out."],
  ["tournament ai ai --resume", "--resume needs --results FILE."],
  ["tournament ai ai --shard 1/1", "--shard needs --seed, so that the shares fit together."],
  ...["0/1", "3/2", "1/2x"].map((shard) =>
    [`tournament ai ai --shard ${shard}`, "Give K/N with K from 1 to N, like 2/3."] as const
  ),
  ["tournament ai ai ai --sprt", "--sprt compares exactly two entrants."],
  ["tournament ai ai --sprt-elo 1001", "Give a whole number from 1 to 1,000."],
  ["tournament ai ai --jobs 257", "Give a whole number from 1 to 256."],
  ["rate ai --games 10001", "Give a whole number from 1 to 10,000."],
  ["tank tournament ai ai --players 1", "A tournament needs --players of 2 or more."],
  ["tank serve --callback-port 0", "Give a whole number from 1 to 65,535."],
  [
    "tank play --player web --lockstep",
    "--lockstep does not wait for a person. Give --player a program or a bot.",
  ],
  [
    "play --player exec:a --fleet random",
    "A program keeps its own fleet and plays one game at a time, so --fair, --fleet and --forever " +
    "do not apply to it.",
  ],
]);

Deno.test("Gradescope is told why the tests could not be run", async () => {
  const path = scratchPath("results.json");
  await runHere("grade", "--gradescope", path);
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(path)), {
    output: "The tests could not be run. --gradescope needs the path of the submission.",
    output_format: "text",
    test_output_format: "text",
  });
});

Deno.test("Gradescope's submission is one student's, even if it looks like a class", async () => {
  const work = folderOf({
    "Bo_2_assignsubmission_file_b.txt": "Notes.",
    "Cy_3_assignsubmission_file_c.txt": "Notes.",
  });
  const marked = async (...flags: string[]) => {
    const { json, stderr } = await runHere("grade", work, "--no-sandbox", "--json", ...flags);
    return [json()[0].students.length, /looks like/.test(stderr)];
  };
  assert.deepEqual(await marked(), [2, true]);
  assert.deepEqual(await marked("--gradescope", scratchPath("results.json")), [1, false]);
});
