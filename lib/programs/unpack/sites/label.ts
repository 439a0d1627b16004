import type { Time } from "./times.ts";

export const COURSE_SITES = ["moodle", "canvas", "blackboard", "brightspace"] as const;

export type CourseSite = typeof COURSE_SITES[number];

/** What a course site put into the name of a file or folder. */
export interface Label {
  readonly site: CourseSite;
  readonly name: string;
  /** Moodle's default group has none. */
  readonly id?: string;
  /** What the student called it. Empty for a folder that the site made. */
  readonly rest: string;
  /** When its attempt was made, on a site whose download may hold several. */
  readonly time?: Time;
  /** Of two files with one name in one attempt, the greater wins. */
  readonly order?: number;
  readonly isLate?: boolean;
  /** With `isZip`, the page must be in a zip of its own, since it will be shown as one. */
  readonly feedback?: { readonly path: string; readonly isZip?: boolean };
  /** Whether someone's own file could have such a name by chance. */
  readonly mayBeChance?: boolean;
  /** Whether nothing showed where the ID starts. */
  readonly isIdGuessed?: boolean;
}

/** By the name that each was read from. */
export type Labels = Map<string, Label>;
