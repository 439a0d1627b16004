import { dirname, join } from "node:path";
import * as v from "valibot";
import { ignoringErrors, InputError, systemReason } from "../../common/errors.ts";
import { checkLine, type Format, readLog } from "../../common/json_lines.ts";
import { Log } from "../../common/log.ts";
import { replaceFile } from "../../common/report_file.ts";
import { sha256Of } from "../../common/sha256.ts";
import { printable } from "../../common/text.ts";
import { infoOf, readTextFile } from "../../common/text_file.ts";
import { ASSESSMENT, type Assessment } from "../assess.ts";
import { RECORD, type StudentRecord } from "./roster.ts";

export const GRADES_FORMAT: Format = { format: "battleships-grades", version: 2 };
export const LOG_NAME = "grades.jsonl";

const WEIGHTS = v.optional(v.record(v.string(), v.number()));
const CHOSEN_RULES = v.object({
  weights: WEIGHTS,
  caseWeights: WEIGHTS,
  penalty: v.optional(v.number()),
});

/** How the teacher wants marks made, as far as they have said. */
export type ChosenRules = v.InferOutput<typeof CHOSEN_RULES>;

export const GRADES_LINE = v.variant("type", [
  v.object({ type: v.literal("start"), version: v.number() }),
  v.object({ type: v.literal("student"), key: v.string(), assessment: ASSESSMENT }),
  v.object({ type: v.literal("record"), game: v.string(), record: RECORD }),
  v.object({ type: v.literal("forget"), slug: v.string() }),
  v.object({ type: v.literal("rules"), rules: CHOSEN_RULES }),
  v.object({ type: v.literal("file"), path: v.string(), sha256: v.string() }),
]);

type GradesLine = v.InferOutput<typeof GRADES_LINE>;

/** Where a grading goes. Its log holds each result, each student, and a digest of each report. */
export class GradeFolder {
  /** Every result that version 1 logged, oldest first. */
  readonly oldAssessments: Assessment[] = [];
  readonly #assessments = new Map<string, Assessment>();
  readonly #records = new Map<string, StudentRecord>();
  #rules: ChosenRules = {};
  #hasHadRecords = false;
  readonly #written = new Set<string>();

  /** Refuses if another run has the folder, or it has the marks for another game. */
  static async open(path: string, game: string): Promise<GradeFolder> {
    makeFolder(path);
    const log = await Log.open<GradesLine>(join(path, LOG_NAME), GRADES_FORMAT);
    try {
      return new GradeFolder(path, game, log);
    } catch (error) {
      log.close();
      throw error;
    }
  }

  private constructor(
    private readonly path: string,
    private readonly game: string,
    private readonly log: Log<GradesLine>,
  ) {
    let version = 1;
    for (const line of readLog(log, GRADES_FORMAT)) {
      const entry = checkLine(line, GRADES_LINE);
      if (entry.type === "start") version = entry.version;
      if (entry.type === "student" && version === 1) this.oldAssessments.push(entry.assessment);
      if (entry.type === "student") this.#assessments.set(entry.key, entry.assessment);
      if (entry.type === "record" && entry.game !== game) {
        throw new InputError(
          `${printable(path)} has ${printable(entry.game)} marks. Choose another folder.`,
        );
      }
      if (entry.type === "record") this.#records.set(entry.record.slug, entry.record);
      this.#hasHadRecords ||= entry.type === "record";
      if (entry.type === "forget") this.#records.delete(entry.slug);
      if (entry.type === "rules") this.#rules = entry.rules;
      if (entry.type === "file") this.#written.add(`${entry.path} ${entry.sha256}`);
    }
    log.append({ ...GRADES_FORMAT, type: "start" });
  }

  /** Whether it has results from version 1, and has never had a list of students. */
  get needsMigration(): boolean {
    return this.oldAssessments.length > 0 && !this.#hasHadRecords;
  }

  /** In the order in which they were first marked. */
  get records(): StudentRecord[] {
    return [...this.#records.values()];
  }

  update(records: readonly StudentRecord[]): void {
    // Parsing leaves out all but a record's own fields, and puts those in one order.
    for (const record of records.map((record) => v.parse(RECORD, record))) {
      if (JSON.stringify(record) === JSON.stringify(this.#records.get(record.slug))) continue;
      this.log.append({ type: "record", game: this.game, record });
      this.#records.set(record.slug, record);
    }
  }

  /** Takes a student off the class. Of their `files`, those that a grading wrote are removed. */
  forget(slug: string, files: readonly string[]): void {
    this.log.append({ type: "forget", slug });
    this.#records.delete(slug);
    for (const file of files.filter((file) => this.#isOurs(file))) {
      Deno.removeSync(this.pathOf(file));
    }
    // This fails, as it should, if the teacher has files of their own there.
    ignoringErrors(() => Deno.removeSync(this.pathOf(`students/${slug}`)));
  }

  get rules(): ChosenRules {
    return this.#rules;
  }

  keepRules(rules: ChosenRules): void {
    if (JSON.stringify(rules) !== JSON.stringify(this.#rules)) {
      this.log.append({ type: "rules", rules });
    }
    this.#rules = rules;
  }

  pathOf(file: string): string {
    return join(this.path, file);
  }

  recall(key: string): Assessment | undefined {
    return this.#assessments.get(key);
  }

  keep(key: string, assessment: Assessment): void {
    this.log.append({ type: "student", key, assessment });
  }

  has(file: string): boolean {
    return infoOf(this.pathOf(file)) !== undefined;
  }

  /** A file's text, if it is there, and whether it is as a grading left it. */
  read(file: string): { name: string; text: string; isOurs: boolean } | undefined {
    const name = this.pathOf(file);
    return infoOf(name) && { name, text: readTextFile(name), isOurs: this.#isOurs(file) };
  }

  write(file: string, content: string | Uint8Array): void {
    this.refuseIfForeign(file);
    const sha256 = sha256Of(content);
    // Logged first: after a kill, a file that the log lacks would be taken for someone else's.
    if (!this.#written.has(`${file} ${sha256}`)) {
      this.log.append({ type: "file", path: file, sha256 });
      this.#written.add(`${file} ${sha256}`);
    }
    const path = this.pathOf(file);
    makeFolder(dirname(path));
    replaceFile(path, content);
  }

  /** Refuses a file that is there, and is not as a grading left it. */
  refuseIfForeign(file: string): void {
    const path = this.pathOf(file);
    if (!infoOf(path) || this.#isOurs(file)) return;
    const advice = file === "marks.csv" ? " To change a mark, use adjustments.csv." : "";
    throw new InputError(
      `${printable(path)} was not written by battleships, or has been changed since, so it will ` +
        `not be replaced. Move it, or choose another folder.${advice}`,
    );
  }

  close(): void {
    this.log.close();
  }

  #isOurs(file: string): boolean {
    const path = this.pathOf(file);
    return Boolean(infoOf(path)?.isFile) &&
      this.#written.has(`${file} ${sha256Of(Deno.readFileSync(path))}`);
  }
}

function makeFolder(path: string): void {
  try {
    Deno.mkdirSync(path, { recursive: true });
  } catch (error) {
    throw new InputError(`Cannot make the folder ${printable(path)}: ${systemReason(error)}.`);
  }
}
