import { attempt, InputError } from "./errors.ts";
import { at } from "./text_file.ts";

const MAX_PROBLEMS_SHOWN = 10;

// deno-lint-ignore no-control-regex -- DOS tools end a file with Ctrl-Z.
const SEPARATORS = /[\s,;:|"'`“”„‘’«»()[\]\x1a]+/;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;

/** The lower-case words of a typed line, without its comment, quotes and separators. */
export function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKC").replace(INVISIBLE, "").toLowerCase();
  if (/^"?sep=/.test(plain)) return []; // Excel's note of its separator
  return plain.split(/#|\/\//, 1)[0]!.split(SEPARATORS).filter((word) => word !== "");
}

/**
 * Gives the words of each line to `read`, passing over blank lines and rows of `headings`. Every
 * line is tried, so that one error lists all that is wrong, each problem as `file:line: cause`.
 */
export function readEachLine(
  source: { name: string; text: string; headings: readonly string[] },
  read: (words: string[], line: number) => void,
): void {
  const problems: string[] = [];
  for (const [index, text] of source.text.split("\n").entries()) {
    const words = wordsOf(text);
    if (words.every((word) => source.headings.includes(word))) continue;
    const result = attempt(() => read(words, index + 1));
    if (!(result instanceof InputError)) continue;
    if (problems.length === MAX_PROBLEMS_SHOWN) {
      problems.push("More problems follow.");
      break;
    }
    problems.push(`${at(source.name, index + 1)} ${result.message}`);
  }
  if (problems.length > 0) throw new InputError(problems.join("\n"));
}
