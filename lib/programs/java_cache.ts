// What we build once for each JDK, and keep.
import { join } from "node:path";
import { sha256Of } from "../common/sha256.ts";
import { cacheFolder } from "../common/system.ts";
import { infoOf } from "../common/text_file.ts";
import { findJavaHome } from "./build/tools.ts";
import { removeQuietly, withScratchFolder } from "./scratch.ts";

interface Jdk {
  readonly home: string;
  /** A scratch folder that holds the sources. */
  readonly cwd: string;
  run(tool: "java" | "javac", ...args: string[]): Promise<void>;
}

type Make = (draft: string, jdk: Jdk) => Promise<void>;

const products = new Map<object, Promise<string | undefined>>();

/** It holds nothing of the user's or a student's, so a sandbox may show it. */
export function javaCacheFolder(): string {
  return cacheFolder("java");
}

/**
 * The path of the file or folder that `make` makes from these sources with the JDK on the PATH, or
 * undefined if that fails. Its tools run outside any sandbox, so they are never a submission's.
 */
export function cachedForJava(
  sources: Record<string, string>,
  make: Make,
): Promise<string | undefined> {
  if (!products.has(sources)) {
    products.set(
      sources,
      findOrMake(sources, make).catch(() => undefined),
    );
  }
  return products.get(sources)!;
}

async function findOrMake(sources: Record<string, string>, make: Make): Promise<string> {
  const home = await findJavaHome();
  if (!home) throw new Error("There is no JDK.");
  const { size, mtime } = Deno.statSync(join(home, "lib", "modules"));
  const identity = [home, size, mtime?.getTime(), ...Object.values(sources)].join();
  const product = join(javaCacheFolder(), sha256Of(identity).slice(0, 16));
  if (infoOf(product)) return product;
  Deno.mkdirSync(javaCacheFolder(), { recursive: true });
  const draft = `${product}.${crypto.randomUUID()}`;
  await withScratchFolder(async (cwd) => {
    const run: Jdk["run"] = async (tool, ...args) => {
      const { success } = await new Deno.Command(join(home, "bin", tool), { args, cwd }).output();
      if (!success) throw new Error(`${tool} failed.`);
    };
    for (const [name, text] of Object.entries(sources)) {
      Deno.writeTextFileSync(join(cwd, name), text);
    }
    await make(draft, { home, cwd, run });
  });
  // Another run may have made the same meanwhile.
  await Deno.rename(draft, product).catch(() => removeQuietly(draft));
  return product;
}
