// Version 1 of the log did not say whose each result was. The pages that it wrote do.
import { h } from "preact";
import { render } from "preact-render-to-string";
import * as v from "valibot";
import { ignoringErrors, InputError } from "../../common/errors.ts";
import { printable, quote } from "../../common/text.ts";
import { zipEntries } from "../../common/zip.ts";
import type { Assessment } from "../assess.ts";
import { failuresIn } from "../result.ts";
import type { GradeFolder } from "./folder.ts";
import { RECORD, type StudentRecord } from "./roster.ts";

const ROW =
  /<a href="students\/([^"]+)\.html">([^<]*)<\/a><\/th><td>([^<]*)<\/td><td class="number"><strong>([^<]*)/g;
const ESCAPES: Record<string, string> = { "&amp;": "&", "&lt;": "<", "&quot;": '"' };

const UNTRIED: Assessment = {
  story: [],
  results: [],
  missingRoles: [],
  problem: {
    kind: "missing-tool",
    reason: "It has no result in this folder. Grade its download again.",
    output: [],
  },
};

/** The students of a folder that version 1 left, if it holds this game's marks. */
export async function oldRecords(folder: GradeFolder, title: string): Promise<StudentRecord[]> {
  return recordsIn(folder, title, await namesIn(folder.pathOf("feedback.zip")));
}

/** `feedbackPaths` are the names in its feedback.zip, which are in the order of the rows. */
export function recordsIn(
  folder: Pick<GradeFolder, "read" | "oldAssessments">,
  title: string,
  feedbackPaths: readonly string[],
): StudentRecord[] {
  const index = folder.read("index.html");
  if (!index?.text.includes(`<h1>${title} marks`)) return [];
  return Array.from(index.text.matchAll(ROW), ([, link, name, id, mark], row) => {
    const slug = ignoringErrors(() => decodeURI(link!));
    if (!v.is(RECORD.entries.slug, slug) || !Number.isFinite(Number(mark))) {
      throw new InputError(
        `${printable(index.name)} has been changed, and its row for ${quote(name!)} cannot be ` +
          "read. Put it right, or move it and grade the earlier download again.",
      );
    }
    const page = folder.read(`students/${slug}.html`)?.text ?? "";
    const path = feedbackPaths[row];
    return {
      slug,
      name: unescaped(name!),
      id: unescaped(id!) || undefined,
      source: slug,
      site: path?.includes("_assignsubmission_") ? "moodle" : undefined,
      feedback: path ? { path } : undefined,
      fingerprint: "",
      download: "",
      superseded: [],
      settings: "",
      ownFiles: "",
      isByHand: false,
      assessment: mark && folder.oldAssessments.findLast((old) => isShownOn(page, old)) || UNTRIED,
      rerunFlags: [],
      mark: mark ? Number(mark) : null,
    };
  });
}

/** Whether a page has all that it would show of this result, and no other failure. */
function isShownOn(page: string, { story, results, problem }: Assessment): boolean {
  const failures = results.flatMap(failuresIn);
  const games = results.reduce((sum, { games }) => sum + games, 0);
  const texts = [
    story.join(" "),
    ...problem ? [problem.reason, ...problem.output] : [`played ${games} test game`],
    ...failures.flatMap(({ detail = "", evidence }) => [detail, ...evidence?.output ?? []]),
  ];
  const escaped = (text: string): string => render(h("p", {}, printable(text))).slice(3, -4);
  return texts.every((text) => page.includes(escaped(text))) &&
    page.split("<h3>The rule:").length === failures.length + 1;
}

function unescaped(html: string): string {
  return html.replace(/&\w+;/g, (escape) => ESCAPES[escape] ?? escape);
}

async function namesIn(zip: string): Promise<string[]> {
  const file = ignoringErrors(() => Deno.openSync(zip));
  if (!file) return [];
  const names: string[] = [];
  try {
    for await (const { filename } of zipEntries(file)) names.push(filename);
  } catch {
    // A zip that has been spoilt is refused later, as any changed report is.
  } finally {
    file.close();
  }
  return names;
}
