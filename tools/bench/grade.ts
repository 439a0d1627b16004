import { loadavg } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import { Failure } from "../../lib/common/errors.ts";
import expected from "../../tests/samples/people.json" with { type: "json" };
import { ROOT } from "../toolchain.ts";
import { type Measurement, Subject } from "./subject.ts";

const CLASS_SIZE = 30;
const TARGET_SECONDS = 180;
const PEOPLE_SECONDS = 300;
const FAILURES: Record<string, string[]> = expected.failures;
const GRADING = v.object({
  students: v.array(v.object({
    name: v.string(),
    cases: v.array(v.object({ id: v.string(), verdict: v.string() })),
  })),
});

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

/** Games that are typed or clicked, each of which must get just the verdicts that it deserves. */
export async function people(): Promise<Measurement[]> {
  const flags = ["--role", "both", "--seed", "1", "--json"];
  const subject = new Subject("grade", `${ROOT}tests/samples/people`, ...flags);
  const { seconds } = await subject.finished();
  const { students } = v.parse(GRADING, JSON.parse(subject.output));
  const right = students.filter(({ name, cases }) => {
    const failed = new Set(cases.filter(({ verdict }) => verdict === "fail").map(({ id }) => id));
    return [...failed].join() === FAILURES[name]?.join();
  });
  return [{
    name: `Grading ${students.length} games for a person, in both roles`,
    result: `${seconds.toFixed(0)} s, with ${right.length} marked right`,
    baseline: `one bot in one role: ${(await secondsToGrade(1)).toFixed(1)} s`,
    target: `under ${PEOPLE_SECONDS} s on two cores`,
    isMet: seconds < PEOPLE_SECONDS && right.length === students.length,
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
