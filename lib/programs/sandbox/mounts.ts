// What a sandbox may see of this machine: the system, the language tools, and nothing of the user's.
import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { infoOf } from "../../common/text_file.ts";
import { type CommandLine, findProgram } from "../command_line.ts";
import { javaArchiveFolder } from "../java_archive.ts";

const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
const SYSTEM_SETTINGS =
  /^(alternatives|ld\.so\..*|java.*|python.*|fonts|localtime|nsswitch\.conf|passwd|group)$/;
const TOOLS = ["java", "javac", "python3", "node", "deno", "gcc", "g++"];

export interface View {
  /** Paths to show, read-only, where they are. */
  readonly shown: readonly string[];
  /** The user's own folders that lie inside those. */
  readonly hidden: readonly string[];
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
  const outside = [...installations, ...named, javaArchiveFolder()].filter((path) =>
    !isSystem(path)
  );
  return {
    shown: [...new Set([...SYSTEM_FOLDERS, ...settings, ...outside])].filter(infoOf),
    hidden: [Deno.cwd(), homedir()].filter((path) => isSystem(path) && !holdsSystem(path)),
    searched: [...new Set([...tools.map(dirname), "/usr/local/bin", "/usr/bin", "/bin"])],
  };
}

/** A tool in a `bin` folder needs what lies beside that, unless those are the user's own things. */
function installationOf(tool: string): string {
  const prefix = dirname(dirname(tool));
  const isPersonal = [Deno.cwd(), `${homedir()}/.local`].some((path) => contains(prefix, path));
  return /^(bin|shims)$/.test(basename(dirname(tool))) && !isPersonal ? prefix : tool;
}

function pathsNamedIn({ words, cwd = "." }: CommandLine): string[] {
  return words.flatMap((word) => word.split(":")).filter((word) => word !== "")
    .map((word) => resolve(cwd, word.replace(/\/\*$/, ""))).filter((path) => path !== "/");
}

function contains(folder: string, path: string): boolean {
  return folder === "/" || `${path}/`.startsWith(`${folder}/`);
}

function isSystem(path: string): boolean {
  return SYSTEM_FOLDERS.some((folder) => contains(folder, path));
}

/** Hiding `/usr/bin`, because the user happens to be there, would leave nothing to run. */
function holdsSystem(path: string): boolean {
  return /^(\/usr(\/local)?)?(\/(s?bin|lib\w*|share|include)(\/.*)?)?$/.test(path);
}
