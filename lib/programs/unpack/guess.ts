// Guesses whether entries that no course site has named are several people's, or one project.
import { companionsOf } from "./companions.ts";
import { type Entry, isFile, isFolder, sampleOf } from "./entry.ts";
import {
  isArchive,
  isDocument,
  isOtherArchive,
  isProgram,
  isProjectFile,
  isProjectFolder,
  stemOf,
} from "./names.ts";
import { machineMade } from "./sites/mod.ts";
import type { Workspace } from "./workspace.ts";

/** Named for what it does, not for who wrote it. */
const ROLE =
  /client|server|^(main|run|start|build|compile|setup|index|app|bot|game|play)$|^test|tests?$/i;

export function hasProjectMark(entries: readonly Entry[]): boolean {
  return entries.some((entry) => isFile(entry) ? isProjectFile(entry.name) : entry.name === "src");
}

/** `candidates` are those of `all` that could be a submission. */
export async function areSeveralPeople(
  candidates: readonly Entry[],
  all: readonly Entry[],
  workspace: Workspace,
): Promise<boolean> {
  if (machineMade(candidates.map(({ name }) => name)).length > candidates.length / 2) return true;
  const loose = candidates.filter(isFile).filter(({ name, isExecutable }) =>
    isProgram(name) || (isExecutable && !name.includes("."))
  );
  const parts = new Set(
    stemsOf(candidates).filter((stem) => ROLE.test(stem) || isProjectFolder(stem)),
  );
  for (const file of loose) {
    for (const stem of stemsOf(await companionsOf(file, all, workspace))) {
      if (stem !== stemOf(file.name)) parts.add(stem);
    }
  }
  const packed: Entry[] = candidates.filter(({ name }) => isArchive(name) || isOtherArchive(name));
  const folders = candidates.filter(isFolder);
  for (const folder of folders) {
    if ((await sampleOf(folder)).some(([file]) => !isDocument(file.name))) packed.push(folder);
  }
  // A folder with no program counts as a student too, unless it could be a program's data.
  if (packed.length > 0 && loose.length + parts.size === 0) packed.push(...folders);
  const isMarked = hasProjectMark(all);
  const stems = stemsOf(isMarked ? packed : [...packed, ...loose]);
  const people = new Set(stems.filter((stem) => !parts.has(stem)));
  return people.size >= (isMarked ? 3 : 2) && people.size > parts.size;
}

/** A source and what was built from it are one program. */
const stemsOf = (entries: readonly Entry[]): string[] =>
  entries.map((entry) => isFile(entry) ? stemOf(entry.name) : entry.name);
