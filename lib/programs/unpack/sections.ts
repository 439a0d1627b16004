// A folder may hold several downloads: one for each section, a later one, or one and its contents.
import { InputError } from "../../common/errors.ts";
import { listed, printable } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { firstPathsIn, openArchive } from "./archive.ts";
import { type Entry, isFolder, unlessRefused } from "./entry.ts";
import { Budget, DOWNLOAD_LIMIT, Refusal } from "./limits.ts";
import { safeParts } from "./names.ts";
import { isWork, type Label, labelsOf, studentOf } from "./sites/mod.ts";
import { Workspace } from "./workspace.ts";

/** A refusal may be one student's, unless what is left of the archive shows a site's names. */
export async function openDownload(
  entry: Entry,
  workspace: Workspace,
  budget: Budget,
): Promise<Entry[]> {
  if (isFolder(entry)) return await entry.list({ isThorough: true });
  try {
    return await openArchive(entry, workspace, budget);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = error.message.replace(/^It\b/, () => printable(entry.name));
    const names = (await firstPathsIn(entry)).flatMap((path) => safeParts(path).slice(0, 2));
    const isDownload = names.flatMap((name) => [...labelsOf([{ name, kind: "file" }]).values()])
      .some(isConvincing);
    throw isDownload ? new InputError(message) : new Refusal(message);
  }
}

/** A student's `lab_1_2_bot.py` has the form of a name from Canvas, but not its large numbers. */
const isConvincing = ({ site, order = 0 }: Label): boolean => site !== "canvas" || order >= 100;

/** The folders and zips that are a site's download and not one student's work, newest first. */
export async function downloadsAmong(
  entries: readonly Entry[],
  { scratch, signal }: Workspace,
): Promise<Entry[]> {
  const labels = labelsOf(entries);
  const others = entries.filter(({ name }) => !labels.has(name));
  const downloads: Entry[] = [];
  let isFromSites = labels.size > 0;
  for (const entry of others) {
    if (!isFolder(entry) && !(entry.path && /\.zip$/i.test(entry.name))) continue;
    // Most hold one student's work, so each is first opened only for a quick look.
    const open = (space: Workspace) =>
      isFolder(entry) ? entry.list() : openDownload(entry, space, new Budget(DOWNLOAD_LIMIT));
    const seen = await unlessRefused(Workspace.run(scratch, signal, open)) ?? [];
    const inner = labelsOf(seen);
    const work = seen.filter(isWork).flatMap(({ name }) => inner.get(name) ?? []);
    if (work.length > 0) downloads.push(entry);
    // Among work that was gathered by hand, one student could name a file to pass for a classmate.
    isFromSites ||= new Set(work.filter(isConvincing).map(studentOf)).size > 1;
  }
  if (!isFromSites && downloads.length < others.length) return [];
  const savedAt = ({ path }: Entry) => path && infoOf(path)?.mtime?.getTime() || 0;
  return downloads.sort((a, b) => savedAt(b) - savedAt(a));
}

/**
 * Each name once. Where names have no dates, a student's work comes whole from one list: that with
 * the latest file ID, or else the first.
 */
export function merged(lists: readonly Entry[][], warn: (sentence: string) => void): Entry[] {
  const all = lists.flatMap((list) => {
    const labels = labelsOf(list);
    return list.map((entry) => ({ entry, list, label: labels.get(entry.name) }));
  });
  const groups = Map.groupBy(
    all,
    ({ entry, label }) =>
      label ? (label.time ? entry.name.normalize("NFC") : studentOf(label)) : entry,
  );
  const repeated: string[] = [];
  const entries = [...groups.values()].flatMap((items) => {
    const { list, label } = items.toSorted((a, b) =>
      (b.label?.order ?? 0) - (a.label?.order ?? 0)
    )[0]!;
    const kept = items.filter((item) => item.list === list);
    if (kept.length < items.length && label && !label.time) repeated.push(printable(label.name));
    return kept.map(({ entry }) => entry);
  });
  if (repeated.length > 0) {
    warn(
      `There is work from ${listed(repeated, 4)} in more than one download. ` +
        "Only one copy is used, so remove any download that is out of date.",
    );
  }
  return entries;
}
