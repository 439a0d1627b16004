import { listed, plural, printable } from "../../common/text.ts";
import { fileNameOf } from "./files.ts";
import { problemOf } from "./problems.ts";
import { BATCH_FILE } from "./scripts.ts";
import type { BuildProblem } from "./types.ts";

const MAX_FILES_NAMED = 6;

const KINDS: readonly (readonly [RegExp, string])[] = [
  [/\.java(\.txt)?$/i, "Java file"],
  [/\.pyw?$/i, "Python file"],
  [/\.c$/i, "C file"],
  [/\.(cc|cpp|cxx|c\+\+)$/i, "C++ file"],
  [/\.[cm]?js$/i, "JavaScript file"],
  [/\.[cm]?ts$/i, "TypeScript file"],
  [/\.class$/i, "class file"],
  [/(?<!-wrapper)\.jar$/i, "jar"],
  [/\.sh$/i, "shell script"],
  [/(?<!gradlew|mvnw)\.(bat|cmd)$/i, "batch file"],
];

const JAVA_LAYOUTS: readonly (readonly [RegExp, string])[] = [
  [/(^|\/)pom\.xml$/, "Maven"],
  [/(^|\/)build\.gradle(\.kts)?$/, "Gradle"],
  [/(^|\/)nbproject\//, "NetBeans"],
  [/(^|\/)\.(project|classpath)$/, "Eclipse"],
  [/(^|\/)\.idea\/|\.iml$/, "IntelliJ"],
];

/** `3 Java files (Maven layout) and 1 jar`. `all` has the hidden files too. */
export function describeFiles(own: readonly string[], all: readonly string[]): string {
  const layout = JAVA_LAYOUTS.find(([sign]) => all.some((file) => sign.test(file)))?.[1];
  const parts = KINDS.flatMap(([ending, noun]) => {
    const count = own.filter((file) => ending.test(file)).length;
    const note = layout && noun === "Java file" ? ` (${layout} layout)` : "";
    return count > 0 ? [plural(count, noun) + note] : [];
  });
  return listed(parts) || printable(listed(own.map(fileNameOf), 3)) || "no files";
}

/** `why` is a sentence, if a language has one to offer. */
export function noProgram(files: readonly string[], why?: string): BuildProblem {
  if (files.length === 0) return problemOf("no-program", "It has no files.");
  const batch = files.find((file) => BATCH_FILE.test(file));
  const executable = files.find((file) => /\.exe$/i.test(file));
  const first = why ??
    (batch && `Only ${batch} says how to start it, and that runs only on Windows.`) ??
    (executable && `${executable} was built for another system.`) ?? "No program was found.";
  return problemOf("no-program", `${first} It has ${listed(files, MAX_FILES_NAMED)}.`);
}
