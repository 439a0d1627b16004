// Course sites put the student's name and ID into the name of each file or folder in a download.
import type { Entry } from "../entry.ts";
import { isDocument, isJunk } from "../names.ts";
import { blackboardLabels } from "./blackboard.ts";
import { brightspaceLabels } from "./brightspace.ts";
import { canvasLabels } from "./canvas.ts";
import type { Label, Labels } from "./label.ts";
import { moodleLabels } from "./moodle.ts";

export type { Label, Labels };

type Named = Pick<Entry, "name" | "kind">;

export const isWork = ({ name, kind }: Named): boolean => kind === "folder" || !isDocument(name);

/**
 * The entries that a course site named. Each site reads all its names together, since one alone may
 * be read in several ways. `receipts` has the text of Blackboard's receipts, by their names.
 */
export function labelsOf(
  all: readonly Named[],
  receipts: ReadonlyMap<string, string> = new Map(),
): Labels {
  const entries = all.filter(({ name }) => !isJunk(name));
  const labels: Labels = new Map();
  for (const read of [moodleLabels, brightspaceLabels, blackboardLabels, canvasLabels]) {
    // A file with a time in its own name can look like Blackboard's, and still be Canvas's.
    const names = entries.map(({ name }) => name).filter((name) =>
      labels.get(name)?.mayBeChance ?? !labels.has(name)
    );
    for (const [name, label] of read(names, receipts)) labels.set(name, label);
  }
  // What may be chance counts only if half the work that is in doubt is so named.
  const work = entries.filter(isWork).map(({ name }) => labels.get(name));
  if (work.filter((label) => label?.mayBeChance).length >= work.filter((label) => !label).length) {
    return labels;
  }
  return new Map([...labels].filter(([, { mayBeChance }]) => !mayBeChance));
}

/** The same for all of one student's entries. Moodle's groups and Canvas's lookalikes may share an ID. */
export function studentOf({ site, id, name }: Label): string {
  return `${site}/${id}/${site === "moodle" || site === "canvas" ? name.normalize("NFC") : ""}`;
}

/** The names that a machine seems to have made: with IDs or a time, or with one ID on several. */
export function machineMade(names: readonly string[]): string[] {
  const startOf = (name: string) => /^.*?\d{3}[_ -]/s.exec(name)?.[0];
  const byStart = Map.groupBy(names, startOf);
  return names.filter((name) =>
    /assignsubmission|\d{3}[_ -]+\d{3}|\d{4}([_ .-]\d\d){4}/.test(name) ||
    (startOf(name) && name.includes(".") && byStart.get(startOf(name))!.length > 1)
  );
}
