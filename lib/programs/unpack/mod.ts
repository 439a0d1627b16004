// Turns what a teacher downloaded into a private, tidy copy of each student's work.
import { dirname, resolve } from "node:path";
import { InputError, systemReason } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { diskEntry, reading } from "./disk.ts";
import { classLevel } from "./download.ts";
import { childrenOf, type Entry, isFile, isFolder, unlessRefused } from "./entry.ts";
import { isArchive, isOtherArchive, isProgram } from "./names.ts";
import { labelsOf } from "./sites/mod.ts";
import { type Identity, identityOf, studentFor, studentsIn } from "./students.ts";
import { type Submission, unpackStudent } from "./submission.ts";
import { Workspace } from "./workspace.ts";

export { COURSE_SITES, type CourseSite } from "./sites/label.ts";
export type { Identity, Submission };

export interface UnpackOptions {
  readonly signal: AbortSignal;
  readonly onSkip: (name: string) => void;
  /** Told, in a sentence, of anything that may have put work under the wrong name. */
  readonly onWarning?: (sentence: string) => void;
  readonly isSandboxed?: boolean;
}

/**
 * Every student in a folder or archive. `onSkip` is told of each entry that is not a submission.
 * Throws an {@link InputError} only for a problem with the whole download.
 */
export async function unpackClass(
  path: string,
  scratch: string,
  { signal, onSkip, onWarning = () => {}, isSandboxed }: UnpackOptions,
): Promise<Submission[]> {
  const folder = prepared(scratch);
  return await Workspace.run(folder, signal, async (workspace) => {
    const top = entryAt(path, workspace);
    if (isLooseProgram(top)) throw new InputError(`${printable(path)} is not a folder or a zip.`);
    const level = await classLevel(top, workspace, onWarning);
    for (const { name } of level.skipped) onSkip(name);
    const submissions: Submission[] = [];
    for (const student of await studentsIn(level, workspace, onWarning)) {
      // The neighbours of a loose file are classmates' work, which a sandbox must not show it.
      const own = isSandboxed ? { ...student, companions: [] } : student;
      submissions.push(await unpackStudent(own, folder, signal));
    }
    if (submissions.length > 0) return submissions;
    throw new InputError(`${printable(path)} has no submissions in it.`);
  });
}

/** A folder, archive or single file that is one person's project, named after it. */
export async function unpackOne(
  path: string,
  scratch: string,
  { signal }: { signal: AbortSignal },
): Promise<Submission> {
  const folder = prepared(scratch);
  return await Workspace.run(folder, signal, async (workspace) => {
    const entry = entryAt(path, workspace);
    const parent = isFile(entry) ? diskEntry(dirname(resolve(path)), workspace) : undefined;
    const neighbours = parent && isFolder(parent) ? await childrenOf(parent) : [];
    const student = await studentFor(entry, neighbours, workspace);
    // One student's folder from a download is still that student's.
    const label = isFolder(entry) ? labelsOf([entry]).get(entry.name) : undefined;
    const identity = { ...student.identity, ...label && !label.mayBeChance && identityOf(label) };
    return await unpackStudent({ ...student, identity }, folder, signal);
  });
}

/**
 * Guesses whether this is several people's submissions, or a course site's download, and not one
 * project. Throws an {@link InputError} if it cannot be opened, since it may have been a class.
 */
export function holdsClass(path: string): Promise<boolean> {
  return Workspace.run(undefined, new AbortController().signal, async (workspace) => {
    const top = entryAt(path, workspace);
    if (isLooseProgram(top)) return false;
    const level = classLevel(top, workspace, () => {});
    // Any other file may be a program, or an archive that has lost its ending.
    const mustOpen = isFolder(top) || isArchive(top.name) || isOtherArchive(top.name);
    return (await (mustOpen ? level : unlessRefused(level)))?.isClass ?? false;
  });
}

const isLooseProgram = (entry: Entry) => isFile(entry) && isProgram(entry.name);

function entryAt(path: string, workspace: Workspace): Entry {
  reading(path, () => Deno.statSync(path));
  const entry = diskEntry(resolve(path), workspace);
  if (!entry) throw new InputError(`${printable(path)} is not a file or a folder.`);
  return entry;
}

function prepared(scratch: string): string {
  try {
    Deno.mkdirSync(scratch, { recursive: true });
    return resolve(scratch);
  } catch (error) {
    throw new InputError(`Cannot unpack into ${printable(scratch)}: ${systemReason(error)}.`);
  }
}
