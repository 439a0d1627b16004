import * as v from "valibot";
import type { Role } from "../../common/role.ts";
import { listOf } from "../../common/schemas.ts";
import type { CommandLine } from "../command_line.ts";
import type { ExitStatus } from "../exit_status.ts";
import type { Artifact } from "./maven.ts";

/** One submission, in a folder that we may write to. */
export interface Project {
  readonly folder: string;
  /** Relative, with forward slashes, sorted. */
  readonly files: readonly string[];
  /** The teacher's folder that it was copied from, which is never written to. */
  readonly origin?: string;
}

export interface ToolResult {
  /** Undefined if it ran past the time limit. */
  readonly exit: ExitStatus | undefined;
  /** The first 64 KB of both streams. */
  readonly output: string;
}

export interface ClassJars {
  readonly paths: readonly string[];
  /** Of their contents, so that it stays the same when the folder is moved. */
  readonly digest: string;
}

export interface BuildOptions {
  /** The teacher's command for every submission, loose files included. */
  readonly run?: string;
  readonly jars?: ClassJars;
  /** Runs a compiler to its end, perhaps seeing only the project's folder and the system's tools. */
  readonly runTool: (command: CommandLine) => Promise<ToolResult>;
}

/** One way that the submission might start. */
export interface Candidate {
  /** `uk.example.Game`, `bot.py`, `run.sh`, `command.txt`. */
  readonly label: string;
  /** Without host or port arguments, unless it is given. */
  readonly command: CommandLine;
  /** Whether a person wrote the command, arguments and all. */
  readonly isGiven: boolean;
  /** What its name says, if anything. */
  readonly role?: Role;
}

export const BUILD_PROBLEM = v.object({
  kind: v.picklist(["no-program", "did-not-build", "bad-command", "missing-tool"]),
  /** One or two sentences. */
  reason: v.string(),
  /** The compiler's first error with its source line, safe to print. */
  output: listOf(v.string()),
  tool: v.optional(v.string()),
});

export type BuildProblem = v.InferOutput<typeof BUILD_PROBLEM>;

export interface Build {
  /** `3 Java files (Maven layout)`. */
  readonly found: string;
  /** Likeliest first. Empty only with a problem. */
  readonly candidates: readonly Candidate[];
  /** Beside candidates, it says that part did not build: the likely reason if none of them plays. */
  readonly problem?: BuildProblem;
  /** Its input.txt, with `\n` endings. */
  readonly input?: string;
  /** The same, for its recipe.txt. */
  readonly recipe?: string;
}

/** What a Java project may use besides its own jars. */
export interface JavaLibraries {
  /** Relative to the project. */
  readonly jars: readonly string[];
  /** Those that it declares, and that are nowhere to be found. */
  readonly missing: readonly Artifact[];
  /** The folder of JavaFX's jars, if there is one. */
  readonly javaFx?: string;
}

export type BuildContext = Project & Pick<BuildOptions, "runTool">;

export interface JavaContext extends BuildContext {
  readonly libraries: JavaLibraries;
}

/** A candidate before it is put in order. */
export interface EntryPoint {
  readonly label: string;
  readonly command: CommandLine;
  /** The file that it comes from. */
  readonly file: string;
  /** Lower is likelier. */
  readonly rank: number;
  /** Puts what was compiled where this script or command, run in `cwd`, expects to find it. */
  readonly install?: (text: string, cwd: string) => void;
}

/** What came of the files in one language. */
export interface LanguageBuild {
  readonly entries: readonly EntryPoint[];
  readonly problem?: BuildProblem;
}
