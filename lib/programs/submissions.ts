import { join, parse } from "node:path";
import { attempt, InputError, systemReason } from "../common/errors.ts";
import { printable } from "../common/text.ts";
import { infoOf, MEGABYTE, readLines } from "../common/text_file.ts";
import { checkedCommandLine, type CommandLine, parseCommandLine } from "./command_line.ts";

const COMMAND_FILE = "command.txt";
const PYTHON = Deno.build.os === "windows" ? "python" : "python3";

/** How to start a file, by its ending, in order of preference. */
const LAUNCHERS = new Map<string, (file: string) => string[]>([
  [".sh", (file) => ["bash", `./${file}`]],
  [".jar", (file) => ["java", "-jar", `./${file}`]],
  [".class", (file) => ["java", "-cp", ".", parse(file).name]],
  [".java", (file) => ["java", `./${file}`]],
  [".py", (file) => [PYTHON, `./${file}`]],
  [".js", (file) => ["node", `./${file}`]],
  [".exe", (file) => [`./${file}`]],
  ["", (file) => [`./${file}`]],
]);
const ENTRY_POINT = /^(run|main|client|bot)(\.|$)/i;

export interface Submission {
  readonly name: string;
  readonly source: string;
  readonly command: CommandLine;
}

export interface SubmissionOptions {
  /** The command for every submission that is a folder. */
  readonly run?: string;
  readonly onSkip: (path: string) => void;
}

/** Each program or folder in `folder` is one submission, named after it. */
export function submissionsIn(folder: string, { run, onSkip }: SubmissionOptions): Submission[] {
  const submissions: Submission[] = [];
  const problems: string[] = [];
  for (const name of namesIn(folder)) {
    const path = join(folder, name);
    const isFolder = infoOf(path)?.isDirectory;
    if (isFolder ? namesIn(path).length === 0 : !isRunnable(folder, name)) {
      onSkip(path);
      continue;
    }
    const command = attempt(() => isFolder ? commandIn(path, run) : commandFor(name, folder));
    const title = isFolder ? name : parse(name).name;
    if (command instanceof InputError) problems.push(`${printable(path)}: ${command.message}`);
    else submissions.push({ name: title, source: `submission:${name}`, command });
  }
  if (problems.length > 0) throw new InputError(problems.join("\n"));
  if (submissions.length === 0) {
    throw new InputError(`${printable(folder)} has no submissions in it.`);
  }
  return submissions;
}

/** Sorted, without hidden files and what archivers and compilers leave behind. */
function namesIn(folder: string): string[] {
  try {
    return [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) =>
      !/^(\.|__)|\$/.test(name)
    ).sort();
  } catch (error) {
    throw new InputError(`Cannot read ${printable(folder)}: ${systemReason(error)}.`);
  }
}

const endingOf = (name: string): string => parse(name).ext.toLowerCase();

function isRunnable(folder: string, name: string): boolean {
  const info = infoOf(join(folder, name));
  const ending = endingOf(name);
  return Boolean(
    info?.isFile && LAUNCHERS.has(ending) && (ending !== "" || (info.mode ?? 0) & 0o111),
  );
}

function commandFor(file: string, folder: string): CommandLine {
  const words = [...LAUNCHERS.get(endingOf(file))!(file), "{host}", "{port}"];
  return { ...checkedCommandLine(words, folder), isGuessed: true };
}

function commandIn(folder: string, run: string | undefined): CommandLine {
  // The teacher's own command comes first, since it may be a sandbox.
  if (run !== undefined) return parseCommandLine(run, folder);
  const names = namesIn(folder);
  const commandFile = names.find((name) => name.toLowerCase() === COMMAND_FILE);
  if (commandFile) {
    const lines = [...readLines(join(folder, commandFile), MEGABYTE)].map(({ text }) =>
      text.trim()
    );
    const line = lines.find((text) => text !== "" && !text.startsWith("#")) ?? "";
    return parseCommandLine(line.replace(/[“”]/g, '"').replace(/\u00a0/g, " "), folder);
  }
  for (const ending of LAUNCHERS.keys()) {
    const files = names.filter((name) => endingOf(name) === ending && isRunnable(folder, name));
    if (ending === ".java" && files.length > 1) {
      throw new InputError(
        `Its Java files need compiling: run "javac *.java" there, or add a ${COMMAND_FILE}.`,
      );
    }
    // A lone shell script is as likely to build the program as to run it.
    const candidates = files.length === 1 && ending !== ".sh"
      ? files
      : files.filter((name) => ENTRY_POINT.test(name));
    if (candidates.length === 1) return commandFor(candidates[0]!, folder);
  }
  // An unzipped submission often has one more folder round it.
  const [only] = names;
  if (names.length === 1 && Deno.lstatSync(join(folder, only!)).isDirectory) {
    return commandIn(join(folder, only!), run);
  }
  throw new InputError(
    `Cannot tell how to run this. Put its command in a ${COMMAND_FILE} there.`,
  );
}
