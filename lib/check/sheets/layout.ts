// What each course site's sheet comes down to.
import type { CourseSite } from "../../programs/unpack/mod.ts";
import type { SheetRow } from "./table.ts";

export const SITE_NAMES: Readonly<Record<CourseSite, string>> = {
  moodle: "Moodle",
  canvas: "Canvas",
  blackboard: "Blackboard",
  brightspace: "Brightspace",
};

export interface SheetLayout {
  readonly site: CourseSite;
  /** The columns that can take a mark. */
  readonly items: readonly GradeItem[];
  readonly people: readonly RosterRow[];
  /** Whether it may be for group work, where a Moodle download's numbers are not people's. */
  readonly hasGroups?: boolean;
}

export interface GradeItem {
  readonly column: number;
  /** Its header, without what the site adds. */
  readonly title: string;
  readonly maximum?: number;
  /** The maximum as the sheet has it, which may show the decimal point in use. */
  readonly maximumText?: string;
  readonly commentColumn?: number;
  /** Blackboard's, which says how the comment is shown. */
  readonly formatColumn?: number;
  readonly warning?: string;
}

/** One student's row. */
export interface RosterRow {
  readonly row: SheetRow;
  /** How to name it to the teacher. */
  readonly label: string;
  /** The ID that the same site puts in a download's names. Brightspace's sheet has none. */
  readonly id?: string;
  /** In the sheet's own parts and order. Empty where names are hidden. */
  readonly names: readonly string[];
  /** Usernames, e-mail addresses and the school's own numbers. */
  readonly logins: readonly string[];
  /** The cells that may name their group. */
  readonly groups: readonly string[];
  readonly isLocked?: boolean;
}

/** The first header that is wholly one of these words, in any case, or else -1. */
export function columnHeaded(headers: readonly string[], words: readonly string[]): number {
  const plain = (text: string): string =>
    text.normalize("NFKC").replace(/[\s_-]/g, "").toLowerCase();
  const wanted = new Set(words.map(plain));
  return headers.findIndex((header) => wanted.has(plain(header)));
}
