// What a sandbox may see of this machine: the system, the language tools, and nothing of the user's.
import { homedir, tmpdir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { Failure } from "../../common/errors.ts";
import { infoOf } from "../../common/text_file.ts";
import { type CommandLine, findProgram } from "../command_line.ts";
import { javaArchiveFolder } from "../java_archive.ts";

const SYSTEM_PARTS = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
/** Not all of /usr or /usr/local, where people also keep their own work. */
const SYSTEM_FOLDERS = [
  ...["", "/usr", "/usr/local"].flatMap((top) => SYSTEM_PARTS.map((part) => `${top}/${part}`)),
  "/nix/store",
].filter((path) => !["/include", "/share"].includes(path));
/** The sandbox has its own. */
const PRIVATE_PATHS = /^\/((proc|dev|sys)(\/.*)?|run)?$/;
const SYSTEM_SETTINGS =
  /^(alternatives|ld\.so\..*|java.*|python.*|fonts|localtime|nsswitch\.conf|passwd|group)$/;
const TOOLS = ["java", "javac", "python3", "node", "deno", "gcc", "g++"];

export interface Mount {
  readonly path: string;
  /** Shown read-only where it is, or else covered by an empty folder. */
  readonly isShown: boolean;
}

export interface View {
  /** Outermost first, so that the nearest one to a file decides whether that is seen. */
  readonly mounts: readonly Mount[];
  /** For the PATH. */
  readonly searched: readonly string[];
}

/** A `trusted` command also sees its own program, and the files that it names. */
export function viewFor(trusted: CommandLine | undefined): View {
  const settings = [...Deno.readDirSync("/etc")].filter(({ name }) => SYSTEM_SETTINGS.test(name))
    .map(({ name }) => `/etc/${name}`);
  const tools = [
    ...TOOLS.flatMap((tool) => findProgram(tool) ?? []),
    ...trusted?.words.slice(0, 1) ?? [],
  ];
  const installations = tools.filter(infoOf)
    .flatMap((tool) => [tool, Deno.realPathSync(tool)].map(installationOf));
  const named = trusted ? pathsNamedIn(trusted) : [];
  const base = [...SYSTEM_FOLDERS, ...settings, ...installations, javaArchiveFolder()];
  const shown = [...new Set([...base, ...named])].filter(infoOf);
  const hidden = ownFolders().filter((path) => !shown.includes(path) && !holdsLibraries(path));
  return {
    mounts: withoutNeedless([
      ...shown.map((path) => ({ path, isShown: true })),
      ...hidden.map((path) => ({ path, isShown: false })),
    ]),
    searched: [...new Set([...tools.map(dirname), "/usr/local/bin", "/usr/bin", "/bin"])],
  };
}

/** The temporary folder holds every submission, and the way into every other sandbox. */
function ownFolders(): string[] {
  return [Deno.cwd(), homedir(), tmpdir()].filter(infoOf)
    .flatMap((path) => [resolve(path), Deno.realPathSync(path)]);
}

/** Sorts them, and drops each that would change nothing. */
function withoutNeedless(mounts: readonly Mount[]): Mount[] {
  const kept: Mount[] = [];
  for (const mount of mounts.toSorted((a, b) => a.path.length - b.path.length)) {
    const isSeen = kept.findLast(({ path }) => contains(path, mount.path))?.isShown ?? false;
    if (isSeen !== mount.isShown) kept.push(mount);
  }
  return kept;
}

/** A tool in a `bin` folder needs what lies beside that, unless those are the user's own things. */
function installationOf(tool: string): string {
  const prefix = dirname(dirname(tool));
  const isShared = [...ownFolders(), `${homedir()}/.local`, "/tmp", "/usr/local"]
    .some((path) => contains(prefix, path));
  return /^(bin|shims)$/.test(basename(dirname(tool))) && !isShared ? prefix : tool;
}

function pathsNamedIn({ words, cwd = "." }: CommandLine): string[] {
  const paths = words.flatMap((word) => word.split(":")).filter((word) => word !== "")
    .map((word) => resolve(cwd, word.replace(/\/\*$/, "")))
    .filter((path) => !PRIVATE_PATHS.test(path) && infoOf(path));
  const temporary = ["/tmp", Deno.realPathSync(tmpdir())];
  const exposing = paths.find((path) => temporary.includes(Deno.realPathSync(path)));
  if (exposing === undefined) return paths;
  throw new Failure(
    `A sandbox cannot show all of ${exposing}, which holds other programs' files. Move the ` +
      "program to a folder of its own.",
  );
}

function contains(folder: string, path: string): boolean {
  return folder === "/" || `${path}/`.startsWith(`${folder}/`);
}

/** Hiding `/usr/lib/jvm`, because the user happens to be there, would leave nothing to run. */
function holdsLibraries(path: string): boolean {
  return /^(\/usr)?\/(lib\w*|include)\//.test(path);
}
