import { join, posix } from "node:path";
import { ignoringErrors } from "../../common/errors.ts";
import { stemOf } from "../unpack/names.ts";
import { captures } from "./code.ts";
import { fileNameOf, folderOf, readText, writeText } from "./files.ts";
import { didNotBuild, missingTool } from "./problems.ts";
import { ENTRY_POINT, likeliest, RANK, rankOf } from "./ranking.ts";
import { findDeno, findNode, nodeTypeScriptFlags } from "./tools.ts";
import type { BuildContext, BuildProblem, EntryPoint, LanguageBuild, Project } from "./types.ts";
import { workingFolder } from "./working_folder.ts";

const TYPESCRIPT = /\.[cm]?ts$/i;
const IMPORT = /(?:from|import|require)[\s(]*["'](\.[^"'\n]*)/g;
const MODULE_SYNTAX = /^(import\s*[\w{*"']|export\s)/m;

interface Script {
  readonly file: string;
  readonly text: string;
}

/** Reads the scripts, saves them in UTF-8, and settles whether they are modules or CommonJS. */
export function readJavaScript(project: Project): Script[] {
  const scripts = project.files
    .filter((file) => /\.[cm]?[jt]s$/i.test(file) && !/\.(d|min|config)\.\w+$/.test(file))
    .map((file) => ({ file, text: readText(project, file) }))
    .filter(({ text }) =>
      !/\b(document|window)\.\w|\bjQuery\b|SearchIndex = /.test(text) || /\b(net|Deno)\b/.test(text)
    );
  if (scripts.length === 0) return [];
  for (const { file, text } of scripts) writeText(project, file, text);
  // A package.json is always written at the top, or Node would use one from above the submission.
  for (const file of new Set(["package.json", ...manifestsIn(project)])) {
    const texts = scripts.filter((script) => script.file.startsWith(file.replace(/[^/]*$/, "")))
      .filter((script) => /\.[jt]s$/i.test(script.file)).map(({ text }) => text);
    const isModule = texts.some((text) => MODULE_SYNTAX.test(text)) &&
      texts.every((text) => MODULE_SYNTAX.test(text) || !/\brequire\(|\bexports\b/.test(text));
    const settings = { ...isModule ? { type: "module" } : {}, ...readManifest(project, file) };
    writeText(project, file, JSON.stringify(settings));
  }
  return scripts;
}

const manifestsIn = ({ files }: Project): string[] =>
  files.filter((file) => fileNameOf(file) === "package.json");

function readManifest(
  project: Project,
  file: string,
): { main?: unknown; scripts?: { start?: unknown } } {
  return { ...ignoringErrors(() => JSON.parse(readText(project, file))) };
}

export async function buildJavaScript(context: BuildContext): Promise<LanguageBuild> {
  const scripts = readJavaScript(context);
  const named = (file: string, path: string): string =>
    withoutEnding(posix.join(folderOf(file), path));
  const imported = scripts.flatMap(({ file, text }) =>
    captures(text, IMPORT).map((path) => named(file, path))
  );
  const declared = manifestsIn(context).flatMap((file) => {
    const { main, scripts } = readManifest(context, file);
    return [main, scripts?.start].flatMap((text) => typeof text === "string" ? text.split(" ") : [])
      .map((path) => named(file, path));
  });
  const mains = scripts.flatMap((script) => {
    const { file, text } = script;
    const isDeclared = declared.includes(withoutEnding(file));
    const isLibrary = imported.includes(withoutEnding(file)) &&
      !ENTRY_POINT.test(fileNameOf(file)) &&
      !/require\.main|import\.meta\.main/.test(text);
    const rank = rankOf(file, text) + (isDeclared ? RANK.declared : 0) -
      (TYPESCRIPT.test(file) ? 0.5 : 0);
    return isDeclared || !isLibrary ? [{ ...script, rank }] : [];
  });

  const entries: EntryPoint[] = [];
  const problems: (BuildProblem | undefined)[] = [];
  const needsDeno = scripts.some(({ text }) => /\bDeno\.\w/.test(text));
  for (const { file, rank } of likeliest(mains)) {
    const runtime = await runtimeFor(context, file, needsDeno);
    const problem = runtime ? await syntaxError(context, runtime, file) : missingRuntime(file);
    if (problem || !runtime) problems.push(problem);
    else {
      const cwd = workingFolder(context, folderOf(file));
      const words = [...runtime, `./${cwd === "." ? file : file.slice(cwd.length + 1)}`];
      entries.push({
        label: file,
        file,
        rank,
        command: { words, cwd: join(context.folder, cwd) },
      });
    }
  }
  return { entries, problem: problems[0] };
}

const withoutEnding = (path: string): string => path.replace(/\.[cm]?[jt]s$/i, "");

function missingRuntime(file: string): BuildProblem | undefined {
  return (TYPESCRIPT.test(file)
    ? missingTool("deno", "run TypeScript")
    : missingTool("node", "run JavaScript")).problem;
}

async function runtimeFor(
  { files }: Project,
  file: string,
  needsDeno: boolean,
): Promise<string[] | undefined> {
  const node = await findNode();
  const deno = TYPESCRIPT.test(file) || needsDeno || !node ? findDeno() : undefined;
  if (deno) {
    const config = files.some((name) => stemOf(name) === "deno") ? [] : ["--no-config"];
    // Code written for Node leaves out endings and the "node:" before a module's name.
    const lenient = ["sloppy-imports", "bare-node-builtins", "detect-cjs"].map((name) =>
      `--unstable-${name}`
    );
    return [deno, "run", "--allow-all", "--quiet", "--no-lock", ...config, ...lenient];
  }
  const flags = TYPESCRIPT.test(file) ? await nodeTypeScriptFlags() : [];
  return node && flags ? [node, ...flags] : undefined;
}

/** Only plain Node can check a file without running it or checking its types. */
async function syntaxError(
  { folder, runTool }: BuildContext,
  runtime: string[],
  file: string,
): Promise<BuildProblem | undefined> {
  if (runtime.length > 1) return undefined;
  const { output } = await runTool({ words: [...runtime, "--check", `./${file}`], cwd: folder });
  const [, line, source = "", message] = /:(\d+)\r?\n([^]*?)^(SyntaxError: .*)/m.exec(output) ?? [];
  if (!message) return undefined;
  const place = `${file}:${line}`;
  return didNotBuild({
    place,
    message,
    lines: [`${place}: ${message}`, ...source.trimEnd().split(/\r?\n/)],
  });
}
