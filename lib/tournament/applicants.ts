import { resolve } from "node:path";
import { InputError } from "../common/errors.ts";
import { printable, shortened } from "../common/text.ts";
import { infoOf } from "../common/text_file.ts";
import { type CommandLine, parseCommandLine } from "../programs/command_line.ts";
import {
  type Submission,
  unpackClass,
  unpackOne,
  type UnpackOptions,
} from "../programs/unpack/mod.ts";
import { type EntrantIdentity, MAX_ENTRANTS } from "./tournament.ts";

const MAX_NAME_LENGTH = 60;

/** Whoever was named for a tournament: a built-in player, a command or a submission. */
export interface Applicant extends EntrantIdentity {
  readonly command?: CommandLine;
  readonly submission?: Submission;
}

export interface ApplicantOptions extends UnpackOptions {
  /** Throws an {@link InputError} unless this names a built-in player that can be used. */
  readonly checkBot: (text: string) => void;
  /** The folder to unpack into. */
  readonly scratch: string;
  /** Whether a path is one program, rather than a class. There may then be just one applicant. */
  readonly isEachOne?: boolean;
}

/** Reads `[NAME=]P`, `[NAME=]exec:CMD`, folders and zips, and gives each a name of its own. */
export async function readApplicants(
  texts: readonly string[],
  options: ApplicantOptions,
): Promise<Applicant[]> {
  const applicants: Applicant[] = [];
  for (const text of texts) {
    applicants.push(
      ...isDownload(text, options) ? await submissionsIn(text, options) : [named(text, options)],
    );
  }
  if (!options.isEachOne) checkEntrantCount(applicants.length);
  const versions = options.isEachOne ? versionNames(texts, applicants) : undefined;
  const names = applicants.map(({ name }, index) =>
    shortened(printable(versions?.[index] ?? name), MAX_NAME_LENGTH)
  );
  const taken = new Set<string>();
  return applicants.map((applicant, index) => {
    const isShared = names.some((name, other) => other !== index && name === names[index]);
    const base = isShared && applicant.id ? `${names[index]} (${applicant.id})` : names[index]!;
    return { ...applicant, name: claimName(base, taken) };
  });
}

/** Two programs of one name are called by their paths or commands, from where those differ. */
function versionNames(
  texts: readonly string[],
  applicants: readonly Applicant[],
): string[] | undefined {
  const [first, second] = applicants;
  if (!first || first.name !== second?.name || first.id !== second.id) return undefined;
  const parts = applicants.map(({ submission, source }, index) =>
    (submission ? resolve(texts[index]!) : source.replace(/^exec:|["']|\s\S*\{\S*/gi, ""))
      .split(/(?<=[\s\\/])/)
  );
  const differsAt = parts[0]!.findIndex((part, n) => part !== parts[1]![n]);
  return differsAt < 0 ? undefined : parts.map((own) => own.slice(differsAt).join(""));
}

export function checkEntrantCount(count: number): void {
  if (count >= 2 && count <= MAX_ENTRANTS) return;
  throw new InputError(`A tournament needs 2 to ${MAX_ENTRANTS} entrants, not ${count}.`);
}

/** `base`, or `base (2)` if that is taken, and so on. */
export function claimName(base: string, taken: Set<string>): string {
  let name = base;
  for (let copy = 2; taken.has(name); copy++) name = `${base} (${copy})`;
  taken.add(name);
  return name;
}

function isDownload(text: string, { isEachOne }: ApplicantOptions): boolean {
  if (/^(ai$|(.+?=)?(exec|script):)/is.test(text)) return false;
  return (isEachOne ? infoOf(text) !== undefined : infoOf(text)?.isDirectory) ||
    /\.zip$/i.test(text);
}

async function submissionsIn(path: string, options: ApplicantOptions): Promise<Applicant[]> {
  const submissions = options.isEachOne
    ? [await unpackOne(path, Deno.makeTempDirSync({ dir: options.scratch }), options)]
    : await unpackClass(path, options.scratch, options);
  return submissions.map((submission) => {
    const { name, id, source } = submission;
    return { name, source, id, submission };
  });
}

function named(text: string, { checkBot }: ApplicantOptions): Applicant {
  const [, name, source] = /^(?:(?!exec:|script:)(.+?)=(?=ai$|ai:|exec:|script:|\w+$))?(.*)$/is
    .exec(text)!;
  const command = /^exec:(.*)$/is.exec(source!)?.[1];
  if (command === undefined) {
    checkBot(source!);
    return { name: name ?? source!, source: source! };
  }
  return { name: name ?? nameFor(command), source: source!, command: parseCommandLine(command) };
}

/** `python3 bots/ann.py {port}` becomes `python3 ann.py`. */
export function nameFor(command: string): string {
  const words = command.replace(/["']/g, "").split(/\s+/).filter((word) => !word.includes("{"));
  return words.map((word) => word.replace(/^.*[\\/]/, "")).join(" ").trim();
}
