// Tells the work of several people from the parts of one project.
import { type Entry, type FileEntry, isFile, isFolder, sampleOf, textOf } from "./entry.ts";
import { isPackage, mentions } from "./mentions.ts";
import {
  isArchive,
  isDocument,
  isHidden,
  isJunk,
  isOtherArchive,
  isProgram,
  isProjectFile,
  isProjectFolder,
  stemOf,
} from "./names.ts";

/** Named for what it does, not for who wrote it. */
const ROLE =
  /client|server|^(main|run|start|build|compile|setup|index|app|bot|game|play)$|^test|tests?$/i;

/** False for junk and for files that are plainly nobody's submission. */
export function mayBeSubmission(entry: Entry, neighbours: readonly Entry[]): boolean {
  const { name } = entry;
  if (isJunk(name) || isHidden(name)) return false;
  if (isFolder(entry)) return true;
  const outer = /^(.+?)\$.*\.class$/.exec(name)?.[1];
  if (outer && neighbours.some((other) => other.name === `${outer}.class`)) return false;
  return !isDocument(name) || (entry.isExecutable && !name.includes("."));
}

export function hasProjectMark(entries: readonly Entry[]): boolean {
  return entries.some((entry) => isFile(entry) ? isProjectFile(entry.name) : entry.name === "src");
}

/** For entries that no course site has named. */
export async function areSeveralPeople(entries: readonly Entry[]): Promise<boolean> {
  if (hasProjectMark(entries)) return false;
  const candidates = entries.filter((entry) => mayBeSubmission(entry, entries));
  const texts = new Map<FileEntry, string>();
  for (const file of candidates.filter(isFile)) {
    if (isCode(file)) texts.set(file, await textOf(file));
  }
  const counts = { person: 0, part: 0, neither: 0 };
  for (const entry of candidates) counts[await kindOf(entry, texts)]++;
  // A folder with no program is a student who handed in none, unless it could be a program's data.
  const isAllFolders = texts.size === 0 && counts.part === 0 && counts.person > 0;
  const people = counts.person + (isAllFolders ? counts.neither : 0);
  return people >= 2 && people > counts.part;
}

const isCode = ({ name, isExecutable }: FileEntry) =>
  isProgram(name) || (isExecutable && !name.includes("."));

async function kindOf(entry: Entry, texts: ReadonlyMap<FileEntry, string>) {
  const { name } = entry;
  for (const [file, text] of texts) {
    if (file !== entry && mentions(file.name, text, entry)) return "part";
  }
  if (isFolder(entry)) {
    if (isProjectFolder(name) || await isPackage(entry)) return "part";
    return (await sampleOf(entry)).some(([file]) => !isDocument(file.name)) ? "person" : "neither";
  }
  const stem = stemOf(name);
  if (ROLE.test(stem) || isProjectFolder(stem)) return "part";
  if (isArchive(name) || isOtherArchive(name)) return "person";
  const text = texts.get(entry);
  if (text === undefined) return "neither";
  // A source and what was built from it are one program.
  const isTwin = [...texts.keys()].some((other) =>
    other.name < name && stemOf(other.name) === stem
  );
  if (isTwin) return "neither";
  return /\.(java|class|c|cc|cpp)$/i.test(name) && !text.includes("main") ? "part" : "person";
}
