// The language tools on the PATH: what each really runs, and what that needs of this machine.
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { infoOf, readBytes } from "../../common/text_file.ts";
import { ask, findJavaHome, findTool } from "../build/tools.ts";
import type { CommandLine } from "../command_line.ts";
import { namesIn } from "../proc_files.ts";

/** What a tool in a `bin` folder may need from beside that. The rest may be anybody's. */
const INSTALLED_PART =
  /^(bin|lib|lib32|lib64|libexec|include|share|conf|jre|jmods|release|pyvenv\.cfg|\w+-\w+-linux-gnu)$/;
const PYTHON_QUESTION =
  'import site, sys; print(sys.executable, site.getuserbase(), *sys.path, sep="\\n")';
/** How to make each print the path of its own program. */
const PATH_QUESTIONS: Readonly<Record<string, string[]>> = {
  node: ["-p", "process.execPath"],
  deno: ["eval", "console.log(Deno.execPath())"],
  ruby: ["-e", "puts RbConfig.ruby"],
  perl: ["-e", "print $^X"],
  php: ["-r", "echo PHP_BINARY;"],
};
const JDK_TOOLS = ["java", "javac", "jar", "javap"];
const PYTHONS = ["python3", "python"];
const OTHERS = ["gcc", "g++", "cc", "c++", "clang", "clang++", "nodejs", "bash", "Xvfb"];

export interface Tool {
  readonly name: string;
  /** Where it is on the PATH. */
  readonly path: string;
  /** What that starts, which differs for a version manager's shim. */
  readonly program: string;
  /** The files and folders that it reads. */
  readonly needs: readonly string[];
  readonly env: Readonly<Record<string, string>>;
}

const known = new Map<string | undefined, Promise<Tool[]>>();

export function installedTools(): Promise<Tool[]> {
  const key = Deno.env.get("PATH");
  const names = [...JDK_TOOLS, ...PYTHONS, ...Object.keys(PATH_QUESTIONS), ...OTHERS];
  if (!known.has(key)) known.set(key, Promise.all(names.map(describe)).then((all) => all.flat()));
  return known.get(key)!;
}

export function toolAt(path: string, tools: readonly Tool[]): Tool | undefined {
  return tools.find((tool) => tool.path === path || tool.program === path);
}

/** Goes round a shim, which would need the user's home folder to choose the same version. */
export function programOf(command: CommandLine, tools: readonly Tool[]): CommandLine {
  const [first = "", ...args] = command.words;
  return { ...command, words: [toolAt(first, tools)?.program ?? first, ...args] };
}

/** What makes a script's `java` or `python3` the same one as outside. */
export function settingsFor(
  tools: readonly Tool[],
  others: readonly string[],
): Record<string, string> {
  const usual = ["/usr/local/bin", "/usr/bin", "/bin"];
  const own = [...tools.map(({ program }) => program), ...others].map((path) => dirname(path))
    .filter((folder) => !usual.includes(folder));
  const PATH = [...new Set([...own, ...usual])].join(delimiter);
  return Object.assign({ PATH }, ...tools.toReversed().map(({ env }) => env));
}

/** A program, and the parts of the installation that it belongs to. */
export function installationOf(program: string): string[] {
  if (!infoOf(program)) return [];
  const real = Deno.realPathSync(program);
  const prefix = dirname(dirname(real));
  const isInstalled = basename(dirname(real)) === "bin" &&
    ![homedir(), join(homedir(), ".local"), "/"].includes(prefix);
  return [real, ...isInstalled ? partsOf(prefix) : []];
}

function partsOf(prefix: string): string[] {
  return namesIn(prefix).filter((name) => INSTALLED_PART.test(name)).map((name) =>
    join(prefix, name)
  );
}

async function describe(name: string): Promise<Tool[]> {
  const path = findTool(name);
  if (!path) return [];
  if (PYTHONS.includes(name)) return [await describePython(name, path)];
  const home = JDK_TOOLS.includes(name) ? await findJavaHome(name) : undefined;
  const question = mayBeShim(path) && PATH_QUESTIONS[name];
  const answer = home ? join(home, "bin", name) : question && await ask(name, question);
  const program = answer && isAbsolute(answer) && infoOf(answer) ? answer : path;
  const env: Tool["env"] = home ? { JAVA_HOME: home } : {};
  return [{ name, path, program, needs: installationOf(program), env }];
}

/** Python knows where its packages are: a virtual environment's, the user's, or on PYTHONPATH. */
async function describePython(name: string, path: string): Promise<Tool> {
  const answer = await ask(name, ["-c", PYTHON_QUESTION]);
  const [program = path, userBase, ...searched] = answer?.split("\n") ?? [];
  const packages = searched.filter((folder) => isAbsolute(folder) && infoOf(folder));
  const prefix = dirname(dirname(program));
  const virtual = infoOf(join(prefix, "pyvenv.cfg")) ? partsOf(prefix) : [];
  const added = Deno.env.get("PYTHONPATH");
  const env = { ...userBase && { PYTHONUSERBASE: userBase }, ...added && { PYTHONPATH: added } };
  return { name, path, program, needs: [...installationOf(program), ...virtual, ...packages], env };
}

/** A script, or a link to one program that stands in for many. */
function mayBeShim(path: string): boolean {
  return new TextDecoder().decode(readBytes(path, 2)) === "#!" ||
    !basename(Deno.realPathSync(path)).startsWith(basename(path));
}
