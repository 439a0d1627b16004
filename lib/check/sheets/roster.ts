// Finds the rows that a piece of work belongs to.
import { printable } from "../../common/text.ts";
import type { CourseSite } from "../../programs/unpack/mod.ts";
import { idKey, nameKey, nameKeys, nameWords } from "../names.ts";
import type { RosterRow, SheetLayout } from "./layout.ts";

export interface WorkOwner {
  /** A student's, or a group's. */
  readonly name: string;
  readonly id?: string;
  /** Where the work was downloaded from, which says what kind of thing `id` is. */
  readonly site?: CourseSite;
}

export interface RosterMatch {
  readonly rows: readonly RosterRow[];
  /** Whether these are only the rows that it might belong to. */
  readonly isUnclear?: boolean;
  /** What the teacher should know, as the rest of a sentence that starts with the owner. */
  readonly note?: string;
}

const NO_MATCH: RosterMatch = { rows: [] };

/** As Moodle writes a group's name in a download. */
function groupKey(name: string): string {
  return name.normalize("NFC").replace(/[&<>"`|':\\/*?]/g, "").replace(/[\s_]+/g, " ").trim();
}

export class SheetRoster {
  /** Rows by `kind:key`. */
  readonly #rows = new Map<string, Set<RosterRow>>();

  constructor(private readonly layout: SheetLayout) {
    for (const person of layout.people) {
      const add = (kind: string, keys: readonly string[]): void => {
        for (const key of keys.filter(Boolean).map((key) => `${kind}:${key}`)) {
          this.#rows.set(key, (this.#rows.get(key) ?? new Set()).add(person));
        }
      };
      const { id = "", names, logins, groups } = person;
      const afterEach = (prefixes: readonly string[]): string[] =>
        prefixes.filter(Boolean).flatMap((prefix) =>
          nameKeys(names).map((key) => nameKey(prefix) + key)
        );
      add("id", [idKey(id)]);
      add("name", nameKeys(names));
      add("login", logins.map(idKey));
      add("login and name", afterEach(logins));
      add("group", groups.map(groupKey));
      add("group's letters", groups.map((group) => nameKey(group)));
      add("group and name", afterEach(groups));
    }
  }

  rowsOf(owner: WorkOwner): RosterMatch {
    const { site } = this.layout;
    if (owner.site !== site) return this.#byName(owner) ?? NO_MATCH;
    if (site === "moodle") return this.#inMoodle(owner) ?? NO_MATCH;
    if (site === "brightspace") return this.#inBrightspace(owner) ?? NO_MATCH;
    if (site === "canvas") return this.#inCanvas(owner) ?? NO_MATCH;
    return this.#byId(owner) ?? NO_MATCH;
  }

  #find(kind: string, ...keys: readonly string[]): RosterRow[] {
    return [...new Set(keys.flatMap((key) => [...this.#rows.get(`${kind}:${key}`) ?? []]))];
  }

  #byId({ id = "" }: WorkOwner): RosterMatch | undefined {
    const rows = this.#find("id", idKey(id));
    const exact = rows.filter((row) => row.id === id);
    return oneOf(exact.length > 0 ? exact : rows);
  }

  #byName({ name, site }: WorkOwner): RosterMatch | undefined {
    // A number from another site is none of this site's numbers.
    const mayBeLogin = !site || site === this.layout.site || /\p{L}/u.test(name);
    const logins = mayBeLogin ? this.#find("login", idKey(name)) : [];
    return oneOf(this.#find("login and name", nameKey(name))) ??
      oneOf([...new Set([...this.#find("name", ...nameKeys([name])), ...logins])]) ??
      (mayBeLogin ? this.#byGroup(name) : undefined);
  }

  #byGroup(name: string): RosterMatch | undefined {
    for (const [kind, keyOf] of [["group", groupKey], ["group's letters", nameKey]] as const) {
      const rows = this.#find(kind, keyOf(name));
      const groups = new Set(rows.map(({ groups }) => {
        const column = groups.findIndex((group) => keyOf(group) === keyOf(name));
        return `${column}:${groups[column]}`;
      }));
      if (rows.length > 0) return { rows, isUnclear: groups.size > 1 };
    }
    return undefined;
  }

  /** The number is a participant's or a group's, and only the name says which. */
  #inMoodle(owner: WorkOwner): RosterMatch | undefined {
    const { name, id } = owner;
    const numbered = this.#byId(owner);
    const row = numbered?.rows[0];
    if (row && isCalled(row, name)) return numbered;
    const group = this.#byGroup(name);
    if (group && !id) return { ...group, note: "is one submission, shared by all in no group" };
    const member = oneOf(this.#find("group and name", nameKey(name)));
    if (row && member?.rows.includes(row)) return numbered;
    if (group ?? member) return group ?? member;
    if (!row) return undefined;
    // The row's label has the word that blind marking puts in place of a name.
    const words = nameWords(row.label.replace(/\d+/g, " "));
    const isLikely = name === id ||
      nameWords(name).some((word) => words.includes(word)) ||
      (row.names.length === 0 && !this.layout.hasGroups);
    if (isLikely) return numbered;
    return { rows: [], note: `has the number of ${printable(row.label)}, but not the name` };
  }

  #inCanvas(owner: WorkOwner): RosterMatch | undefined {
    if (/^anon(ymous)?$/i.test(nameWords(owner.name)[0] ?? "")) return undefined;
    const match = this.#byId(owner);
    const row = match?.rows[0];
    // Canvas drops from a file's name the letters that it cannot spell.
    const ascii = (text: string): string => text.replace(/[^a-z\d]/gi, "").toLowerCase();
    if (!row || owner.name === owner.id || isCalled(row, owner.name)) return match;
    if (ascii(owner.name) === ascii(row.names.join(""))) return match;
    const note = `has the ID of ${
      printable(row.label)
    }. If it is a group, give the others its mark`;
    return { ...match, note };
  }

  /** The name may follow a username, or a group's name. */
  #inBrightspace(owner: WorkOwner): RosterMatch | undefined {
    const [first = "", ...rest] = owner.name.split(" - ");
    const login = owner.name.split(" ")[0]!;
    const nameless = this.#find("login", idKey(login)).filter(({ names }) => names.length === 0);
    const match = this.#byName(owner) ?? (rest.length > 0 ? this.#byGroup(first) : undefined);
    if (match || rest.length === 0) return match ?? oneOf(nameless);
    const named = oneOf(nameless) ?? oneOf(this.#find("name", ...nameKeys([rest.at(-1)!])));
    return named && { ...named, note: "may be a group. If so, give the others its mark" };
  }
}

function isCalled({ names }: RosterRow, name: string): boolean {
  return nameKeys([name]).some((key) => nameKeys(names).includes(key));
}

/** Several rows are namesakes, unless they are the same person's twice. */
function oneOf(rows: readonly RosterRow[]): RosterMatch | undefined {
  if (rows.length === 0) return undefined;
  return { rows, isUnclear: new Set(rows.map(({ label }) => label)).size > 1 };
}
