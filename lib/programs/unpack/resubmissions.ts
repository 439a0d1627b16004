// Canvas adds -1, -2 and so on to a file that is sent again. A student may use such a name too.
import { type Entry, isFile, textOf } from "./entry.ts";
import { hasWord } from "./companions.ts";
import {
  isArchive,
  isInstructions,
  isJava,
  isProgram,
  isProjectFile,
  isReport,
  stemOf,
} from "./names.ts";

const ENTRY_POINT = /^(run|main|client|server|bot)\./i;

const withoutCount = (name: string) => name.replace(/(?<=.)(-[1-9]\d?)+(?=(\.[a-z]\w*)?$)/i, "");

/** One student's files under the names they gave them. Several may then share a name. */
export async function withOwnNames(entries: readonly Entry[]): Promise<Entry[]> {
  if (entries.every(({ name }) => withoutCount(name) === name)) return [...entries];
  const texts = new Map<Entry, string>();
  for (const entry of entries.filter(isFile)) {
    if (!isArchive(entry.name) && !isReport(entry.name)) texts.set(entry, await textOf(entry));
  }

  function wasRenamed(entry: Entry, plain: string): boolean {
    if (isJava(plain) || isProjectFile(plain) || isInstructions(plain)) return true;
    const versions = entries.filter(({ name }) => withoutCount(name) === plain);
    const isUsed = (word: string) =>
      [...texts].some(([other, text]) => !versions.includes(other) && hasWord(text, word));
    if (isUsed(entry.name)) return false;
    if (versions.some(({ name }) => name === plain) || isUsed(plain)) return true;
    if (isArchive(plain) || !isFile(entry)) return versions.length > 1 || !isArchive(entry.name);
    return isProgram(plain) &&
      (versions.length > 1 || ENTRY_POINT.test(plain) || isUsed(stemOf(plain)));
  }

  return entries.map((entry) => {
    const name = withoutCount(entry.name);
    return name !== entry.name && wasRenamed(entry, name) ? { ...entry, name } : entry;
  });
}
