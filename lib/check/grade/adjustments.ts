// The teacher's own marks and comments, which last through every run.
import { InputError } from "../../common/errors.ts";
import { printable, quote } from "../../common/text.ts";
import { at, infoOf, readWhole } from "../../common/text_file.ts";
import { rounded } from "../marks.ts";
import { areSameName, idKey } from "../names.ts";
import { type Adjustment, parseAdjustments } from "../sheets/adjustments.ts";
import { MAX_SHEET_BYTES } from "../sheets/table.ts";
import type { StudentRecord } from "./roster.ts";
import { listOfStudents } from "./student.ts";

export const ADJUSTMENTS_FILE = "adjustments.csv";

export type NamedStudent = Pick<StudentRecord, "slug" | "name" | "id" | "adjustment">;

/** Each student's row, by their slug. A row that is nobody's is told of, and does nothing. */
export function readAdjustments(
  path: string,
  students: readonly NamedStudent[],
  { maxMark, tell }: { maxMark: number; tell: (sentence: string) => void },
): Map<string, Adjustment> {
  const bySlug = new Map<string, Adjustment>();
  const outdated: string[] = [];
  for (const row of infoOf(path) ? parseAdjustments(path, readWhole(path, MAX_SHEET_BYTES)) : []) {
    const refusal = (reason: string): Error => new InputError(`${at(path, row.line)} ${reason}`);
    const [student, namesake] = studentsCalled(row.id, students);
    if (namesake) {
      const ids = [student!, namesake].map(({ id, slug }) => id ?? slug).join(" or ");
      throw refusal(`${quote(row.id)} is more than one student. Use ${printable(ids)}.`);
    }
    const { mark = 0 } = row;
    const outOf = unchangedIn(student, row)?.maxMark ?? maxMark;
    if (mark > 0 && outOf !== maxMark) {
      const advice = `${mark} was out of ${outOf}. Out of ${maxMark}, it is ${
        rounded(mark / outOf * maxMark)
      }.`;
      outdated.push(`${at(path, row.line)} ${printable(student!.name)}'s ${advice}`);
    } else if (mark > maxMark) throw refusal(`The mark is above the maximum of ${maxMark}.`);
    const other = student && bySlug.get(student.slug);
    if (other) throw refusal(`${printable(student.name)} is also on line ${other.line}.`);
    if (student) bySlug.set(student.slug, row);
    else tell(`${at(path, row.line)} No student has the ID or name ${quote(row.id)}.`);
  }
  if (outdated.length === 0) return bySlug;
  throw new InputError(
    ["The maximum has changed, so change these marks too.", ...outdated].join("\n"),
  );
}

/** Those with this ID, or else this name, or else a page of this name. */
function studentsCalled<T extends Pick<NamedStudent, "name"> & Partial<NamedStudent>>(
  text: string,
  students: readonly T[],
): T[] {
  const key = idKey(text.trim());
  return [
    students.filter(({ id }) => id !== undefined && idKey(id) === key),
    students.filter(({ name }) => areSameName(name, text)),
    students.filter(({ slug }) => slug?.toLowerCase() === key),
  ].find(({ length }) => length > 0) ?? [];
}

/** The student whom the user means: as above, or else by a part of a name that no other has. */
export function studentMeant<T extends Pick<NamedStudent, "name"> & Partial<NamedStudent>>(
  text: string,
  students: readonly T[],
): T {
  const exact = studentsCalled(text, students);
  const [student, ...others] = exact.length > 0
    ? exact
    : students.filter(({ name }) => name.toLowerCase().includes(text.trim().toLowerCase()));
  if (!student) throw new InputError(`No student has the name or ID ${quote(text)}.`);
  if (others.length === 0) return student;
  const names = listOfStudents([student, ...others]);
  throw new InputError(`${quote(text)} could be ${names}. Give a whole name or an ID.`);
}

/**
 * The teacher wrote a new row before this run began, so it is about the work that the folder held
 * then, and not about any that this run brings.
 */
export function adjusted(
  record: StudentRecord,
  row: Adjustment | undefined,
  { earlier, maxMark }: { earlier: StudentRecord | undefined; maxMark: number },
): StudentRecord {
  if (!row) return { ...record, adjustment: undefined };
  const fingerprint = (unchangedIn(earlier, row) ?? earlier)?.fingerprint || record.fingerprint;
  return { ...record, adjustment: { mark: row.mark, comment: row.comment, fingerprint, maxMark } };
}

function unchangedIn(
  record: Partial<StudentRecord> | undefined,
  row: Adjustment,
): StudentRecord["adjustment"] {
  const old = record?.adjustment;
  return old && old.mark === row.mark && old.comment === row.comment ? old : undefined;
}
