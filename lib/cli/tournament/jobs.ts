import { spareDescriptors } from "../../common/descriptors.ts";
import { InputError } from "../../common/errors.ts";
import { plural } from "../../common/text.ts";
import { stderr } from "../../terminal/output.ts";

/** Open files, with a margin. A thread that cannot get its own makes the runtime panic. */
const DESCRIPTORS = { run: 8, thread: 10, program: 10 };

/** How many games to play at once, where each has up to `programs` outside programs in it. */
export function chooseJobs(asked: number | undefined, programs: number): number {
  const cores = navigator.hardwareConcurrency;
  const wanted = asked ?? cores;
  const each = DESCRIPTORS.thread + programs * DESCRIPTORS.program;
  const spare = spareDescriptors(DESCRIPTORS.run + wanted * each);
  const jobs = Math.floor((spare - DESCRIPTORS.run) / each);
  if (jobs < 1) {
    throw new InputError(
      "The limit on open files is too low to play a game. Raise it, as with ulimit -n 1024.",
    );
  }
  if (jobs < wanted) {
    stderr.line(
      `The limit on open files allows only ${plural(jobs, "job")}, not ${wanted}. ` +
        "Raise it with ulimit -n to use more.",
    );
  }
  if (programs > 0 && jobs > cores) {
    stderr.line(
      `With ${jobs} jobs on ${plural(cores, "core")}, programs may run out of time ` +
        `through no fault of their own. Use --jobs ${cores} to avoid that.`,
    );
  }
  return jobs;
}
