// Groups the entries of a class by student, and names each student.
import { dirname } from "node:path";
import { printable } from "../../common/text.ts";
import type { Level } from "./download.ts";
import { type Entry, isFile, isFolder } from "./entry.ts";
import { type Label, labelsOf } from "./labels.ts";
import { companionsOf } from "./mentions.ts";
import { isArchive, isDocument, isHidden, isJunk, isOtherArchive, stemOf } from "./names.ts";
import { withOwnNames } from "./resubmissions.ts";
import type { Workspace } from "./workspace.ts";

export interface Identity {
  /** The student's name, without the ID. Printable, and never empty. */
  readonly name: string;
  /** What the course site knows them by. */
  readonly id?: string;
  /** Unique in the class, and the same on every run. Results files are matched by it. */
  readonly source: string;
  /** The folder name under which Moodle's feedback upload matches this student. */
  readonly feedbackFolder?: string;
}

export interface Student {
  readonly identity: Identity;
  /** What they handed in, newest first. A folder with no name stands for its contents. */
  readonly entries: readonly Entry[];
  /** What a loose file needs from the folder that it was in. */
  readonly companions?: readonly Entry[];
  readonly origin?: string;
}

export async function studentsIn(level: Level, workspace: Workspace): Promise<Student[]> {
  const labels = labelsOf(level.entries);
  const groups = new Map<Entry | string, Entry[]>();
  for (const entry of level.entries) {
    const label = labels.get(entry);
    // In a group assignment, Moodle's ID may be shared.
    const name = label?.site === "moodle" ? label.name.normalize("NFC") : "";
    const key = label ? `${label.site}/${label.id}/${name}` : entry;
    groups.set(key, [...groups.get(key) ?? [], entry]);
  }
  const students: Student[] = [];
  const sources = new Set<string>();
  for (const [key, entries] of groups) {
    const student = typeof key === "string"
      ? await labelled(entries.map((entry) => ({ entry, label: labels.get(entry)! })))
      : await studentFor(key, level.neighbours, workspace);
    let { source } = student.identity;
    for (let copy = 2; sources.has(source); copy++) source = `${student.identity.source}/${copy}`;
    sources.add(source);
    students.push({ ...student, identity: { ...student.identity, source } });
  }
  return students;
}

/** The student whose whole submission is this entry, and who is named after it. */
export async function studentFor(
  entry: Entry,
  neighbours: readonly Entry[],
  workspace: Workspace,
): Promise<Student> {
  const name = nameFrom(isFolder(entry) ? entry.name : stemOf(entry.name));
  const identity = { name, source: `submission:${entry.name}` };
  const path = entry.realPath && entry.path;
  if (isFolder(entry)) return { identity, entries: [{ ...entry, name: "" }], origin: path };
  if (isArchive(entry.name) || isOtherArchive(entry.name)) return { identity, entries: [entry] };
  const usable = neighbours.filter(({ name }) => !isJunk(name) && !isHidden(name));
  const companions = await companionsOf(entry, usable, workspace);
  return { identity, entries: [entry], companions, origin: path && dirname(path) };
}

async function labelled(items: { entry: Entry; label: Label }[]): Promise<Student> {
  // Canvas's count of resubmissions settles a tie.
  const count = ({ rest }: Label) => Number(/-(\d+)\.\w+$/.exec(rest)?.[1] ?? 0);
  items.sort((a, b) => b.label.order - a.label.order || count(b.label) - count(a.label));
  const { site, name, id, feedbackFolder, order } = items[0]!.label;
  const work = items.filter(({ entry, label }) =>
    isFile(entry) ? !isDocument(entry.name) : site !== "moodle" || label.order === order
  );
  // A student with one program or folder keeps the source that it has in any other folder.
  const only = work.length === 1 ? work[0] : undefined;
  const key = only?.entry.name ?? `${name}_${id}`.normalize("NFC");
  const renamed = items.map(({ entry, label }) => (
    { ...entry, name: label.rest || (isFile(entry) ? "submission" : "") }
  ));
  const isOwnFolder = only && isFolder(only.entry) && only.label.rest === "" && only.entry.realPath;
  return {
    identity: { name: nameFrom(name, id), id, source: `submission:${key}`, feedbackFolder },
    entries: site === "canvas" ? newestOf(await withOwnNames(renamed)) : newestOf(renamed),
    origin: isOwnFolder ? only.entry.path : undefined,
  };
}

function newestOf(entries: readonly Entry[]): Entry[] {
  return entries.filter(({ name }, index) =>
    name === "" || entries.findIndex((other) => other.name === name) === index
  );
}

function nameFrom(text: string, otherwise = "unnamed"): string {
  return text.trim() === "" ? otherwise : printable(text.normalize("NFC"));
}
