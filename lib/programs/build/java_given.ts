import { basename, delimiter, isAbsolute, relative, resolve } from "node:path";
import { sortedBy } from "./code.ts";
import { fileNameOf } from "./files.ts";
import type { EntryPoint } from "./types.ts";

const CLASS_PATH = /^(-cp|-classpath|--class-path)$/;
const MODULE_OPTION = /^(-p|--module-path|--add-modules)$/;

/**
 * Points a `java` command at the class that we compiled, wherever the command expected it to be.
 * Any other command comes back as the same array.
 */
export function withCompiledClasses(
  words: string[],
  cwd: string,
  built: readonly EntryPoint[],
): string[] {
  const [java = "", ...args] = words;
  if (!/^java(\.exe)?$/.test(basename(java))) return words;
  const isPath = (index: number): boolean => CLASS_PATH.test(args[index - 1] ?? "");
  const position = args.findIndex((word, index) =>
    !word.startsWith("-") && !isPath(index) && !MODULE_OPTION.test(args[index - 1] ?? "")
  );
  const name = args[position] ?? "";

  // Of two copies, the one beside the command.
  const nearest = sortedBy(built, ({ command }) => relative(cwd, command.cwd ?? cwd).length);
  const main = nearest.find(({ label }) => label === name) ??
    nearest.find(({ label, file }) =>
      label.endsWith(`.${name}`) || fileNameOf(file) === basename(name)
    );
  if (!main?.command.words.includes("-cp")) return words;

  const fromHere = (path: string): string =>
    isAbsolute(path) ? path : `./${relative(cwd, resolve(main.command.cwd!, path))}`;
  const ours = main.command.words.at(-2)!.split(delimiter).map(fromHere);
  const modules = main.command.words.slice(1, -3)
    .map((option) => option.replace(/(?<=^--module-path=).*/, fromHere));
  const before = args.slice(0, position);
  const theirs = before.filter((_, index) => isPath(index));
  // Their path to JavaFX is on their own computer. Of two such options the later wins.
  const options = [
    ...before.filter((word, index) => !isPath(index) && !CLASS_PATH.test(word)),
    ...modules,
  ];
  const paths = [...ours, ...theirs.length > 0 ? theirs : ["."]].join(delimiter);
  return [java, ...options, "-cp", paths, main.label, ...args.slice(position + 1)];
}
