import { join } from "node:path";
import { infoOf } from "../../common/text_file.ts";
import { diskEntry } from "./disk.ts";
import { isFolder } from "./entry.ts";
import { isPackage } from "./mentions.ts";
import { isHidden, isProjectFolder, isReport } from "./names.ts";
import type { Workspace } from "./workspace.ts";

/** The folders, outermost first, that do no more than enclose the project in `top`. */
export async function wrappersIn(
  top: string,
  files: readonly string[],
  workspace: Workspace,
): Promise<string[]> {
  const wrappers: string[] = [];
  let paths = files.map((file) => file.split("/")).filter(([first]) => !isHidden(first!));
  while (true) {
    const work = paths.filter((parts) => parts.length > 1 || !isReport(parts[0]!));
    const name = work[0]?.[0];
    if (!name || work.some((parts) => parts.length === 1 || parts[0] !== name)) return wrappers;
    // Next to a report, src is the project's own folder.
    if (work.length < paths.length && isProjectFolder(name)) return wrappers;
    paths = work.map((parts) => parts.slice(1)).filter(([first]) => !isHidden(first!));
    const folder = diskEntry(join(top, ...wrappers, name), workspace);
    // Such a file is written to be run from where it is.
    const startsHere = paths.some((parts) => /^(command\.txt|run\.sh)$/i.test(parts.join("/")));
    if (!folder || !isFolder(folder) || (!startsHere && await isPackage(folder))) return wrappers;
    wrappers.push(name);
  }
}

/**
 * Moves what is inside the wrappers to `target`, and then the reports and hidden files that were
 * beside them. Gives the new paths of `files`.
 */
export function moveUnwrapped(
  top: string,
  wrappers: readonly string[],
  files: readonly string[],
  target: string,
): string[] {
  const moved: string[][] = [];
  for (let depth = wrappers.length; depth >= 0; depth--) {
    const outer = wrappers.slice(0, depth);
    const names = [...Deno.readDirSync(join(top, ...outer))].map(({ name }) => name)
      .filter((name) => name !== wrappers[depth] && !infoOf(join(target, name)));
    for (const name of names) Deno.renameSync(join(top, ...outer, name), join(target, name));
    const prefix = outer.map((name) => `${name}/`).join("");
    const inside = files.filter((file) => file.startsWith(prefix));
    const kept = new Set(names);
    moved.push(
      inside.map((file) => file.slice(prefix.length)).filter((file) =>
        kept.has(file.split("/")[0]!)
      ),
    );
  }
  return moved.flat().sort();
}
