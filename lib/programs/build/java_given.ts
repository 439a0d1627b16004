import { basename, delimiter, relative, resolve } from "node:path";
import { sortedBy } from "./code.ts";
import { nameOf } from "./files.ts";
import type { Entry } from "./types.ts";

const CLASS_PATH = /^(-cp|-classpath|--class-path)$/;

/**
 * Points a `java` command at the class that we compiled, wherever the command expected it to be.
 * Any other command comes back as the same array.
 */
export function withCompiledClasses(
  words: string[],
  cwd: string,
  built: readonly Entry[],
): string[] {
  const [java = "", ...args] = words;
  if (!/^java(\.exe)?$/.test(basename(java))) return words;
  const isPath = (index: number): boolean => CLASS_PATH.test(args[index - 1] ?? "");
  const position = args.findIndex((word, index) => !word.startsWith("-") && !isPath(index));
  const name = args[position] ?? "";

  // Of two copies, the one beside the command.
  const nearest = sortedBy(built, ({ command }) => relative(cwd, command.cwd ?? cwd).length);
  const main = nearest.find(({ label }) => label === name) ??
    nearest.find(({ label, file }) =>
      label.endsWith(`.${name}`) || nameOf(file) === basename(name)
    );
  if (!main?.command.words.includes("-cp")) return words;

  const ours = main.command.words.at(-2)!.split(delimiter)
    .map((path) => `./${relative(cwd, resolve(main.command.cwd!, path))}`);
  const before = args.slice(0, position);
  const theirs = before.filter((_, index) => isPath(index));
  const options = before.filter((word, index) => !isPath(index) && !CLASS_PATH.test(word));
  const paths = [...ours, ...theirs.length > 0 ? theirs : ["."]].join(delimiter);
  return [java, ...options, "-cp", paths, main.label, ...args.slice(position + 1)];
}
