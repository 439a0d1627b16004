// A program that exits after each game spends most of its time starting Java. An archive of the
// library classes that such programs load makes that quicker. It is made once for each JDK.
import { join, parse } from "node:path";
import { type CommandLine, findProgram } from "./command_line.ts";
import { cachedForJava } from "./java_cache.ts";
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

const SOURCES = { "WarmUp.java": warmUp };

/** Adds the archive to a `java` command, unless that has options that may not suit it. */
export async function withJavaArchive(command: CommandLine): Promise<CommandLine> {
  const [java = "", ...args] = command.words;
  const usual = parse(java).name === "java" && findProgram("java");
  const isUsual = usual && Deno.realPathSync(java) === Deno.realPathSync(usual);
  if (!isUsual || args.some((word) => word.startsWith("-X"))) return command;
  // Any failure only leaves Java as slow as it was.
  const archive = await makeArchive();
  const options = archive ? [`-XX:SharedArchiveFile=${archive}`, ...QUICK_START] : [];
  return { ...command, words: [java, ...options, ...args] };
}

function makeArchive(): Promise<string | undefined> {
  return cachedForJava(SOURCES, async (draft, { home, cwd, run }) => {
    await run("javac", "WarmUp.java");
    await run("java", "-Xshare:off", "-XX:DumpLoadedClassList=used", "-cp", ".", "WarmUp");
    // The two lists number their lines differently, and a loader needs no numbers for the JDK's own.
    const lists = [join(home, "lib", "classlist"), join(cwd, "used")]
      .map((path) =>
        Deno.readTextFileSync(path).replace(/ id: .*/g, "").replace(/.*WarmUp.*/g, "")
      );
    const lines = new Set(lists.join("\n").split(/\r?\n/).filter(Boolean));
    Deno.writeTextFileSync(join(cwd, "classes"), [...lines].join("\n"));
    const option = `-XX:SharedArchiveFile=${draft}`;
    await run("java", "-Xshare:dump", "-XX:SharedClassListFile=classes", option);
    await run("java", "-Xshare:on", option, ...QUICK_START, "-cp", ".", "WarmUp");
  });
}
