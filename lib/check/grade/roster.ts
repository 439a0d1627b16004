// Who is in a class, over all the downloads that have been marked into one folder.
import * as v from "valibot";
import { listOf } from "../../common/schemas.ts";
import { COURSE_SITES, type Identity } from "../../programs/unpack/mod.ts";
import { ASSESSMENT } from "../assess.ts";
import { areSameName } from "../names.ts";

const MAX_SLUG_LENGTH = 50;

/** The teacher's own mark or comment, with the work and the maximum that it was written for. */
const ADJUSTMENT = v.object({
  mark: v.optional(v.number()),
  comment: v.optional(v.string()),
  fingerprint: v.string(),
  maxMark: v.number(),
});

/** What the marks folder knows of one student. Any field added later must be optional. */
export const RECORD = v.object({
  /** Names their files, and never changes. */
  slug: v.pipe(v.string(), v.regex(/^[\p{L}\p{M}\p{N}_-]+$/u)),
  name: v.string(),
  id: v.optional(v.string()),
  source: v.string(),
  site: v.optional(v.picklist(COURSE_SITES)),
  attempt: v.optional(v.string()),
  order: v.optional(v.number()),
  isLate: v.optional(v.boolean()),
  feedback: v.optional(v.object({ path: v.string(), isZip: v.optional(v.boolean()) })),
  /** Of the work that is marked. Empty if version 1 of the log did not say. */
  fingerprint: v.string(),
  /** The path of the download that it came in. */
  download: v.string(),
  /** The fingerprints of the work that it replaced. */
  superseded: listOf(v.string()),
  /** Digests of the class's settings, and of the teacher's files for this student. */
  settings: v.string(),
  ownFiles: v.string(),
  isByHand: v.boolean(),
  assessment: ASSESSMENT,
  /** The flags with which `check` does the same again. */
  rerunFlags: listOf(v.string()),
  adjustment: v.optional(ADJUSTMENT),
  /** Each line that has been offered for their course site, the latest last. */
  comments: v.optional(listOf(v.string())),
  /** As last reported. */
  mark: v.nullable(v.number()),
});

export type StudentRecord = v.InferOutput<typeof RECORD>;

type Test = (record: StudentRecord, identity: Identity) => boolean;

const hasSameName: Test = (a, b) => areSameName(a.name, b.name);
const hasSameId: Test = (a, b) =>
  a.id !== undefined && a.id === b.id && (!a.site || !b.site || a.site === b.site);

/** Surest first. A file sent by e-mail has only its name to go by. */
const LIKENESSES: Test[] = [
  (a, b) => a.source === b.source && a.id === b.id,
  (a, b) => hasSameId(a, b) && hasSameName(a, b),
  hasSameId,
  // Canvas changes an anonymous name and ID once marks are posted, but not the file's number.
  (a, b) =>
    a.site === "canvas" && b.site === "canvas" && a.order !== undefined && a.order === b.order,
  // Version 1 of the log cut a Blackboard username at its last underscore.
  (a, b) => a.fingerprint === "" && b.site === "blackboard" && Boolean(b.id?.endsWith(`_${a.id}`)),
  (a, b) => hasSameName(a, b) && (a.id === undefined || b.id === undefined),
];

/** The record of each who is known already. If two records fit equally well, neither is taken. */
export function matchRecords<T extends Identity>(
  identities: readonly T[],
  records: readonly StudentRecord[],
): Map<T, StudentRecord> {
  const matches = new Map<T, StudentRecord>();
  for (const isAlike of LIKENESSES) {
    const taken = new Set(matches.values());
    const free = records.filter((record) => !taken.has(record));
    const waiting = identities.filter((identity) => !matches.has(identity));
    for (const identity of waiting) {
      const [record, rival] = free.filter((record) => isAlike(record, identity));
      if (record && !rival && waiting.filter((other) => isAlike(record, other)).length === 1) {
        matches.set(identity, record);
      }
    }
  }
  return matches;
}

/** A file name that every system allows, and that differs from those `taken` in more than case. */
export function newSlug({ name, id }: Identity, taken: ReadonlySet<string>): string {
  const letters = [
    ...name.normalize("NFC").toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim(),
  ];
  const words = [letters.slice(0, MAX_SLUG_LENGTH).join("") || "student", id?.replace(/\W/g, "")];
  const base = words.filter(Boolean).join("-").replaceAll(" ", "-")
    .replace(/^(con|prn|aux|nul|(com|lpt)\d)$/, "$1-");
  const lowerCase = new Set([...taken].map((slug) => slug.toLowerCase()));
  let slug = base;
  for (let copy = 2; lowerCase.has(slug.toLowerCase()); copy++) slug = `${base}-${copy}`;
  return slug;
}
