import { basename, dirname, join } from "node:path";
import { infoOf } from "./text_file.ts";

/** Expands `*` and `?` in a path's last part, as Windows shells do not. With no match, it stays. */
export function expandWildcards(path: string): string[] {
  const [folder, name] = [dirname(path), basename(path)];
  if (!/[*?]/.test(name) || infoOf(path) || !infoOf(folder)?.isDirectory) return [path];
  const parts = [...name].map((part) =>
    ({ "*": ".*", "?": "." })[part] ?? `\\u{${part.codePointAt(0)!.toString(16)}}`
  );
  const pattern = new RegExp(`^${parts.join("")}$`, "iu");
  const matches = [...Deno.readDirSync(folder)].filter(({ name }) => pattern.test(name));
  return matches.length > 0 ? matches.map(({ name }) => join(folder, name)).sort() : [path];
}
