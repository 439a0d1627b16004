// A full disk can make a sound program fail in any way at all.
import { systemCodeOf } from "../common/errors.ts";
import { MEGABYTE } from "../common/text_file.ts";

export const FULL_DISK =
  "This machine's disk is full. Make room in its temporary folder, or set TMPDIR to another.";
/** As a program says it. */
export const NO_SPACE =
  /No space left on device|quota exceeded|not enough space on the disk|\bENOSPC\b/i;

export function isFullDiskError(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT"].includes(systemCodeOf(error) ?? "");
}

/** Tries a write, which unlike a count of free blocks also meets quotas and a lack of inodes. */
export function isDiskFull(folder?: string): boolean {
  try {
    const path = Deno.makeTempFileSync({ dir: folder, prefix: "battleships-room-" });
    try {
      Deno.writeFileSync(path, new Uint8Array(MEGABYTE));
    } finally {
      Deno.removeSync(path);
    }
    return false;
  } catch (error) {
    return isFullDiskError(error);
  }
}
