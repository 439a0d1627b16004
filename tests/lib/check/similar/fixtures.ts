import { readHandedOut, type SourceFile } from "../../../../lib/check/similar/mod.ts";
import { Random } from "../../../../lib/common/random.ts";
import { inCheckout } from "../../../support/files.ts";

export const sample = (name: string) => readHandedOut(inCheckout(`tests/samples/people/${name}`));

/** Java methods of about seven lines, which differ from seed to seed in more than their names. */
export function madeUpMethods(seed: number | string, count: number) {
  const random = new Random(seed);
  const name = () => random.pick(["x", "y", "size", "shots", "left"]);
  const value = (depth = 2): string =>
    depth === 0 ? random.pick([name(), name(), `${random.below(11)}`]) : random.pick([
      () => `${value(depth - 1)} ${random.pick([..."+-*/%"])} ${value(depth - 1)}`,
      () => `grid[${value(depth - 1)}][${name()}]`,
      () => `Math.max(${value(depth - 1)}, ${name()})`,
      () => value(0),
    ])();
  const statement = (): string =>
    random.pick([
      () => `${name()} ${random.pick(["=", "+=", "-="])} ${value()};`,
      () => `if (${value()} ${random.pick(["<", ">", "=="])} ${value(1)}) return ${value(1)};`,
      () => `for (int i = 0; i < ${value(1)}; i++) ${name()} += ${value()};`,
      () => `System.out.println("at " + ${value()});`,
    ])();
  return Array.from({ length: count }, (_, n) => {
    const body = Array.from({ length: 4 }, () => `    ${statement()}\n`).join("");
    return `  int step${n}(int x, int y) {\n${body}    return ${value()};\n  }\n`;
  });
}

export const javaClass = (name: string, methods: readonly string[]): SourceFile => ({
  path: `${name}.java`,
  text: `class ${name} {\n${methods.join("\n")}}\n`,
});

export const madeUpWork = (seed: number | string, methods = 6) => [
  javaClass("Game", madeUpMethods(seed, methods)),
];

const KEYWORDS = new Set(
  ("abstract and as boolean break byte case catch char class const continue def default define do " +
    "double elif else enum except extends false False final finally float for from if implements " +
    "import in include instanceof int interface is lambda long new None not null NULL or package pass " +
    "private protected public raise record return short sizeof static struct super switch " +
    "synchronized this throw throws true True try typedef unsigned var void while with yield")
    .split(" "),
);
const STRING_OR_WORD = /f?"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\b[A-Za-z_]\w*/g;

/** Changes every name and string, the comments and the layout. */
export function disguised(files: readonly SourceFile[]): SourceFile[] {
  return files.map(({ path, text }) => {
    const renamed = text.replace(STRING_OR_WORD, (word) => {
      if (/^f?"/.test(word)) return word.length > 2 ? '"mine"' : word;
      return word.startsWith("'") || KEYWORDS.has(word) ? word : `${word}_2`;
    });
    const laidOut = path.endsWith(".py")
      ? renamed.replace(/^ +/gm, (indent) => indent + indent).replace(/:\n/g, ":  # mine\n\n")
      : renamed.replace(/ \{\n/g, "\n{ // mine\n").replace(/;\n/g, "; /* mine */\n\n");
    return { path: `mine/${path}`, text: laidOut };
  });
}
