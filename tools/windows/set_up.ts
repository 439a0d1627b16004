// Fetches Wine, and Deno and Python for Windows. Each is kept in the user's cache for the next run.
import { homedir } from "node:os";
import { Failure } from "../../lib/common/errors.ts";
import { infoOf } from "../../lib/common/text_file.ts";
import { runTool } from "../toolchain.ts";

/** Deno needs Wine 10, which Debian 12 lacks. */
const DEBIAN_RELEASE = "trixie";
const PYTHON = "python=3.11";

export const CACHE: string = `${
  Deno.env.get("XDG_CACHE_HOME") ?? `${homedir()}/.cache`
}/battleships-wine`;

/** Each is a folder. */
export interface Downloads {
  /** A small Debian system with Wine in it. */
  readonly system: string;
  readonly deno: string;
  readonly python: string;
}

export async function download(): Promise<Downloads> {
  return {
    system: await cached(DEBIAN_RELEASE, async (folder) => {
      const flags = ["--variant=minbase", "--include=wine,wine64"];
      await runTool("debootstrap", [...flags, DEBIAN_RELEASE, folder, await debianMirror()]);
    }),
    deno: await cached(`deno-${Deno.version.deno}`, async (folder) => {
      await Deno.mkdir(folder);
      const name = `@deno/win32-x64@${Deno.version.deno}`;
      const tarball = await runTool("npm", ["pack", "--silent", name], { cwd: folder });
      await runTool("tar", ["-xf", tarball.trim(), "--strip-components=1"], { cwd: folder });
      await Deno.remove(`${folder}/${tarball.trim()}`);
    }),
    python: await cached("python", async (folder) => {
      const source = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"];
      await runTool("micromamba", ["create", "-y", "-q", "-p", folder, ...source, PYTHON]);
    }),
  };
}

/** A folder that was left half filled is made again. */
export async function cached(
  name: string,
  fill: (folder: string) => Promise<void>,
): Promise<string> {
  const folder = `${CACHE}/${name}`;
  if (infoOf(`${folder}.done`)) return folder;
  console.log(`Setting up ${folder}`);
  if (infoOf(folder)) await Deno.remove(folder, { recursive: true });
  await Deno.mkdir(CACHE, { recursive: true });
  await fill(folder);
  await Deno.writeTextFile(`${folder}.done`, "");
  return folder;
}

async function debianMirror(): Promise<string> {
  const args = ["indextargets", "--format", "$(REPO_URI)", "Label: Debian"];
  const [mirror] = (await runTool("apt-get", args)).split("\n");
  if (mirror) return mirror;
  throw new Failure("apt knows no Debian mirror. On Debian, run apt-get update first.");
}
