import { Buffer } from "node:buffer";
import { dirname, join } from "node:path";
import { zipOf } from "../../../lib/common/zip.ts";
import { unpackClass } from "../../../lib/programs/unpack/mod.ts";
import { scratchFile, scratchPath } from "../../support/files.ts";

export type Files = Record<string, string | Uint8Array>;

export const signal = new AbortController().signal;
export const MAIN = "class A { public static void main(String[] a) {} }";

/** A path that ends in a slash is an empty folder. */
export function folderOf(files: Files, name = "class") {
  const folder = scratchPath(name);
  Deno.mkdirSync(folder);
  for (const [path, content] of Object.entries(files)) {
    const target = join(folder, path);
    Deno.mkdirSync(path.endsWith("/") ? target : dirname(target), { recursive: true });
    if (!path.endsWith("/")) Deno.writeFileSync(target, Buffer.from(content));
  }
  return folder;
}

export const zipFileOf = async (files: Files, name = "class.zip") =>
  scratchFile(name, await zipOf(files));

export async function unpacked(path: string, scratch = scratchPath("scratch")) {
  const skipped: string[] = [];
  const warnings: string[] = [];
  const all = await unpackClass(path, scratch, {
    signal,
    onSkip: (name) => skipped.push(name),
    onWarning: (sentence) => warnings.push(sentence),
  });
  const outcomes = Object.fromEntries(all.map((one) => [one.name, one.refusal ?? one.files]));
  return { all, skipped, warnings, outcomes };
}

/** Changes the record of a zip's first entry. */
export function patched(zip: Uint8Array, change: (record: Buffer) => void) {
  const bytes = Buffer.from(zip);
  change(bytes.subarray(bytes.indexOf("PK\x01\x02")));
  return bytes;
}
