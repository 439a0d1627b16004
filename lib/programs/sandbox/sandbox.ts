// A sandbox made with bubblewrap: its own network, processes and writable folder.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "../../common/errors.ts";
import { infoOf } from "../../common/text_file.ts";
import { within } from "../../common/wait.ts";
import { ask } from "../build/tools.ts";
import { type CommandLine, findProgram } from "../command_line.ts";
import { type LocalMachine, localMachine, type NumberedProcess } from "../local_machine.ts";
import { bytesUnder } from "../folder_size.ts";
import { type Machine, rewriting } from "../machine.ts";
import { desktopFiles } from "../operate/display.ts";
import { makeScratchFolder, removeQuietly } from "../scratch.ts";
import { MAX_FOLDER_MB, MAX_THREADS, superviseAgent, withFileLimit } from "./limits.ts";
import { type Mount, viewFor, type ViewOptions } from "./mounts.ts";
import { explainRefusal } from "./refusal.ts";
import { RemoteMachine } from "./remote_machine.ts";
import { installedTools, programOf, settingsFor, type Tool } from "./toolchains.ts";

const SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/run/current-system/sw/bin";
const READY_LIMIT_MS = 60_000;
const SOCKET = "/run/agent/socket";
/** Where a program's folder is shown, to be copied from. */
const ORIGINAL = "/run/original";

/** What one program may see, besides the system. */
export interface Confinement extends ViewOptions {
  /** Its own folder. It works on a copy, at the same path, unless `keepsChanges`. */
  readonly folder?: string;
  readonly keepsChanges?: boolean;
  /** Whether it may use the user's X display, where it could watch or work other windows too. */
  readonly seesDesktop?: boolean;
}

/** Why no sandbox can be made here, or undefined if one can. It finds out by making one. */
export async function sandboxObstacle(): Promise<string | undefined> {
  try {
    await (await openWith([], {})).close();
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}

export async function openSandbox(confinement: Confinement): Promise<Machine> {
  return openWith(await installedTools(), confinement);
}

async function openWith(tools: readonly Tool[], confinement: Confinement): Promise<Machine> {
  if (Deno.build.os !== "linux") throw new Failure("The sandbox needs Linux.");
  const bwrap = findProgram("bwrap");
  if (!bwrap) throw new Failure("The sandbox needs bubblewrap. Install the bubblewrap package.");
  // A program can read bubblewrap's environment, so we do not pass it our own.
  const host = localMachine({ PATH: SYSTEM_PATH });
  const root = await makeScratchFolder();
  const closing = new AbortController();
  const close = async (): Promise<void> => {
    closing.abort();
    await host.close();
    await removeQuietly(root);
  };
  try {
    const flags = flagsFor(root, tools, confinement, await canBoundFolders(bwrap));
    const words = [bwrap, ...flags, ...copying(confinement), ...limited(agentCommand())];
    const bubble = await startAgent(host, { words });
    superviseAgent(bubble.pid!, { onFailure: () => bubble.stop(), signal: closing.signal });
    // Moved before anyone else's code runs, so that no program can reach it or swap it for a link.
    Deno.renameSync(join(root, "agent/socket"), join(root, "socket"));
    // Nothing can be written into a folder that is gone.
    Deno.removeSync(join(root, "agent"));
    const machine = new RemoteMachine(join(root, "socket"), close);
    return rewriting(machine, (command) => withFileLimit(programOf(command, tools)));
  } catch (error) {
    await close();
    throw error;
  }
}

/** That came in bubblewrap 0.7.0, and is refused to one that is setuid. */
async function canBoundFolders(bwrap: string): Promise<boolean> {
  const isSetuid = Boolean((infoOf(bwrap)?.mode ?? 0) & 0o4000);
  return !isSetuid && Boolean((await ask(bwrap, ["--help"]))?.includes("--size"));
}

/** Fills `root`, and gives bubblewrap's arguments. */
function flagsFor(
  root: string,
  tools: readonly Tool[],
  confinement: Confinement,
  isBounded: boolean,
): string[] {
  const { folder, keepsChanges, trusted, seesDesktop } = confinement;
  Deno.mkdirSync(join(root, "agent"));
  const hosts = `127.0.0.1 localhost ${Deno.hostname()}\n::1 ip6-localhost\n`;
  Deno.writeTextFileSync(join(root, "hosts"), hosts);
  const { mounts, links } = viewFor(tools, confinement);
  const readOnly = (path: string): string[] => ["--ro-bind", path, path];
  // Kept in memory and of a fixed size, so that filling one takes nothing from another program.
  const writable = (path: string, bytesHeld = 0): string[] => [
    ...isBounded ? ["--size", String(bytesHeld + MAX_FOLDER_MB * 2 ** 20)] : [],
    ...["--tmpfs", path],
  ];
  const own = (path: string): string[] =>
    keepsChanges
      ? ["--bind", path, path]
      : ["--ro-bind", path, ORIGINAL, ...writable(path, bytesUnder(path))];
  const isFolder = (path: string): boolean => infoOf(path)?.isDirectory ?? false;
  const mounting = ({ path, isShown }: Mount): string[] =>
    isShown
      ? readOnly(path)
      : isFolder(path)
      ? ["--tmpfs", path]
      : ["--ro-bind", "/dev/null", path];
  const covers = mounts.filter(({ isShown }) => !isShown).map(({ path }) => path).filter(isFolder);
  const environment = {
    ...settingsFor(tools, trusted?.words.slice(0, 1) ?? []),
    HOME: "/tmp",
    LANG: "C.UTF-8",
  };
  return [
    "--unshare-all",
    "--die-with-parent",
    "--new-session",
    ...["--cap-drop", "ALL"],
    ...["--proc", "/proc", "--dev", "/dev"],
    // As root, the kernel's own settings would be writable.
    ...readOnly("/proc/sys"),
    ...writable("/tmp"),
    ...writable("/dev/shm"),
    ...["--bind", join(root, "agent"), dirname(SOCKET)],
    ...["--dir", Deno.cwd()],
    ...mounts.flatMap(mounting),
    ...links.flatMap(({ path, target }) => ["--symlink", target, path]),
    ...agentFiles().flatMap(readOnly),
    ...seesDesktop ? desktopFiles().flatMap(readOnly) : [],
    ...["--ro-bind", join(root, "hosts"), "/etc/hosts"],
    ...folder ? own(folder) : [],
    // These are in memory too, where a program's files would escape its limit.
    ...["/", "/dev", ...covers].flatMap((path) => ["--remount-ro", path]),
    ...["--chdir", Deno.cwd()],
    "--clearenv",
    ...Object.entries(environment).flatMap((pair) => ["--setenv", ...pair]),
  ];
}

/** What comes before the agent's command, to give the program its copy. */
function copying({ folder, keepsChanges }: Confinement): string[] {
  if (!folder || keepsChanges) return [];
  const script = `cp -a ${ORIGINAL}/. "$0" && exec "$@"`;
  return ["/bin/sh", "-c", script, folder];
}

function agentCommand(): string[] {
  if (Deno.build.standalone) return [Deno.execPath(), "sandbox-agent", SOCKET];
  const module = fileURLToPath(new URL("./agent.ts", import.meta.url));
  const flags = ["-A", "--no-config", "--no-lock", "--no-code-cache"];
  return [Deno.execPath(), "run", ...flags, module, SOCKET];
}

function agentFiles(): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  return [Deno.execPath(), fileURLToPath(new URL("../..", import.meta.url))];
}

/** Before Linux 5.14, a limit on processes counts the user's others too, outside the sandbox. */
function limited(words: string[]): string[] {
  const [major = 0, minor = 0] = Deno.osRelease().split(".").map(Number);
  const prlimit = major * 100 + minor >= 514 && findProgram("/usr/bin/prlimit");
  return prlimit ? [prlimit, `--nproc=${2 * MAX_THREADS}`, "--core=0", ...words] : words;
}

async function startAgent(host: LocalMachine, command: CommandLine): Promise<NumberedProcess> {
  const ready = Promise.withResolvers<boolean>();
  let output = "";
  const process = host.spawn(command, (text) => {
    output = (output + text).slice(-1000);
    if (/^ready$/m.test(output)) ready.resolve(true);
  });
  process.exited.then(() => ready.resolve(false));
  if (await within(READY_LIMIT_MS, ready.promise, () => false)) return process;
  throw new Failure(explainRefusal(output, command.words[0]!));
}
