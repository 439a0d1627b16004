import { join } from "node:path";
import { ignoringErrors } from "../common/errors.ts";
import { namesIn } from "./proc_files.ts";

/** A file in memory takes whole pages. */
const PAGE_BYTES = 4096;

/** The room that a file or folder takes. Links are not followed. */
export function bytesUnder(path: string): number {
  const info = ignoringErrors(() => Deno.lstatSync(path));
  if (!info?.isDirectory) return Math.ceil((info?.size ?? 0) / PAGE_BYTES) * PAGE_BYTES;
  return namesIn(path).reduce((sum, name) => sum + bytesUnder(join(path, name)), 0);
}
