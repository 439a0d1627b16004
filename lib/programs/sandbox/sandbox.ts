// A sandbox made with bubblewrap: its own network, processes and writable folder.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "../../common/errors.ts";
import { printable } from "../../common/text.ts";
import { within } from "../../common/wait.ts";
import { type CommandLine, findProgram } from "../command_line.ts";
import { type LocalMachine, localMachine, type NumberedProcess } from "../local_machine.ts";
import type { Machine } from "../machine.ts";
import { removeQuietly } from "../scratch.ts";
import { MAX_THREADS, superviseAgent } from "./limits.ts";
import { viewFor } from "./mounts.ts";
import { RemoteMachine } from "./remote_machine.ts";

const READY_LIMIT_MS = 60_000;
const SOCKET = "/run/agent/socket";

/** What one program may see, besides the system. */
export interface Confinement {
  /** Its own folder. It works on a copy, at the same path, unless `keepsChanges`. */
  readonly folder?: string;
  readonly keepsChanges?: boolean;
  /** A command that the user gave, which may read the files that it names. */
  readonly trusted?: CommandLine;
}

/** Why no sandbox can be made here, or undefined if one can. It finds out by making one. */
export async function sandboxObstacle(): Promise<string | undefined> {
  try {
    await (await openSandbox({})).close();
  } catch (error) {
    if (error instanceof Failure) return error.message;
    throw error;
  }
}

export async function openSandbox(confinement: Confinement): Promise<Machine> {
  if (Deno.build.os !== "linux") throw new Failure("The sandbox needs Linux.");
  const bwrap = findProgram("bwrap");
  if (!bwrap) throw new Failure("The sandbox needs bubblewrap. Install the bubblewrap package.");
  const host = localMachine();
  const root = Deno.makeTempDirSync({ prefix: "battleships-" });
  const closing = new AbortController();
  const close = async (): Promise<void> => {
    closing.abort();
    await host.close();
    await removeQuietly(root);
  };
  try {
    const words = [bwrap, ...await prepare(root, confinement), ...limited(agentCommand())];
    const bubble = await startAgent(host, { words });
    superviseAgent(bubble.pid!, { onFailure: () => bubble.stop(), signal: closing.signal });
    // Moved before anyone else's code runs, so that no program can reach it or swap it for a link.
    Deno.renameSync(join(root, "agent/socket"), join(root, "socket"));
    return new RemoteMachine(join(root, "socket"), close);
  } catch (error) {
    await close();
    throw error;
  }
}

/** Fills `root`, and gives bubblewrap's arguments. */
async function prepare(root: string, confinement: Confinement): Promise<string[]> {
  const { folder, keepsChanges, trusted } = confinement;
  for (const name of ["agent", "tmp", "shm"]) Deno.mkdirSync(join(root, name));
  const hosts = `127.0.0.1 localhost ${Deno.hostname()}\n::1 ip6-localhost\n`;
  Deno.writeTextFileSync(join(root, "hosts"), hosts);
  const own = folder && (keepsChanges ? folder : await copyOf(folder, join(root, "work")));
  const { mounts, searched } = viewFor(trusted);
  const readOnly = (path: string): string[] => ["--ro-bind", path, path];
  const writable = (name: string, path: string): string[] => ["--bind", join(root, name), path];
  const covers = mounts.filter(({ isShown }) => !isShown).map(({ path }) => path);
  const environment = { PATH: searched.join(":"), HOME: "/tmp", LANG: "C.UTF-8" };
  return [
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...["--proc", "/proc", "--dev", "/dev"],
    // As root, the kernel's own settings would be writable.
    ...readOnly("/proc/sys"),
    ...writable("tmp", "/tmp"),
    ...writable("shm", "/dev/shm"),
    ...writable("agent", dirname(SOCKET)),
    ...["--dir", Deno.cwd()],
    ...mounts.flatMap(({ path, isShown }) => isShown ? readOnly(path) : ["--tmpfs", path]),
    ...agentFiles().flatMap(readOnly),
    ...["--ro-bind", join(root, "hosts"), "/etc/hosts"],
    ...own ? ["--bind", own, folder] : [],
    // These are kept in memory, where a program's files would escape its limit.
    ...["/", "/dev", ...covers].flatMap((path) => ["--remount-ro", path]),
    ...["--chdir", Deno.cwd(), "--clearenv"],
    ...Object.entries(environment).flatMap((pair) => ["--setenv", ...pair]),
  ];
}

async function copyOf(folder: string, copy: string): Promise<string> {
  const { success, stderr } = await new Deno.Command("cp", { args: ["-a", folder, copy] }).output();
  if (success) return copy;
  throw new Failure(`Cannot make a sandbox: ${printable(new TextDecoder().decode(stderr).trim())}`);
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
  const reason = printable(output.trim().split("\n")[0] || "it did not start");
  throw new Failure(`This system does not allow a sandbox (${reason}).`);
}
