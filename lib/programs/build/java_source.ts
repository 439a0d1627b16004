import { stemOf } from "../unpack/names.ts";
import { bareCode, captures, reachedFrom, sortedBy } from "./code.ts";
import { distance, folderOf, readText, writeText } from "./files.ts";
import { rankOf } from "./ranking.ts";
import type { Project } from "./types.ts";

const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
const TYPE = /\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/gu;
const PUBLIC_TYPE = new RegExp(`\\bpublic\\s+(?:[a-z-]+\\s+){0,3}@?${TYPE.source}`, "gu");
const TEST_IMPORT = /\bimport\s+(static\s+)?(org\.(junit|testng|mockito)|junit)\./;

export interface JavaSource {
  readonly file: string;
  readonly text: string;
  /** Empty for none. */
  readonly packageName: string;
  /** What javac wants the file to be called, whatever the student called it. */
  readonly className: string;
  /** Its top-level types, without the package. */
  readonly types: readonly string[];
  /** Every name in its code. */
  readonly names: ReadonlySet<string>;
  /** Java starts such a class even with no main method. */
  readonly isJavaFxApplication: boolean;
  readonly hasMain: boolean;
  readonly isTest: boolean;
  readonly rank: number;
}

export function readJavaSources(project: Project): JavaSource[] {
  return project.files
    .filter((file) => /\.java(\.txt)?$/i.test(file) && !/(module|package)-info\.java$/.test(file))
    .map((file) => {
      const text = readText(project, file);
      // A student's own script may run javac on it, with any default encoding.
      writeText(project, file, text.replace(/[\u0080-\uffff]/g, escaped));
      return parseSource(file, text);
    });
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function parseSource(file: string, text: string): JavaSource {
  const code = bareCode(text);
  const outline = outsideBraces(code);
  const types = captures(outline, TYPE);
  const stem = stemOf(file).match(NAME)?.[0] ?? "Main";
  const className = captures(outline, PUBLIC_TYPE)[0] ?? stem;
  const isJavaFxApplication = /\bjavafx\.application\b/.test(outline) &&
    /\bextends\s+(javafx\.application\.)?Application\b/.test(outline);
  return {
    file,
    text,
    packageName: /\bpackage\s+([^;]{1,300});/.exec(outline)?.[1]?.replace(/\s/g, "") ?? "",
    className,
    types: types.length > 0 ? types : [className],
    names: new Set(code.match(NAME)),
    isJavaFxApplication,
    hasMain: isJavaFxApplication || /\bvoid\s+main\s*\(/.test(code),
    isTest: /(^|\/)src\/test\//.test(file) || TEST_IMPORT.test(outline),
    // Of Game.java and "Game (1).java", the first is the one that the student compiled.
    rank: rankOf(file, code) + (stemOf(file) === className ? 0 : 1),
  };
}

export function outsideBraces(code: string): string {
  let depth = 0;
  return code.split(/([{}])/).filter((part) => {
    if (part === "{") depth++;
    if (part === "}") depth--;
    return depth === 0;
  }).join(" ");
}

export function fullNames({ packageName, types }: JavaSource): string[] {
  return types.map((type) => packageName ? `${packageName}.${type}` : type);
}

/** The folder that its packages start from, or its own if the two do not match. */
export function sourceRoot(
  { file, packageName }: Pick<JavaSource, "file" | "packageName">,
): string {
  const folder = folderOf(file);
  const tail = `/${packageName.replaceAll(".", "/")}`;
  return `/${folder}`.endsWith(tail) ? folder.slice(0, -tail.length) || "." : folder;
}

/** The files that a main class needs. Of two that define the same class, it gets the nearer. */
export function neededBy(main: JavaSource, sources: readonly JavaSource[]): JavaSource[] {
  const nearestFirst = sortedBy(
    sources,
    ({ file, className }) => distance(main.file, file) + (stemOf(file) === className ? 0 : 0.5),
  );
  const defined = new Set<string>();
  const chosen = [main, ...nearestFirst].filter((source) => {
    if (fullNames(source).some((name) => defined.has(name))) return false;
    fullNames(source).forEach((name) => defined.add(name));
    return true;
  });
  return reachedFrom(main, (user) => chosen.filter((source) => uses(user, source)));
}

function uses(user: JavaSource, { packageName, types }: JavaSource): boolean {
  const isVisible = packageName === user.packageName ||
    packageName.split(".").every((part) => user.names.has(part));
  return isVisible && types.some((type) => user.names.has(type));
}
