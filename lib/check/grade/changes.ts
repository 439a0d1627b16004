// Whose marks a run has changed, and why.
import * as v from "valibot";
import { RECORD, type StudentRecord } from "./roster.ts";

export interface MarkChange extends Pick<StudentRecord, "name" | "id"> {
  readonly from: number | null;
  readonly to: number | null;
  readonly reason: string;
}

/** How a class differs from the records that the folder had, which are by slug. */
export function classChanges<Student extends StudentRecord>(
  students: readonly Student[],
  earlier: ReadonlyMap<string, StudentRecord>,
): { added: Student[]; renewed: Student[]; changes: MarkChange[] } {
  const known = students.filter(({ slug }) => earlier.has(slug));
  const before = ({ slug }: Student): StudentRecord => earlier.get(slug)!;
  return {
    added: earlier.size > 0 ? students.filter(({ slug }) => !earlier.has(slug)) : [],
    renewed: known.filter((student) =>
      ![student.fingerprint, ""].includes(before(student).fingerprint)
    ),
    changes: known.flatMap((student) => changeBetween(before(student), student) ?? []),
  };
}

export function changeBetween(before: StudentRecord, after: StudentRecord): MarkChange | undefined {
  if (before.mark === after.mark) return undefined;
  const { name, id } = after;
  return { name, id, from: before.mark, to: after.mark, reason: reasonFor(before, after) };
}

function reasonFor(before: StudentRecord, after: StudentRecord): string {
  // As it would be logged, with its fields in the same order.
  const now = v.parse(RECORD, after);
  const differs = (field: keyof StudentRecord): boolean =>
    JSON.stringify(before[field]) !== JSON.stringify(now[field]);
  if (after.adjustment?.mark !== undefined) return "adjustments.csv sets it";
  if (before.adjustment?.mark !== undefined) return "adjustments.csv no longer sets it";
  if (!differs("assessment")) return "the weights or the penalty changed";
  if (before.fingerprint !== "" && differs("fingerprint")) return "their work changed";
  if (after.isByHand) return "it was played by hand";
  if (differs("ownFiles")) return "your files for them changed";
  if (before.settings !== "" && differs("settings")) return "it was checked with other settings";
  return "it was checked again";
}
