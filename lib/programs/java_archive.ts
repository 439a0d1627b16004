// A program that exits after each game spends most of its time starting Java. An archive of the
// library classes that such programs load makes that quicker. It is made once for each JDK.
import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { basename, dirname, join, parse } from "node:path";
import { infoOf } from "../common/text_file.ts";
import { type CommandLine, findProgram } from "./command_line.ts";
import { withScratchFolder } from "./scratch.ts";
import warmUp from "./WarmUp.java.txt" with { type: "text" };

const QUICK_START = [
  "-XX:+IgnoreUnrecognizedVMOptions",
  "-XX:-UsePerfData",
  // Otherwise the archive is moved to a random address, and every pointer in it rewritten.
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:ArchiveRelocationMode=0",
  // Start-up code is not worth compiling. Code that is truly hot is still fully optimised.
  "-XX:CompileThresholdScaling=5",
];

const archives = new Map<string, Promise<string | undefined>>();

/** It holds only the JDK's own classes, so a sandbox may show it. */
export function javaArchiveFolder(): string {
  const cache = Deno.env.get("XDG_CACHE_HOME") || Deno.env.get("LOCALAPPDATA") ||
    join(homedir(), ".cache");
  return join(cache, "battleships", "java");
}

/** Adds the archive to a `java` command, unless that has options that may not suit it. */
export async function withJavaArchive(command: CommandLine): Promise<CommandLine> {
  const [java = "", ...args] = command.words;
  if (parse(java).name !== "java" || args.some((word) => word.startsWith("-X"))) return command;
  // Any failure only leaves Java as slow as it was.
  if (!archives.has(java)) archives.set(java, archiveFor(java).catch(() => undefined));
  const archive = await archives.get(java);
  const options = archive ? [`-XX:SharedArchiveFile=${archive}`, ...QUICK_START] : [];
  return { ...command, words: [java, ...options, ...args] };
}

async function archiveFor(launcher: string): Promise<string | undefined> {
  const java = Deno.realPathSync(launcher);
  // These tools run outside any sandbox, so they must be the user's own and not a submission's.
  if (java !== Deno.realPathSync(findProgram("java") ?? "")) return undefined;
  const home = dirname(dirname(java));
  const { size, mtime } = Deno.statSync(join(home, "lib", "modules"));
  const identity = [home, size, mtime?.getTime(), warmUp].join();
  const key = createHash("sha256").update(identity).digest("hex");
  const archive = join(javaArchiveFolder(), `${key.slice(0, 16)}.jsa`);
  if (infoOf(archive)) return archive;
  Deno.mkdirSync(dirname(archive), { recursive: true });
  await withScratchFolder(async (cwd) => {
    const run = async (tool: string, ...args: string[]): Promise<void> => {
      const { success } = await new Deno.Command(tool, { args, cwd }).output();
      if (!success) throw new Error(`${tool} failed.`);
    };
    Deno.writeTextFileSync(join(cwd, "WarmUp.java"), warmUp);
    await run(join(dirname(java), basename(java).replace("java", "javac")), "WarmUp.java");
    await run(java, "-Xshare:off", "-XX:DumpLoadedClassList=used", "-cp", ".", "WarmUp");
    // The two lists number their lines differently, and a loader needs no numbers for the JDK's own.
    const lists = [join(home, "lib", "classlist"), join(cwd, "used")]
      .map((path) =>
        Deno.readTextFileSync(path).replace(/ id: .*/g, "").replace(/.*WarmUp.*/g, "")
      );
    const lines = new Set(lists.join("\n").split(/\r?\n/).filter(Boolean));
    Deno.writeTextFileSync(join(cwd, "classes"), [...lines].join("\n"));
    const draft = `${archive}.${Deno.pid}`;
    const option = `-XX:SharedArchiveFile=${draft}`;
    await run(java, "-Xshare:dump", "-XX:SharedClassListFile=classes", option);
    await run(java, "-Xshare:on", option, ...QUICK_START, "-cp", ".", "WarmUp");
    Deno.renameSync(draft, archive);
  });
  return archive;
}
