// What a failed program's last words show that this machine lacks.
import { printable } from "../common/text.ts";
import { KNOWN_TOOL } from "./build/given.ts";
import { dependenciesOf } from "./build/java_dependencies.ts";
import { javaPackageLack, LACKS_JAVAFX } from "./build/java_packages.ts";
import { lacksJava, versionOfClass } from "./build/java_versions.ts";
import { nodeLack, pythonLack } from "./build/packages.ts";
import { isLack, needsTool } from "./build/problems.ts";
import { nameLack } from "./build/python_versions.ts";
import type { BuildProblem, Project } from "./build/types.ts";
import { FULL_DISK, isDiskFull, NO_SPACE } from "./full_disk.ts";
import type { Problem } from "./problem.ts";
import type { RoleOptions, Roles } from "./roles.ts";

type Explain = (name: string, project: Project) => string | undefined;

const NEEDS_NETWORK = "Its command has to download what it needs. Build it, and put the command " +
  "that starts it in a command.txt.";

/** Each pattern's group is the name of what was not found. */
const SIGNS: readonly (readonly [RegExp, Explain])[] = [
  [/^(?:ModuleNotFound|Import)Error: No module named '([\w.]+)'/, pythonLack],
  [/\bpip3? install (?:-\S+ )*(\w[\w-]*)/, pythonLack],
  [
    /^ImportError: cannot import name ('\w+' from '\w+')/,
    (text) => nameLack(text.split("'")[3]!, text.split("'")[1]!),
  ],
  [/^Error\b.*: Cannot find (?:module|package) '([^']+)'/, nodeLack],
  [/^error: (?:Import|Relative import path|Could not resolve) "([^"]+)"/, nodeLack],
  [/^error: Could not find (?:a matching package for 'npm:|")(@?[^@'"]+)/, nodeLack],
  [
    /^error: (?:Failed (?:loading|to load)|JSR package|Import) .*(https:|failed)/,
    () => NEEDS_NETWORK,
  ],
  [
    /\b(?:NoClassDefFoundError|ClassNotFoundException): ([\w./]+)[./][\w$]+$/,
    (path, project) => javaPackageLack(path.replaceAll("/", "."), project, dependenciesOf(project)),
  ],
  [
    /^Error: (JavaFX) runtime components are missing|Module (javafx)\.\w+ not found/,
    () => LACKS_JAVAFX,
  ],
  [
    /more recent version of the Java Runtime \(class file version (\d+)/,
    (major) => lacksJava(versionOfClass(Number(major))),
  ],
  [
    /error while loading shared libraries: (lib[\w.+-]+): cannot open/,
    (name, { files }) =>
      files.some((file) => file.endsWith(name)) ? undefined : `It needs ${name}. Install that.`,
  ],
  [
    /version `((?:GLIBC|GLIBCXX|CXXABI)_[\d.]+)' not found/,
    (name) => `It needs ${name}. Try it on a newer system, or build it on this one.`,
  ],
  [
    /(?:: (?:exec: )?|env: ['‘]?)([\w+-]+)['’]?: (?:(?:command )?not found|No such file or directory)$/,
    (tool) => KNOWN_TOOL.test(tool) ? needsTool(tool, "run its command") : undefined,
  ],
  [
    /^\[ERROR\].*(could not be resolved|Could not (?:resolve|transfer)|No plugin found)/,
    () => NEEDS_NETWORK,
  ],
  [/UnknownHostException: .*(gradle\.org|maven)/, () => NEEDS_NETWORK],
];

/**
 * What to install or mend, if this machine is why a program failed with this output. In a sandbox
 * a program can run out of its own allowance of disk, so there its word is not enough.
 */
export function lackShownIn(
  output: readonly string[],
  project: Project,
  { isSandboxed }: { isSandboxed: boolean },
): string | undefined {
  if ((!isSandboxed && NO_SPACE.test(output.join("\n"))) || isDiskFull()) return FULL_DISK;
  return lackNamedIn(output, project);
}

export function lackNamedIn(output: readonly string[], project: Project): string | undefined {
  for (const line of new Set(output)) {
    for (const [sign, explain] of SIGNS) {
      const match = sign.exec(line);
      const lack = match && explain(match[1] ?? "", project);
      if (lack) return printable(lack);
    }
  }
}

/** What failed to build is the likelier cause, when what did build will not start. */
export function withBuildProblem(
  tried: Roles,
  problem: BuildProblem | undefined,
  { person }: Pick<RoleOptions, "person"> = {},
): Roles {
  if (!problem || (isLack(tried.problem) && !isLack(problem))) return tried;
  // The part that this machine could not build may be the one that plays a missing role.
  const isExplained = ({ kind }: Problem): boolean =>
    kind === "did-not-start" || (kind === "needs-a-person" && !person);
  const failures = tried.failures.map((failure) =>
    isLack(problem) && isExplained(failure.problem) ? { ...failure, problem } : failure
  );
  return { ...tried, failures, problem: tried.problem && problem };
}
