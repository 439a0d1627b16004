// What a loose file needs from its folder, going by the names that appear in it.
import { openArchive } from "./archive.ts";
import {
  childrenOf,
  type Entry,
  type FileEntry,
  isFile,
  isFolder,
  textOf,
  unlessRefused,
} from "./entry.ts";
import { Budget, OPENING_LIMIT } from "./limits.ts";
import { isDocument, isJava, stemOf } from "./names.ts";
import type { Workspace } from "./workspace.ts";

const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

export function hasWord(text: string, word: string): boolean {
  return text.includes(word) && new RegExp(`(?<!\\w)${escaped(word)}(?!\\w)`).test(text);
}

export function imports(text: string, module: string): boolean {
  const start = "((?<![\\w-])(import|from|-m) +(static +|[\\w, ]+, *)?|[\"']\\./)";
  return text.includes(module) && new RegExp(`${start}${escaped(module)}(?![\\w-])`).test(text);
}

/** Whether the file called `user`, which holds `text`, seems to need `entry`. */
function mentions(user: string, text: string, entry: Entry): boolean {
  const { name } = entry;
  if (isFolder(entry)) {
    const asPath = `(?<![\\w-])${escaped(name)}/|(-cp|-classpath|cd) +(\\./)?${escaped(name)}\\b`;
    return imports(text, name) || (text.includes(name) && new RegExp(asPath).test(text));
  }
  if (hasWord(text, name)) return true;
  const stem = stemOf(name);
  if (!isJava(name)) return /\.(py|m?js|ts)$/i.test(name) && imports(text, stem);
  // In a class file, the length that comes before a name may itself look like a letter.
  if (/\.class$/i.test(user)) return /\.class$/i.test(name) && text.includes(stem);
  const declaresIt = new RegExp(`\\b(class|interface|enum|record) +${escaped(stem)}\\b`).test(text);
  return /\.(java|sh|bat|cmd)$/i.test(user) && hasWord(text, stem) && !declaresIt;
}

/** The neighbours that a loose file needs, and those that they need in turn. */
export async function companionsOf(
  file: FileEntry,
  neighbours: readonly Entry[],
  workspace: Workspace,
): Promise<Entry[]> {
  const needed = new Set<Entry>([file]);
  for (const user of needed) {
    if (!isFile(user) || isDocument(user.name) && !/\.h(pp)?$/i.test(user.name)) continue;
    const text = /\.jar$/i.test(user.name) ? await manifestOf(user, workspace) : await textOf(user);
    for (const entry of neighbours) {
      if (mentions(user.name, text, entry)) needed.add(entry);
    }
  }
  return [...needed].filter(({ name }) => name !== file.name);
}

async function manifestOf(jar: FileEntry, workspace: Workspace): Promise<string> {
  const top = await unlessRefused(openArchive(jar, workspace, new Budget(OPENING_LIMIT)));
  const folder = top?.filter(isFolder).find(({ name }) => name === "META-INF");
  const files = folder ? (await childrenOf(folder)).filter(isFile) : [];
  const manifest = files.find(({ name }) => name === "MANIFEST.MF");
  // A long line carries on after a space on the next.
  return manifest ? (await textOf(manifest)).replace(/\r?\n /g, "") : "";
}
