// What can still be done where a submission has no sandbox.
import { cpSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ignoringErrors } from "../../common/errors.ts";
import { IS_WINDOWS } from "../../common/system.ts";
import { infoOf } from "../../common/text_file.ts";
import { type CommandLine, findProgram } from "../command_line.ts";
import { javaCacheFolder } from "../java_cache.ts";
import { localMachine } from "../local_machine.ts";
import { type Machine, rewriting } from "../machine.ts";
import { namesIn } from "../proc_files.ts";
import { makeScratchFolder, removeQuietly } from "../scratch.ts";
import { withFileLimit } from "./limits.ts";
import { contains } from "./mounts.ts";
import { installedTools, programOf, settingsFor } from "./toolchains.ts";

const NOBODY = 65534;
/** Where things are and how tools behave. Any other variable may be a token. */
const PASSED_ON = new RegExp(
  "^(PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|TMPDIR|LANG|LANGUAGE|LC_\\w+|DISPLAY|XAUTHORITY|" +
    "CLASSPATH|_?(JDK_)?JAVA_(TOOL_)?OPTIONS|PYTHON[A-Z]+|VIRTUAL_ENV|NODE_OPTIONS|GOROOT|" +
    "DOCKER_(HOST|CONTEXT|CONFIG)|\\w*PATH|\\w+_(HOME|ROOT|DIR|PREFIX|VERSION))$",
);

export interface Precautions {
  /** The submission's copy, under the temporary folder. */
  readonly folder: string;
  /** Whether root hands it to the user `nobody`. */
  readonly asNobody: boolean;
}

export function isRoot(): boolean {
  return Deno.build.os === "linux" && Deno.uid() === 0;
}

export async function openUnconfined({ folder, asNobody }: Precautions): Promise<Machine> {
  if (IS_WINDOWS) return localMachine();
  const environment = Object.fromEntries(
    Object.entries(Deno.env.toObject()).filter(([name]) => PASSED_ON.test(name)),
  );
  if (!asNobody) return rewriting(localMachine(environment), withFileLimit);

  const tools = await installedTools();
  const scratch = await makeScratchFolder();
  const home = join(scratch, "home");
  Deno.mkdirSync(home);
  const { PATH, ...settings } = settingsFor(tools, []);
  const machine = localMachine({
    ...Object.fromEntries(Object.entries(environment).filter(([name]) => !name.startsWith("XDG_"))),
    ...settings,
    PATH: `${PATH}:${environment.PATH ?? ""}`,
    HOME: home,
    TMPDIR: home,
    USER: "nobody",
    LOGNAME: "nobody",
  });
  [folder, home].forEach(openWayTo);
  const change = (command: CommandLine): CommandLine => {
    const moved = withOwnJavaCache(programOf(command, tools), join(home, ".java-cache"));
    // We add to its folder between the steps of a build.
    [folder, home].forEach(handOver);
    return withFileLimit(asOtherUser(moved));
  };
  return {
    ...rewriting(machine, change),
    close: () => machine.close().finally(() => removeQuietly(scratch)),
  };
}

/** Its pipes or terminal change hands too, or it could not open /dev/stdin. */
function asOtherUser(command: CommandLine): CommandLine {
  const script = `chown ${NOBODY} /proc/self/fd/0 /proc/self/fd/1 /proc/self/fd/2; exec "$@"`;
  const setpriv = findProgram("setpriv") ?? "/usr/bin/setpriv";
  const flags = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", "--no-new-privs"];
  return {
    ...command,
    words: ["/bin/sh", "-c", script, "sh", setpriv, ...flags, ...command.words],
  };
}

/** Our cache is in root's home folder, so what a command uses of it is copied. */
function withOwnJavaCache(command: CommandLine, copies: string): CommandLine {
  const cache = javaCacheFolder();
  const moved = (text: string): string =>
    namesIn(cache).filter((name) => text.includes(join(cache, name))).reduce((result, name) => {
      const [product, copy] = [join(cache, name), join(copies, name)];
      ignoringErrors(() => {
        Deno.mkdirSync(copies, { recursive: true });
        if (!infoOf(copy)) cpSync(product, copy, { recursive: true });
      });
      return result.replaceAll(product, () => copy);
    }, text);
  const env = Object.entries(command.env ?? {}).map(([name, value]) => [name, moved(value)]);
  return { ...command, words: command.words.map(moved), env: Object.fromEntries(env) };
}

/** Lets others pass through our own temporary folders, but not list them. */
function openWayTo(path: string): void {
  const top = Deno.realPathSync(tmpdir());
  for (let way = dirname(path); way !== top && contains(top, way); way = dirname(way)) {
    ignoringErrors(() => Deno.chmodSync(way, 0o711));
  }
}

/** What is only linked to from here is not ours to give. */
function handOver(path: string): void {
  const info = ignoringErrors(() => Deno.lstatSync(path));
  if (!info?.isDirectory && !(info?.isFile && info.nlink === 1)) return;
  if (info.uid !== NOBODY) ignoringErrors(() => Deno.chownSync(path, NOBODY, NOBODY));
  if (info.isDirectory) namesIn(path).forEach((name) => handOver(join(path, name)));
}
