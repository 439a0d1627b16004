import { MEGABYTE } from "../../common/text_file.ts";
import { zipEntries } from "../../common/zip.ts";

/** The class that a jar's manifest says to start. Undefined if that cannot be read. */
export async function mainClassOf(jar: string): Promise<string | undefined> {
  return mainClassIn(await manifestOf(jar).catch(() => ""));
}

export function mainClassIn(manifest: string): string | undefined {
  // A long line goes on in the next, after a space.
  return /^Main-Class: *(\w[\w.$]*)\s*$/m.exec(manifest.replace(/\r?\n /g, ""))?.[1];
}

async function manifestOf(jar: string): Promise<string> {
  const file = await Deno.open(jar);
  const decoder = new TextDecoder();
  let text = "";
  const write = (chunk: Uint8Array): void => {
    text += decoder.decode(chunk, { stream: true });
    if (text.length > MEGABYTE) throw new RangeError("The manifest is too long.");
  };
  try {
    for await (const entry of zipEntries(file)) {
      if (entry.directory || entry.filename !== "META-INF/MANIFEST.MF") continue;
      await entry.getData(new WritableStream({ write }));
      break;
    }
    return text;
  } finally {
    file.close();
  }
}
