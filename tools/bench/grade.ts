import { loadavg } from "node:os";
import { join } from "node:path";
import { Failure } from "../../lib/common/errors.ts";
import { ROOT } from "../toolchain.ts";
import { type Measurement, Subject } from "./subject.ts";

const CLASS_SIZE = 30;
const TARGET_SECONDS = 180;

export async function grade(): Promise<Measurement[]> {
  const one = await secondsToGrade(1);
  const all = await secondsToGrade(CLASS_SIZE);
  return [{
    name: `Grading ${CLASS_SIZE} correct Java clients`,
    result: `${all.toFixed(0)} s, ending at a load of ${loadavg()[0]!.toFixed(1)}`,
    baseline: `one: ${one.toFixed(1)} s`,
    target: `under ${TARGET_SECONDS} s on two cores`,
    isMet: all < TARGET_SECONDS,
  }];
}

/** Each submission is the Java starter, as source with no command. */
async function secondsToGrade(size: number): Promise<number> {
  const folder = await Deno.makeTempDir();
  const [submissions, out] = [join(folder, "class"), join(folder, "marks")];
  try {
    for (let id = 1; id <= size; id++) {
      const student = join(submissions, `Student ${id}_${id}_assignsubmission_file`);
      await Deno.mkdir(student, { recursive: true });
      await Deno.copyFile(`${ROOT}examples/Bot.java`, join(student, "Bot.java"));
    }
    const flags = ["--role", "client", "--seed", "1", "--out", out];
    const { seconds } = await new Subject("grade", submissions, ...flags).finished();
    const marks = await Deno.readTextFile(join(out, "marks.csv"));
    if (marks.match(/,correct,/g)?.length === size) return seconds;
    throw new Failure(`A correct program lost marks.\n${marks}`);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}
