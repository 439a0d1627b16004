import { printable } from "../../common/text.ts";
import { describeExit } from "../exit_status.ts";
import type { BuildProblem, LanguageBuild, ToolResult } from "./types.ts";

const MAX_LINE_LENGTH = 300;

export interface CompileError {
  /** `src/Game.java:17`, if the error has a place. */
  readonly place?: string;
  readonly message: string;
  /** As the compiler printed it, with the source line. */
  readonly lines: readonly string[];
}

export const succeeded = ({ exit }: ToolResult): boolean => exit?.code === 0 && !exit.signal;

export function problemOf(kind: BuildProblem["kind"], reason: string): BuildProblem {
  return { kind, reason: printable(reason), output: [] };
}

/** This machine is at fault. `reason` says what would get the submission tried. */
export const lacking = (reason: string): BuildProblem => problemOf("missing-tool", reason);

export const isLack = (problem: { readonly kind: string } | undefined): boolean =>
  problem?.kind === "missing-tool";

/** What the machine lacks comes first, since other errors may only follow from it. */
export function mostTelling(
  problems: readonly (BuildProblem | undefined)[],
): BuildProblem | undefined {
  return problems.find(isLack) ?? problems.find(Boolean);
}

export function needsTool(tool: string, purpose: string): string {
  return `It needs ${tool} to ${purpose}. Install ${tool}, or put it on the PATH.`;
}

export function missingTool(tool: string, purpose: string): LanguageBuild {
  return { entries: [], problem: { ...lacking(needsTool(tool, purpose)), tool } };
}

export function didNotBuild({ place, message, lines }: CompileError): BuildProblem {
  const sentence = shortened(place ? `${place}: ${message}` : message).replace(/(?<![.?!])$/, ".");
  return {
    ...problemOf("did-not-build", sentence),
    output: lines.slice(0, 8).map((line) => printable(shortened(line.replaceAll("\t", " ")))),
  };
}

/** For a compiler that failed without an error that we can read. */
export function toolFailed(tool: string, { exit, output }: ToolResult): BuildProblem {
  const lines = output.split(/\r?\n/).filter((line) => line.trim() !== "");
  if (!exit) return didNotBuild({ message: `${tool} ran past the time limit`, lines });
  const said = lines.find((line) => /error/i.test(line)) ?? lines[0];
  return didNotBuild({ message: `${tool} ${describeExit(exit)}${said ? `: ${said}` : ""}`, lines });
}

function shortened(text: string): string {
  return text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
}
