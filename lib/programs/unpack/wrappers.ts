import { join } from "node:path";
import { infoOf } from "../../common/text_file.ts";
import { imports } from "./companions.ts";
import { diskEntry } from "./disk.ts";
import { type FolderEntry, isFolder, sampleOf, textOf } from "./entry.ts";
import { isHidden, isProgram, isProjectFolder, isReport, stemOf } from "./names.ts";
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
    if (!folder || !isFolder(folder) || (!startsHere && await isNeeded(folder))) return wrappers;
    wrappers.push(name);
  }
}

/** Whether the code in a folder uses its name, as a package or in a path, and so must stay in it. */
async function isNeeded(folder: FolderEntry): Promise<boolean> {
  const { name } = folder;
  const sample = await sampleOf(folder);
  // With a module or folder of the same name inside, the name means that one.
  const isShadowed = sample.some(([file, parents]) =>
    parents.length === 1 ? file.name === `${name}.py` : parents[1] === name
  );
  const paths = [`${name}/`, `${name}\\\\`, ...name === "src" ? ['src"', "src'"] : []]
    .flatMap((path) => ['"', "'", '"./', "'./"].map((start) => start + path));
  for (const [file, parents] of sample.filter(([file]) => isProgram(file.name))) {
    const text = await textOf(file);
    if (!isShadowed && paths.some((path) => text.includes(path))) return true;
    if (file.name.endsWith(".java")) {
      if (/\bpackage\s+([^\s;]+)\s*;/.exec(text)?.[1] === parents.join(".")) return true;
    } else if (file.name.endsWith(".class")) {
      if (text.includes([...parents, stemOf(file.name)].join("/"))) return true;
    } else if (file.name.endsWith(".py") && /^[\p{L}_][\p{L}\d_]*$/u.test(name)) {
      const isRelative = file.name === "__init__.py" || /^\s*from +\./m.test(text);
      if ((parents.length === 1 && isRelative) || (!isShadowed && imports(text, name))) return true;
    }
  }
  return false;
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
