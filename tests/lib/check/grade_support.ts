import assert from "node:assert/strict";
import type { Checker } from "../../../lib/check/checker.ts";
import { grade, type GradeOptions } from "../../../lib/check/grade/grade.ts";
import { summaryOf } from "../../../lib/cli/check/grade_summary.ts";
import { Gate } from "../../../lib/common/gate.ts";
import type { Submission } from "../../../lib/programs/unpack/mod.ts";
import { RoleSkipped } from "../../../lib/programs/evidence.ts";
import { python } from "../../support/bots.ts";
import { quoted } from "../../support/program.ts";
import { folderOf } from "../../support/students.ts";
import { resultFailing, SCHEME } from "./fixtures.ts";

export const read = Deno.readTextFileSync;

export function submission(
  name: string,
  files: Record<string, string> = { "essay.txt": "" },
): Submission {
  const fingerprint = JSON.stringify(files);
  return { name, source: name, folder: folderOf(files), files: Object.keys(files), fingerprint };
}

/** A program that connects, and sends the id of the case that it is to fail. */
export function failing(id: string) {
  const code = `import socket, sys
socket.create_connection((sys.argv[1], int(sys.argv[2]))).sendall(b"${id}")`;
  return { "bot.py": code, "command.txt": quoted([python!, "-S", "bot.py", "{host}", "{port}"]) };
}

/** Anyone who is asked to play by hand skips the role. */
const checker: Checker = {
  ...SCHEME.checker,
  check: (subject) =>
    subject.person ? Promise.reject(new RoleSkipped()) : subject.visit(async ({ transport }) => {
      const id = new TextDecoder().decode(await transport.read());
      transport.close();
      return resultFailing(id);
    }),
};

/** `due` is how many it said that it would check, and `checked` is how many it did. */
export async function gradedInFull(
  submissions: Submission[],
  options: Partial<GradeOptions>,
  weights?: Record<string, number>,
) {
  let due = -1;
  let checked = 0;
  const told: string[] = [];
  const grading = await grade(submissions, { ...SCHEME, checker }, {
    rules: weights && { weights },
    cases: [],
    seed: 1,
    timeoutMs: undefined,
    startupMs: undefined,
    gate: new Gate(),
    signal: new AbortController().signal,
    isSandboxed: false,
    conditions: "usual",
    download: "class.zip",
    rerunFlags: (instructions) => Object.values(instructions).filter(Boolean).map(String),
    tell: (sentence) => told.push(sentence),
    jobs: 2,
    onStart: (count) => due = count,
    onStudent: () => checked++,
    ...options,
  });
  assert.equal(due, checked);
  const marks = grading.students.map(({ name, status, mark }) => `${name} ${status} ${mark}`);
  const said = [...told, ...summaryOf(grading)].filter((line) => !/^Keeping/.test(line)).join("\n");
  return { checked, marks, said, ...grading };
}

export async function graded(...given: Parameters<typeof gradedInFull>) {
  const { checked, marks } = await gradedInFull(...given);
  return { checked, marks };
}
