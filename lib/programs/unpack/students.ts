// Groups the entries of a class by student, and names each student.
import { dirname } from "node:path";
import { listed, printable } from "../../common/text.ts";
import { companionsOf } from "./companions.ts";
import type { FolderLevel } from "./download.ts";
import { type Entry, isFile, isFolder, sampleOf, textOf } from "./entry.ts";
import { isArchive, isDocument, isHidden, isJunk, isOtherArchive, stemOf } from "./names.ts";
import { withOwnNames } from "./resubmissions.ts";
import { isReceipt } from "./sites/blackboard.ts";
import { isWork, type Label, labelsOf, machineMade, studentOf } from "./sites/mod.ts";
import type { Workspace } from "./workspace.ts";

const MOST_NAMES_LISTED = 4;

export interface Identity {
  /** The student's name, without the ID. Printable, and never empty. */
  readonly name: string;
  /** What the course site knows them by. */
  readonly id?: string;
  /** Unique in the class, and the same on every run. Results files are matched by it. */
  readonly source: string;
  /** The site whose download it came in. */
  readonly site?: Label["site"];
  /** Which of several attempts this is, like "attempt 2 of 2, from 2026-03-03 23:40". */
  readonly attempt?: string;
  /** Greater for later work, in any download, if the site gives a time or a file's number. */
  readonly order?: number;
  /** Whether the site flagged it as late. */
  readonly isLate?: boolean;
  /** Where their page goes in the zip that the site's feedback upload takes. */
  readonly feedback?: Label["feedback"];
}

export interface Student {
  readonly identity: Identity;
  /** What they handed in, newest first. A folder with no name stands for its contents. */
  readonly entries: readonly Entry[];
  /** What a loose file needs from the folder that it was in. */
  readonly companions?: readonly Entry[];
  readonly origin?: string;
}

interface Item {
  readonly entry: Entry;
  readonly label: Label;
}

type Warn = (sentence: string) => void;

export async function studentsIn(
  level: FolderLevel,
  workspace: Workspace,
  warn: Warn,
): Promise<Student[]> {
  const receipts = new Map<string, string>();
  for (const file of level.entries.filter(isFile).filter(({ name }) => isReceipt(name))) {
    receipts.set(file.name, await textOf(file));
  }
  const labels = labelsOf(level.entries, receipts);
  const others = level.entries.map(({ name }) => name).filter((name) => !labels.has(name));
  const odd = labels.size > 0 ? others : machineMade(others);
  if (odd.length > 0) {
    warn(
      "These names fit no course site, so each is taken for a student of its own: " +
        `${printable(listed(odd, MOST_NAMES_LISTED))}.`,
    );
  }
  const groups = Map.groupBy(level.entries, (entry) => {
    const label = labels.get(entry.name);
    return label ? studentOf(label) : entry;
  });
  const students: Student[] = [];
  const sources = new Set<string>();
  for (const [key, entries] of groups) {
    const student = typeof key === "string"
      ? await labelled(entries.map((entry) => ({ entry, label: labels.get(entry.name)! })), warn)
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

export function identityOf({ site, name, id, feedback }: Label): Omit<Identity, "source"> {
  return { site, name: nameFrom(name, id), id, feedback };
}

async function labelled(all: Item[], warn: Warn): Promise<Student> {
  // Canvas's count of resubmissions settles a tie.
  const count = ({ rest }: Label) => Number(/-(\d+)\.\w+$/.exec(rest)?.[1] ?? 0);
  const orderOf = ({ time, order = 0 }: Label) => time?.order ?? order;
  all.sort((a, b) => orderOf(b.label) - orderOf(a.label) || count(b.label) - count(a.label));
  const { label } = all[0]!;
  const items = all.filter((item) => item.label.time?.order === label.time?.order);
  for (const doubt of await doubtsAbout(all, items)) warn(`${identityOf(label).name}: ${doubt}`);

  const renamed = items.map(({ entry, label }) => (
    { ...entry, name: label.rest || (isFile(entry) ? "submission" : "") }
  ));
  const named = label.site === "canvas" ? await withOwnNames(renamed) : renamed;
  const isNewest = (_: unknown, n: number) =>
    named[n]!.name === "" || named.findIndex(({ name }) => name === named[n]!.name) === n;
  const attempts = new Set(all.map(({ label }) => label.time?.order)).size;
  const only = onlyWorkIn(items);
  const isOwnFolder = only && isFolder(only.entry) && only.label.rest === "" && only.entry.realPath;
  const identity = {
    ...identityOf(label),
    source: sourceOf(all),
    attempt: attempts > 1
      ? `attempt ${attempts} of ${attempts}, from ${printable(label.time!.text)}`
      : undefined,
    order: label.site !== "moodle" && orderOf(label) || undefined,
    isLate: label.isLate || undefined,
    feedback: feedbackFor(items.filter(isNewest).map(({ label }) => label)),
  };
  return {
    identity,
    entries: named.filter(isNewest),
    origin: isOwnFolder ? only.entry.path : undefined,
  };
}

/** Moodle's typed text has a folder too, which is not the work if there is another. */
function onlyWorkIn(items: readonly Item[]): Item | undefined {
  const { site, order } = items[0]!.label;
  const work = items.filter(({ entry, label }) =>
    isWork(entry) && (isFile(entry) || site !== "moodle" || label.order === order)
  );
  return work.length === 1 ? work[0] : undefined;
}

/** With one program or folder, it is that one's name, just as it would be outside a download. */
function sourceOf(items: readonly Item[]): string {
  const { site, name, id = "" } = items[0]!.label;
  const key = `${site === "blackboard" ? id : name}_${id}`.normalize("NFC");
  return `submission:${onlyWorkIn(items)?.entry.name ?? key}`;
}

/** Canvas shows the page under the name of one of their files, so this picks one that will open. */
function feedbackFor(labels: readonly Label[]): Label["feedback"] {
  const usable = labels.filter(({ feedback }) => feedback);
  const suited = [/\.html?$/i, /\.zip$/i, /(?<!\.pdf|\.docx)$/i].flatMap((ending) =>
    usable.filter(({ site, rest }) => site === "canvas" && ending.test(rest))
  );
  return (suited[0] ?? usable[0])?.feedback;
}

/** What the teacher should look at, when `latest` is what is taken from `all`. */
async function doubtsAbout(all: readonly Item[], latest: readonly Item[]): Promise<string[]> {
  const { id = "", time, isIdGuessed } = latest[0]!.label;
  const doubts = isIdGuessed ? [`with no receipt, the username ${printable(id)} is a guess.`] : [];
  const earlier = all.filter((item) => !latest.includes(item));
  if (!time || earlier.length === 0) return doubts;
  if (!earlier.every(({ label }) => label.time!.otherOrder < time.otherOrder)) {
    doubts.push(`the dates do not show which attempt is last. ${printable(time.text)} is used.`);
  }
  if (!await hasProgram(latest) && await hasProgram(earlier)) {
    doubts.push(
      "the last attempt, which is the one that counts, has no program. An earlier one has.",
    );
  }
  return doubts;
}

async function hasProgram(items: readonly Item[]): Promise<boolean> {
  for (const { entry } of items) {
    const files = isFile(entry) ? [entry] : (await sampleOf(entry)).map(([file]) => file);
    if (files.some(({ name }) => !isDocument(name))) return true;
  }
  return false;
}

function nameFrom(text: string, otherwise = "unnamed"): string {
  return text.trim() === "" ? otherwise : printable(text.normalize("NFC"));
}
