import { ignoringErrors } from "../../common/errors.ts";
import { sha256Of } from "../../common/sha256.ts";
import { commandIn } from "../../programs/build/mod.ts";
import { parseRecipes, type Recipes } from "../../programs/operate/recipe.ts";
import {
  isMachineProblem,
  leavesNoMark,
  mayBeInstalledAway,
  type Problem,
} from "../../programs/problem.ts";
import type { Submission } from "../../programs/unpack/mod.ts";
import { assess, type Assessment, type AssessOptions } from "../assess.ts";
import type { Checker } from "../checker.ts";
import type { GradeFolder } from "./folder.ts";
import type { StudentRecord } from "./roster.ts";

/** How a program is started and operated, as far as the teacher has said. */
export interface Instructions {
  readonly run?: string;
  readonly input?: string;
  readonly recipe?: string;
}

export interface MarkingOptions extends AssessOptions {
  /** All that a result depends on, besides the submission. A result is redone if this changes. */
  readonly conditions: unknown;
  /** The path that the submissions came from. */
  readonly download: string;
  /** The flags with which `check` does the same in the student's own folder. */
  readonly rerunFlags: (instructions: Instructions & { isByHand: boolean }) => string[];
}

/** One submission, with what the marks folder holds about it. */
export class Marking {
  /** Present once it has been checked, now or in an earlier run. */
  assessment: Assessment | undefined;
  #isByHand: boolean;
  /** From the teacher's files for this student. */
  readonly #own: Instructions;
  readonly #recipes: { recipes?: Recipes; learntRecipes?: Recipes };
  /** What its result is kept under. A person's work lasts for as long as the submission does. */
  readonly #keys: { usual: string; byHand: string };

  constructor(
    readonly submission: Submission,
    readonly slug: string,
    private readonly earlier: StudentRecord | undefined,
    private readonly folder: GradeFolder | undefined,
    private readonly options: MarkingOptions,
  ) {
    const { source, fingerprint, refusal } = submission;
    this.#own = instructionsFor(slug, folder);
    // Changed work is learnt afresh, since it may have gained an AI or a role.
    const isSameWork = earlier?.fingerprint === fingerprint;
    this.#recipes = recipesFrom(readFor(slug, "recipe", folder), this.#own, isSameWork);
    const own = Object.entries(this.#own);
    this.#keys = {
      usual: digestOf([source, fingerprint, refusal, options.conditions, ...own]),
      byHand: digestOf([slug, fingerprint, "by hand", options.requiredRoles, ...own]),
    };
    const byHand = folder?.recall(this.#keys.byHand);
    this.#isByHand = byHand !== undefined;
    this.assessment = byHand ?? folder?.recall(this.#keys.usual);
  }

  /** Work that came by another route leaves what their course site said of them as it was. */
  get identity(): Pick<StudentRecord, "name" | "id" | "site" | "feedback"> {
    const { earlier, submission } = this;
    const isSiteKnown = earlier?.id !== undefined && submission.id === undefined;
    const { name, id, site, feedback } = isSiteKnown ? earlier : submission;
    return { name, id, site, feedback };
  }

  /** Whether the folder has later work than this, by the site's word or by its own history. */
  get isSuperseded(): boolean {
    const { earlier, options: { download }, submission: { order } } = this;
    const fingerprint = workOf(this.submission);
    if (!earlier || earlier.fingerprint === fingerprint) return false;
    if (order !== undefined && earlier.order !== undefined) return order < earlier.order;
    // In one folder, the teacher may try a change and then undo it.
    return earlier.superseded.includes(fingerprint) && download !== earlier.download;
  }

  /** If a person's games leave no mark, this gives the reason, and any earlier result stands. */
  async assess(checker: Checker, person?: AssessOptions["person"]): Promise<Problem | undefined> {
    const { submission, folder, options } = this;
    const settings = { ...options, ...this.#own, ...this.#recipes, person };
    const assessment = await assess(submission, checker, settings);
    options.signal.throwIfAborted();
    const { problem, recipe } = assessment;
    if (person && problem && leavesNoMark(problem)) return problem;
    this.assessment = assessment;
    this.#isByHand = person !== undefined && !problem;
    if (assessment.isPartial || (problem && mayBeInstalledAway(problem))) return;
    folder?.keep(this.#keys[this.#isByHand ? "byHand" : "usual"], assessment);
    if (recipe && this.#own.recipe === undefined) {
      folder?.write(fileFor(this.slug, "recipe"), recipe);
    }
  }

  /** Whether this machine could not try work that already has a mark, which then stands. */
  get isSetback(): boolean {
    const { earlier, assessment, submission } = this;
    const problem = assessment?.problem;
    return problem !== undefined && isMachineProblem(problem) &&
      earlier?.fingerprint === workOf(submission) && earlier.assessment.results.length > 0 &&
      earlier.assessment.problem === undefined;
  }

  /** For after it has been checked, and before it is marked. */
  get record(): StudentRecord {
    const { earlier, options, slug, submission } = this;
    const { source, attempt, order, isLate } = submission;
    const fingerprint = workOf(submission);
    const isSameWork = earlier?.fingerprint === fingerprint;
    const isByHand = this.#isByHand;
    const replaced = earlier ? [...earlier.superseded, earlier.fingerprint] : [];
    return {
      ...this.identity,
      slug,
      source,
      attempt,
      order,
      isLate,
      fingerprint,
      download: isSameWork ? earlier.download : options.download,
      superseded: replaced.filter((old) => old !== fingerprint && old !== ""),
      settings: digestOf(options.conditions),
      ownFiles: digestOfOwn(this.#own),
      isByHand,
      assessment: this.assessment!,
      rerunFlags: options.rerunFlags({
        run: options.run,
        input: options.input,
        ...this.#own,
        isByHand,
      }),
      mark: null,
    };
  }
}

/** Tells one piece of work from another, even if neither could be unpacked. */
function workOf({ fingerprint, refusal }: Submission): string {
  return refusal === undefined ? fingerprint : digestOf([fingerprint, refusal]);
}

function fileFor(slug: string, name: string): string {
  return `students/${slug}/${name}.txt`;
}

/** Windows hides a file's ending, so people type it a second time. */
function readFor(
  slug: string,
  name: string,
  folder: GradeFolder | undefined,
): ReturnType<GradeFolder["read"]> {
  const files = [name, `${name}.txt`].map((name) => folder?.read(fileFor(slug, name)));
  return files.find((file) => file && !file.isOurs) ?? files[0];
}

/** From the teacher's files for one student. */
function instructionsFor(slug: string, folder: GradeFolder | undefined): Instructions {
  const [command, input, recipe] = ["command", "input", "recipe"].map((name) =>
    readFor(slug, name, folder)
  );
  return {
    ...command && { run: commandIn(command.text) },
    ...input && { input: input.text },
    ...recipe && !recipe.isOurs && { recipe: recipe.text },
  };
}

/** A digest of those files. Empty if there are none. */
export function ownFilesOf(slug: string, folder: GradeFolder | undefined): string {
  return digestOfOwn(instructionsFor(slug, folder));
}

function digestOfOwn(own: Instructions): string {
  return Object.keys(own).length > 0 ? digestOf(own) : "";
}

function recipesFrom(
  file: ReturnType<GradeFolder["read"]>,
  { input }: Instructions,
  mayReuse: boolean,
): { recipes?: Recipes; learntRecipes?: Recipes } {
  const parsed = (): Recipes | undefined => file && parseRecipes(file.name, file.text);
  if (file && !file.isOurs) return { recipes: parsed() };
  // The teacher's input comes before a recipe of the student's own.
  if (input !== undefined) return { recipes: { client: undefined, server: undefined } };
  return { learntRecipes: mayReuse ? ignoringErrors(parsed) : undefined };
}

function digestOf(value: unknown): string {
  return sha256Of(JSON.stringify(value));
}
