import { homedir } from "node:os";
import { join } from "node:path";

export const IS_WINDOWS: boolean = Deno.build.os === "windows";

/** Where we keep one kind of thing that can be made again. */
export function cacheFolder(kind: string): string {
  const cache = Deno.env.get("XDG_CACHE_HOME") || Deno.env.get("LOCALAPPDATA") ||
    join(homedir(), ".cache");
  return join(cache, "battleships", kind);
}
