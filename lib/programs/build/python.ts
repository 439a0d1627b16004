import { join, posix } from "node:path";
import { decodeText, isUtf16 } from "../../common/encoding.ts";
import { readBytes } from "../../common/text_file.ts";
import type { CommandLine } from "../command_line.ts";
import { stemOf } from "../unpack/names.ts";
import { captures, reachedFrom } from "./code.ts";
import { BUILD_FOLDER, distance, fileNameOf, folderOf, writeText } from "./files.ts";
import { didNotBuild, lacking, missingTool } from "./problems.ts";
import { syntaxLack } from "./python_versions.ts";
import { ENTRY_POINT, likeliest, rankOf } from "./ranking.ts";
import { findPython } from "./tools.ts";
import type { BuildContext, BuildProblem, LanguageBuild, Project } from "./types.ts";
import { workingFolder } from "./working_folder.ts";

const SYNTAX_CHECK = `
import sys
for index, name in enumerate(sys.argv[1:]):
    try:
        compile(open(name, "rb").read(), name, "exec")
    except Exception as error:
        message = "%s: %s" % (type(error).__name__, getattr(error, "msg", error))
        print("version", sys.version_info[1])
        print("error", index, getattr(error, "lineno", 1) or 1, message)
`;

/** Like `-m`, for a package that is not in the working folder. */
const RUN_MODULE = "import runpy, sys; sys.path.insert(0, sys.argv.pop(1)); " +
  "runpy.run_module(sys.argv.pop(1), run_name='__main__', alter_sys=True)";

interface Module {
  readonly file: string;
  readonly text: string;
  readonly rank: number;
  /** The names in the imports that it always runs. */
  readonly imports: readonly string[];
}

/** Reads the modules, and saves in UTF-8 any that Python could not read. */
export function readPython(project: Project): Module[] {
  return project.files.filter((file) => /\.pyw?$/i.test(file)).map((file) => {
    const bytes = readBytes(join(project.folder, file));
    const text = decodeText(bytes);
    const declaresEncoding = /^(.*\n)?#.*coding[:=]\s*(?!utf)\w/i.test(text);
    if (!declaresEncoding || isUtf16(bytes)) writeText(project, file, text);
    const lines = captures(text, /^(?:from|import) ([^#;\n]*)/gm);
    const imports = lines.join(" ").split(/[^\p{L}\p{N}_]+/u);
    return { file, text, rank: rankOf(file, text), imports };
  });
}

export async function buildPython(context: BuildContext): Promise<LanguageBuild> {
  const modules = readPython(context);
  if (modules.length === 0) return { entries: [] };
  const python = await findPython();
  if (!python) return missingTool("python3", "run Python");

  const errors = await syntaxErrors(context, python, modules);
  const mains = modules.filter((module) => isEntryPoint(module, modules));
  const checked = likeliest(mains.length > 0 ? mains : modules).map((main) => {
    const needed = reachedFrom(main, (module) => importedBy(module, modules));
    return { main, problem: needed.map((module) => errors.get(module)).find(Boolean) };
  });
  const entries = checked.filter(({ problem }) => !problem).map(({ main }) => ({
    label: main.file,
    file: main.file,
    rank: main.rank - (main.text.includes("__main__") ? 1 : 0),
    command: commandFor(context, python, main, modules),
  }));
  return { entries, problem: checked.find(({ problem }) => problem)?.problem };
}

function importedBy({ file, imports }: Module, modules: readonly Module[]): Module[] {
  return imports.flatMap((name) =>
    modules.filter((other) => stemOf(other.file) === name)
      .sort((a, b) => distance(file, a.file) - distance(file, b.file)).slice(0, 1)
  );
}

function isEntryPoint({ file, text }: Module, modules: readonly Module[]): boolean {
  if (/^(__init__|setup|conftest)$/.test(stemOf(file))) return false;
  if (`${file} ${text}`.includes("__main__") || ENTRY_POINT.test(fileNameOf(file))) return true;
  const doesSomething = /^(?!def |class |import |from )[a-z_].*[(:]/im.test(text);
  return doesSomething && !modules.some(({ imports }) => imports.includes(stemOf(file)));
}

async function syntaxErrors(
  { folder, runTool }: BuildContext,
  python: string,
  modules: readonly Module[],
): Promise<Map<Module | undefined, BuildProblem>> {
  const files = modules.slice(0, 500).map(({ file }) => `./${file}`);
  const words = [python, "-I", "-S", "-c", SYNTAX_CHECK, ...files];
  const { output } = await runTool({ words, cwd: folder });
  const installed = Number(/^version (\d+)/m.exec(output)?.[1]);
  return new Map([...output.matchAll(/^error (\d+) (\d+) (.*)/gm)].map(
    ([, index, line, message = ""]) => {
      const module = modules[Number(index)];
      const place = `${module?.file}:${line}`;
      const lines = [`${place}: ${message}`, module?.text.split("\n")[Number(line) - 1] ?? ""];
      const lack = syntaxLack(lines[1]!, installed);
      return [module, lack ? lacking(lack) : didNotBuild({ place, message, lines })];
    },
  ));
}

/** A file that imports from its own package runs only as a module, from above that package. */
function commandFor(project: Project, python: string, main: Module, all: Module[]): CommandLine {
  const parts = main.file.replace(/\.\w+$/, "").split("/");
  const named = captures(main.text, /^[ \t]*(?:from|import) +(\w+)/gm).filter((name) =>
    !all.some(({ file }) => file === posix.join(folderOf(main.file), `${name}.py`))
  );
  const absolute = parts.slice(0, -1).findLastIndex((part) => named.includes(part));
  const dots = Math.max(
    0,
    ...captures(main.text, /^[ \t]*from +(\.+)/gm).map(({ length }) => length),
  );
  const start = (words: string[], cwd: string): CommandLine => ({
    words: [python, "-u", ...words],
    cwd: join(project.folder, cwd),
  });
  const from = (cwd: string, path: string): string => `./${posix.relative(`/${cwd}`, `/${path}`)}`;
  if (absolute < 0 && dots === 0) {
    const cwd = workingFolder(project, folderOf(main.file));
    return start([from(cwd, main.file)], cwd);
  }

  let top = absolute < 0 ? parts.length - 1 - dots : absolute;
  while (
    absolute < 0 && top > 0 &&
    project.files.includes(`${parts.slice(0, top).join("/")}/__init__.py`)
  ) {
    top--;
  }
  if (top >= 0) {
    const [above, name] = [parts.slice(0, top).join("/") || ".", parts.slice(top).join(".")];
    const cwd = workingFolder(project, above, above);
    return start(cwd === above ? ["-m", name] : ["-c", RUN_MODULE, from(cwd, above), name], cwd);
  }
  // The contents of a package, handed in without its folder.
  for (const { file, text } of all) writeText(project, `${BUILD_FOLDER}/submission/${file}`, text);
  return start(["-m", ["submission", ...parts].join(".")], BUILD_FOLDER);
}
