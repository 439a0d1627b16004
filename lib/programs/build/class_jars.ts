// The jars that a teacher gives to a whole class.
import { createHash } from "node:crypto";
import { join, resolve } from "node:path";
import { InputError, systemCodeOf, systemReason } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { filesUnder } from "./files.ts";
import type { ClassJars } from "./types.ts";

/** Every jar in a folder, at any depth. */
export function readClassJars(folder: string): ClassJars {
  try {
    const paths = filesUnder(folder).filter((file) => /(^|\/)[^./][^/]*\.jar$/i.test(file))
      .map((file) => join(resolve(folder), file));
    if (paths.length === 0) throw new InputError(`${printable(folder)} has no jars in it.`);
    const hash = createHash("sha256");
    for (const path of paths) hash.update(Deno.readFileSync(path));
    return { paths, digest: hash.digest("hex") };
  } catch (error) {
    if (!systemCodeOf(error)) throw error;
    const reason = printable(systemReason(error));
    throw new InputError(`Cannot read the folder of jars ${printable(folder)}: ${reason}.`);
  }
}
