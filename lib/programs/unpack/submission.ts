import { createHash } from "node:crypto";
import { join } from "node:path";
import { printable } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { Copier } from "./copy.ts";
import { readFile } from "./disk.ts";
import { unlessRefused } from "./entry.ts";
import { Refusal } from "./limits.ts";
import { isArchive, isDocument, isHidden, isJava, isOtherArchive, isPackages } from "./names.ts";
import type { Identity, Student } from "./students.ts";
import { Workspace, writing } from "./workspace.ts";
import { moveUnwrapped, wrappersIn } from "./wrappers.ts";

export interface Submission extends Identity {
  /** This student's own writable copy, as an absolute path. Empty after a refusal. */
  readonly folder: string;
  /** The teacher's folder that corresponds to `folder`, if there is one. */
  readonly origin?: string;
  /**
   * Relative to `folder`, with forward slashes, sorted. The neighbours that a loose file needs are
   * copied too, but only Java's are listed, so that none can be mistaken for the program. Nor is
   * `node_modules` listed.
   */
  readonly files: readonly string[];
  /** SHA-256 over the names and contents of all that is in `folder`. */
  readonly fingerprint: string;
  /** Why it could not be unpacked, as a sentence. */
  readonly refusal?: string;
}

export async function unpackStudent(
  student: Student,
  scratch: string,
  signal: AbortSignal,
): Promise<Submission> {
  const folder = newFolderIn(scratch);
  try {
    const contents = await Workspace.run(scratch, signal, (space) => fill(folder, student, space));
    return { ...student.identity, folder, ...contents };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const fingerprint = await fingerprintOf(folder, []);
    return { ...student.identity, folder, files: [], fingerprint, refusal: error.message };
  }
}

async function fill(folder: string, student: Student, workspace: Workspace) {
  const draft = workspace.newPath();
  writing(student.identity.name, () => Deno.mkdirSync(draft));
  const copier = new Copier(draft, workspace);
  await copier.copy(student.entries);
  const own = [...copier.files];
  refuseOtherArchive(own);
  for (const entry of student.companions ?? []) {
    if (!isArchive(entry.name)) await unlessRefused(copier.copy([entry]));
  }
  await copier.copyPackages();
  const wrappers = await wrappersIn(draft, copier.files, workspace);
  const all = moveUnwrapped(draft, wrappers, copier.files, folder);
  const isListed = (file: string) => own.includes(file) || (own.some(isJava) && isJava(file));
  const origin = student.origin && originOf(student.origin, wrappers);
  const isAllFromArchives = copier.hasExpanded && origin &&
    !all.some((file) => !isDocument(file) && infoOf(join(origin, file)));
  return {
    origin: origin && !isAllFromArchives ? origin : undefined,
    files: (student.companions?.length ? all.filter(isListed) : all)
      .filter((file) => !file.split("/").some(isPackages)),
    fingerprint: await fingerprintOf(folder, all),
  };
}

function refuseOtherArchive(files: readonly string[]): void {
  const work = files.filter((file) => !isDocument(file) && !file.split("/").some(isHidden));
  if (work.length === 0 || !work.every(isOtherArchive)) return;
  throw new Refusal(
    `${printable(work[0]!)} is a kind of archive that cannot be unpacked. Use a zip.`,
  );
}

/** Undefined if a wrapper came out of an archive, so that the teacher has no such folder. */
function originOf(top: string, wrappers: readonly string[]): string | undefined {
  return ["NFC", "NFD"].map((form) => join(top, ...wrappers.map((name) => name.normalize(form))))
    .find((path) => infoOf(path)?.isDirectory);
}

/** A number is claimed by making its folder, so that calls at the same time can share `scratch`. */
function newFolderIn(scratch: string): string {
  for (let number = [...Deno.readDirSync(scratch)].length + 1;; number++) {
    const folder = join(scratch, String(number));
    try {
      Deno.mkdirSync(folder);
      return folder;
    } catch (error) {
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }
}

async function fingerprintOf(folder: string, files: readonly string[]): Promise<string> {
  const whole = createHash("sha256");
  for (const file of files) {
    const hash = createHash("sha256");
    await readFile(join(folder, file), file, (chunk) => void hash.update(chunk));
    whole.update(`${file}\0${hash.digest("hex")}`);
  }
  return whole.digest("hex");
}
