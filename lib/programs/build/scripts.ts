import { Buffer } from "node:buffer";
import { join, posix } from "node:path";
import { decodeText } from "../../common/encoding.ts";
import { IS_WINDOWS } from "../../common/system.ts";
import { infoOf, readBytes } from "../../common/text_file.ts";
import { stemOf } from "../unpack/names.ts";
import { fileNameOf, folderOf, readText, writeText } from "./files.ts";
import { missingTool } from "./problems.ts";
import { ENTRY_POINT, RANK, rankOf } from "./ranking.ts";
import { findTool } from "./tools.ts";
import type { EntryPoint, LanguageBuild, Project } from "./types.ts";

export const BATCH_FILE = /\.(bat|cmd)$/i;
const START_SCRIPT = /^(run|start|launch|play)|^(main|client|bot)$/i;
const CHORE = /^(build|compile|make|install|setup|clean|configure|gradlew|mvnw|submit)|test/i;
const NATIVE_MAGIC = IS_WINDOWS
  ? /^4d5a/
  : Deno.build.os === "darwin"
  ? /^(cffaedfe|cafebabe)/
  : /^7f454c46/;
const COMPILER = /^(javac|gcc|g\+\+|cc|clang\+*|make)\b/;
const HOUSEKEEPING = /^(#|$|cd |set |mkdir |echo |rm |find |clear)/;

type Kind = "shell" | "interpreted" | "native" | "batch";

function kindOf({ folder, files }: Project, file: string): Kind | undefined {
  if (/\.(sh|bash|command)$/i.test(file)) return "shell";
  if (BATCH_FILE.test(file)) return "batch";
  const ending = posix.extname(file).toLowerCase();
  if (!["", ".exe", ".out", ".bin", ".rb", ".pl"].includes(ending)) return undefined;
  const path = join(folder, file);
  const start = readBytes(path, 16);
  if (NATIVE_MAGIC.test(Buffer.from(start).toString("hex"))) return "native";
  if (decodeText(start).startsWith("#!")) return "interpreted";
  // The system gives an executable file of plain text to the shell.
  const isMeant = ending === "" && (files.length === 1 || ENTRY_POINT.test(fileNameOf(file)));
  const isText = !readBytes(path, 256).includes(0);
  return isMeant && isText && (infoOf(path)?.mode ?? 0) & 0o111 ? "shell" : undefined;
}

/** Undoes what Windows and zip files do to programs: line endings, marks and lost permissions. */
export function repairPrograms(project: Project): void {
  for (const file of project.files) {
    const kind = kindOf(project, file);
    if (kind === "shell" || kind === "interpreted") {
      const text = readText(project, file);
      // A script may carry an archive after its last line.
      if (!text.includes("\0")) {
        // A command may start it directly, which takes a #! line.
        writeText(project, file, text.startsWith("#!") ? text : `#!/usr/bin/env bash\n${text}`);
      }
    }
    const isProgram = kind ??
      decodeText(readBytes(join(project.folder, file), 16)).startsWith("#!");
    if (isProgram && !IS_WINDOWS) Deno.chmodSync(join(project.folder, file), 0o755);
  }
}

/** Scripts and executables, ranked among what was built from the sources. */
export function findScripts(project: Project, built: readonly EntryPoint[]): LanguageBuild {
  const entries: EntryPoint[] = [];
  let lacksShell = false;
  for (const file of project.files) {
    const kind = kindOf(project, file);
    if (!kind || (CHORE.test(stemOf(file)) && project.files.length > 1 && kind !== "native")) {
      continue;
    }
    const cwd = join(project.folder, folderOf(file));
    const text = kind === "native" ? "" : readText(project, file);
    const words = wordsFor(kind, join(project.folder, file), text);
    if (!words) {
      lacksShell ||= kind === "shell";
      continue;
    }
    const isStart = kind !== "native" && START_SCRIPT.test(stemOf(file));
    const usual = rankOf(file) + (isStart ? RANK.startScript : RANK.otherScript);
    const target = startedBy(text, built);
    if (isStart) {
      (target ? [target] : built).toReversed().forEach((entry) => entry.install?.(text, cwd));
    }
    // The script would compile again for every game, so the program that it starts is tried first.
    if (isStart && target && onlyCompilesAndRuns(text)) {
      entries.push({ ...target, rank: usual - 0.001 });
    }
    entries.push({ label: file, file, rank: usual, command: { words, cwd } });
  }
  return lacksShell ? { ...missingTool("bash", "run a shell script"), entries } : { entries };
}

function wordsFor(kind: Kind, path: string, text: string): string[] | undefined {
  const name = path.split(/[\\/]/).at(-1)!;
  if (kind === "native") return [path];
  if (kind === "batch") {
    // cmd would read other characters in the name as its own syntax.
    const shell = IS_WINDOWS && /^[\w.-]+$/.test(name) && findTool("cmd");
    return shell ? [shell, "/d", "/c", `.\\${name}`] : undefined;
  }
  if (kind === "shell") {
    const shell = findTool("bash", "sh");
    return shell ? [shell, `./${name}`] : undefined;
  }
  const interpreter = /^#!\s*(\S+)/.exec(text)?.[1] ?? "";
  if (!IS_WINDOWS && infoOf(interpreter)) return [path];
  // The #! line names a path on the student's computer, so we look for that interpreter here.
  const ours = findTool(/^#!\s*\S*?(?:env\s+)?([\w.]+)(\s|$)/.exec(text)?.[1] ?? "sh");
  return ours ? [ours, `./${name}`] : undefined;
}

/** The compiled program that a script names. */
export function startedBy(text: string, built: readonly EntryPoint[]): EntryPoint | undefined {
  const lines = stepsIn(text).filter((step) => /\bjava\s|^(exec )?\.\//.test(step));
  const names = lines.join(" ").split(/[\s"']+/).map((word) => word.replace(/^\.\//, ""));
  const compiled = built.filter(({ install }) => install);
  const named = compiled.find(({ label, file }) =>
    [label, fileNameOf(file), stemOf(file)].some((name) => names.includes(name))
  );
  // A C program may be given any name.
  return named ?? (compiled.length === 1 && /\s-o\s/.test(text) ? compiled[0] : undefined);
}

function stepsIn(text: string): string[] {
  return text.replace(/^\s*#.*/gm, "").split(/\n|&&|;\s/).map((step) => step.trim())
    .filter((step) => !HOUSEKEEPING.test(step));
}

function onlyCompilesAndRuns(text: string): boolean {
  const steps = stepsIn(text);
  const rest = steps.filter((step) => !COMPILER.test(step));
  return rest.length === 1 && (steps.length > 1 || /\.java\b/.test(rest[0]!));
}
