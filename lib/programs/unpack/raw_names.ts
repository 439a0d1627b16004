// Deno cannot open a name that is not UTF-8, and some versions do not list it. A shell can do both.
import { Buffer } from "node:buffer";
import { IS_WINDOWS } from "../../common/system.ts";
import type { Workspace } from "./workspace.ts";

export interface RawName {
  /** The bytes read as Latin-1, the likeliest encoding. */
  readonly name: string;
  /** A link with a plain name that leads to it. */
  readonly alias: string;
  readonly isLink: boolean;
}

const LIST = `cd "$1" && for name in *; do printf '%s\\0' "$name"; done`;
// The x keeps a line ending at the end of the name from being trimmed.
const LINK = `name=$(printf "$2x") && path="$1/\${name%x}" && ln -s "$path" "$3" &&
  if [ -L "$path" ]; then echo link; fi`;

/** The names in a folder that are not UTF-8. Undefined if there is no way to reach them. */
export async function rawNamesIn(
  folder: string,
  workspace: Workspace,
): Promise<RawName[] | undefined> {
  if (IS_WINDOWS) return undefined;
  const listing = await shell(LIST, [folder]);
  if (listing === undefined) return undefined;
  const found: RawName[] = [];
  for (const name of listing.split("\0").filter((name) => !isUtf8(name))) {
    const octal = [...name].map((byte) => `\\${byte.charCodeAt(0).toString(8)}`).join("");
    const alias = workspace.newPath();
    const answer = await shell(LINK, [folder, octal, alias]);
    // Without its link it is still listed, and is refused when it is read.
    found.push({ name, alias, isLink: Boolean(answer) });
  }
  return found;
}

function isUtf8(latin1: string): boolean {
  const bytes = Buffer.from(latin1, "latin1");
  return Buffer.from(bytes.toString("utf8")).equals(bytes);
}

/** Its output with one character to a byte, or undefined if it failed. */
async function shell(script: string, args: string[]): Promise<string | undefined> {
  try {
    const { success, stdout } = await new Deno.Command("/bin/sh", {
      args: ["-c", script, "sh", ...args],
      env: { LC_ALL: "C" },
      stdin: "null",
    }).output();
    return success ? Buffer.from(stdout).toString("latin1") : undefined;
  } catch {
    return undefined;
  }
}
