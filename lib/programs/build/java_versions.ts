// Which version of Java some source needs. An old compiler takes new syntax for a mistake.
import { bareCode } from "./code.ts";
import { outsideBraces } from "./java_source.ts";

/** A class file's version is this much more than Java's. */
const CLASS_VERSION_OFFSET = 44;

type Signs = readonly (readonly [version: number, sign: RegExp])[];

const SYNTAX: Signs = [
  [10, /\bvar\s+\w+\s*[=:]/],
  [14, /\b(case\b[^:;{}]{1,200}|default\s*)->|(=|\breturn)\s*switch\s*\(/],
  [16, /\brecord\s+[A-Z]\w*\s*(<[^(){};]{1,100}>\s*)?\(/],
  [16, /\binstanceof\s+(final\s+)?[\w.]+(<[\w\s,.?<>]{1,100}>|\[\])?\s+\w+\s*[)&|;?]/],
  [17, /\bsealed\s+((abstract|static)\s+)*(class|interface)\b/],
  [21, /\bcase\s+(null\b|[A-Z][\w.]*(\s+[a-z]\w*\s*(->|:|when\b)|\((\s*[\w.]+\s+\w|\)\s*->)))/],
  [21, /\binstanceof\s+[A-Z][\w.]*\(/],
  [22, /[\w(,]\s*(?<![\w$])_\s*(->|[,):=])/],
  [25, /\bimport\s+module\s+\w/],
];

/** What javac says of a class or method that came later, when it is looked for in the JDK's own. */
const ERRORS: Signs = [
  [9, /method of\(.*\s+location: interface (List|Set|Map)$/m],
  [11, /method (isBlank|strip|repeat|lines)\(.*\s+location: .*\bString$/m],
  [12, /method indent\(.*\s+location: .*\bString$/m],
  [15, /method (formatted|stripIndent)\(.*\s+location: .*\bString$/m],
  [15, /method isEmpty\(.*\s+location: .*\bStringBuilder$/m],
  [16, /method (toList|mapMulti)\(.*\s+location: .*\bStream</],
  [17, /symbol: +\w+ (HexFormat|RandomGenerator)$|package java\.util\.random does/m],
  [17, /no suitable method found for nextInt\(int,int\)[^]*\bRandom\.nextInt/],
  [17, /method next(Long|Double|Float) in class Random cannot be applied/],
  [19, /method threadId\(.*\s+location: .*\bThread$/m],
  [19, /incompatible types: Duration cannot be converted to long\s+.*Thread\.sleep/],
  [21, /method ((get|add|remove)(First|Last)|reversed)\(.*\s+location: .*\b(Array)?List</],
  [21, /method clamp\(.*\s+location: class Math$/m],
  [21, /method repeat\(.*\s+location: .*\bStringBuilder$/m],
  [21, /method (of(Virtual|Platform)|startVirtualThread|newVirtualThreadPerTaskExecutor)\(/],
  [21, /symbol: +class Sequenced(Collection|Set|Map)$/m],
  [25, /\bIO\.(print|println|readln)\([^]*symbol: +variable IO$/m],
];

/** The least version that a file needs, from its text and javac's errors in it. 0 for any. */
export function versionNeeded(text: string, errors: string): number {
  const code = bareCode(text);
  const shown = (signs: Signs, where: string): number[] =>
    signs.filter(([, sign]) => sign.test(where)).map(([version]) => version);
  const isBalanced = code.split("{").length === code.split("}").length;
  const classVersion = /class file has wrong version (\d+)/.exec(errors)?.[1];
  return Math.max(
    ...shown(SYNTAX, code),
    ...shown(ERRORS, errors),
    /[=(,+]\s*"""[ \t]*\n|return """/.test(text) ? 15 : 0,
    isBalanced && /\bvoid\s+main\s*\(/.test(outsideBraces(code)) ? 25 : 0,
    Number(/use -source (\d+) or higher/.exec(errors)?.[1] ?? 0),
    classVersion ? versionOfClass(Number(classVersion)) : 0,
  );
}

export const versionOfClass = (major: number): number => major - CLASS_VERSION_OFFSET;

/** From what `javac -version` prints. */
export function versionIn(output: string): number | undefined {
  const version = /^javac (?:1\.)?(\d+)/m.exec(output)?.[1];
  return version ? Number(version) : undefined;
}

export function lacksJava(version: number): string {
  return `It needs Java ${version} or later. Install a newer JDK, and put it first on the PATH.`;
}
