import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import * as v from "valibot";
import { InputError, systemReason } from "../../common/errors.ts";
import {
  checkLine,
  type Format,
  JsonLinesWriter,
  parseJsonLines,
} from "../../common/json_lines.ts";
import { replaceFile } from "../../common/report_file.ts";
import { printable } from "../../common/text.ts";
import { infoOf, readLines, sizeOf } from "../../common/text_file.ts";
import type { Assessment } from "../assess.ts";

export const GRADES_FORMAT: Format = { format: "battleships-grades", version: 1 };
const LOG_NAME = "grades.jsonl";

const texts = v.array(v.string());
const role = v.picklist(["client", "server"]);
const ASSESSMENT = v.object({
  story: texts,
  missingRoles: v.array(role),
  problem: v.optional(v.object({
    kind: v.picklist([
      "not-unpacked",
      "no-program",
      "bad-command",
      "did-not-build",
      "did-not-start",
    ]),
    reason: v.string(),
    output: texts,
  })),
  results: v.array(v.object({
    role,
    seed: v.number(),
    games: v.number(),
    obstacle: v.optional(v.object({ message: v.string(), output: texts })),
    cases: v.array(v.object({
      id: v.string(),
      rule: v.string(),
      verdict: v.picklist(["pass", "fail", "note", "not run"]),
      detail: v.optional(v.string()),
      isOpenPoint: v.optional(v.boolean()),
      isBlocked: v.optional(v.boolean()),
      evidence: v.optional(
        v.object({
          expected: v.string(),
          frames: texts,
          output: texts,
          cause: v.optional(v.string()),
          wantsInput: v.optional(v.boolean()),
        }),
      ),
    })),
  })),
});

const LOG_LINE = v.variant("type", [
  v.object({ type: v.literal("start") }),
  v.object({ type: v.literal("student"), key: v.string(), assessment: ASSESSMENT }),
  v.object({ type: v.literal("file"), path: v.string(), sha256: v.string() }),
]);

export function sha256Of(content: string | Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}

/** Where a grading goes. Its log holds each finished student, and what was in each file written. */
export class GradeFolder {
  readonly #path: string;
  readonly #log: JsonLinesWriter;
  readonly #assessments = new Map<string, Assessment>();
  readonly #written = new Set<string>();

  /** Refuses at once if any of `files` is there and is not as a grading left it. */
  constructor(path: string, files: readonly string[]) {
    this.#path = path;
    const logPath = join(path, LOG_NAME);
    if (sizeOf(logPath) > 0) this.#readLog(logPath);
    for (const file of files) this.#refuseIfForeign(file);
    makeFolder(path);
    this.#log = new JsonLinesWriter(logPath, GRADES_FORMAT);
    this.#log.append({ ...GRADES_FORMAT, type: "start" });
  }

  recall(key: string): Assessment | undefined {
    return this.#assessments.get(key);
  }

  keep(key: string, assessment: Assessment): void {
    this.#log.append({ type: "student", key, assessment });
  }

  write(file: string, content: string | Uint8Array): void {
    this.#refuseIfForeign(file);
    const sha256 = sha256Of(content);
    // Logged first, so that a kill cannot leave a file of ours that we would not know again.
    if (!this.#written.has(`${file} ${sha256}`)) {
      this.#log.append({ type: "file", path: file, sha256 });
    }
    const path = join(this.#path, file);
    makeFolder(dirname(path));
    replaceFile(path, content);
  }

  close(): void {
    this.#log.close();
  }

  #readLog(path: string): void {
    for (const line of parseJsonLines(path, readLines(path, Infinity), GRADES_FORMAT)) {
      if (line.value === undefined) continue;
      const entry = checkLine(path, line, LOG_LINE);
      if (entry.type === "student") this.#assessments.set(entry.key, entry.assessment);
      if (entry.type === "file") this.#written.add(`${entry.path} ${entry.sha256}`);
    }
  }

  #refuseIfForeign(file: string): void {
    const path = join(this.#path, file);
    const info = infoOf(path);
    if (
      !info || (info.isFile && this.#written.has(`${file} ${sha256Of(Deno.readFileSync(path))}`))
    ) return;
    throw new InputError(
      `${
        printable(path)
      } was not written by battleships, or has been changed since, so it will not ` +
        "be replaced. Move it, or choose another folder.",
    );
  }
}

function makeFolder(path: string): void {
  try {
    Deno.mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${printable(path)}: ${systemReason(error)}.`);
  }
}
