// Compares the whole class for copies, with the source of earlier downloads kept in the folder.
import * as v from "valibot";
import { ignoringErrors } from "../../common/errors.ts";
import { listOf } from "../../common/schemas.ts";
import type { Submission } from "../../programs/unpack/mod.ts";
import { findSimilar, type SimilarPair, type SourceFile, sourceFilesOf } from "../similar/mod.ts";
import type { GradeFolder } from "./folder.ts";

const FORMAT = { format: "battleships-source", version: 1 } as const;
const KEPT_SOURCE = v.object({
  format: v.literal(FORMAT.format),
  version: v.literal(FORMAT.version),
  files: listOf(v.object({ path: v.string(), text: v.string() })),
});

/** Reads and keeps each source now, before a build can add to it. */
export class ClassSources {
  readonly #byName = new Map<string, readonly SourceFile[]>();

  constructor(private readonly folder: GradeFolder | undefined) {}

  add(slug: string, submission: Submission): void {
    this.#keep(`students/${slug}/source.json`, sourceFilesOf(submission));
  }

  /** What was handed out holds for later runs too. */
  addHandedOut(files: readonly SourceFile[]): void {
    this.#keep("handed-out.json", files);
  }

  compare(slugs: readonly string[], starters: readonly SourceFile[]): Promise<SimilarPair[]> {
    const works = slugs.map((slug) => this.#recall(`students/${slug}/source.json`));
    return findSimilar(works, [...starters, ...this.#recall("handed-out.json")]);
  }

  #keep(name: string, files: readonly SourceFile[]): void {
    this.#byName.set(name, files);
    this.folder?.write(name, `${JSON.stringify({ ...FORMAT, files })}\n`);
  }

  /** A student whose source is not kept, as in a folder from version 1, is compared with nobody. */
  #recall(name: string): readonly SourceFile[] {
    const read = (): readonly SourceFile[] =>
      v.parse(KEPT_SOURCE, JSON.parse(Deno.readTextFileSync(this.folder!.pathOf(name)))).files;
    return this.#byName.get(name) ?? ignoringErrors(read) ?? [];
  }
}
