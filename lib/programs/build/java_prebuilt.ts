import { Buffer } from "node:buffer";
import { join, posix } from "node:path";
import { readBytes } from "../../common/text_file.ts";
import { type ClassFile, parseClassFile } from "./class_file.ts";
import { captures } from "./code.ts";
import { BUILD_FOLDER, copyFile, fileNameOf, folderOf } from "./files.ts";
import { classPath, jarsFor, javaCommand, moduleOptions, ownJars } from "./java_command.ts";
import { javaFxFor } from "./java_libraries.ts";
import { sourceRoot } from "./java_source.ts";
import { missingTool } from "./problems.ts";
import { mainClassOf } from "./manifest.ts";
import { likeliest, RANK, rankOf } from "./ranking.ts";
import { findTool } from "./tools.ts";
import type { EntryPoint, JavaContext, LanguageBuild, Project } from "./types.ts";
import { workingFolder } from "./working_folder.ts";

const NOT_RUNNABLE = /no main manifest attribute|Invalid or corrupt jarfile|Error opening zip/;
const LIBRARY = /(^|\/)(libs?\/|junit|hamcrest|javafx|lombok)/i;

export function classesIn(
  { folder, files }: Project,
): (ClassFile & { file: string; root: string })[] {
  return files.filter((file) => /\.class$/i.test(file)).flatMap((file) => {
    const found = parseClassFile(readBytes(join(folder, file)));
    if (!found) return [];
    const packageName = found.name.split(".").slice(0, -1).join(".");
    return [{ ...found, file, root: sourceRoot({ file, packageName }) }];
  });
}

/** The classes and jars that were handed in, apart from classes that have just been compiled. */
export async function prebuiltJava(
  context: JavaContext,
  built: readonly EntryPoint[],
): Promise<LanguageBuild> {
  const classes = classesIn(context);
  const mains = classes.filter(({ main, name }) =>
    main && !built.some(({ label }) => label === name)
  );
  const hasOwnCode = context.files.some((file) => /\.(java|class)$/i.test(file));
  const jars = ownJars(context, ".").filter((jar) => !hasOwnCode || !LIBRARY.test(jar));
  if (mains.length + jars.length === 0) return { entries: [] };
  const java = findTool("java");
  if (!java) return missingTool("java", "run Java");

  const javaFx = (): string | undefined => javaFxFor(context, context.libraries);
  const usesJavaFx = classes.some(({ file }) =>
    Buffer.from(readBytes(join(context.folder, file))).includes("javafx/")
  );
  const entries: EntryPoint[] = mains.map(({ name, file, root }) => {
    const paths = [root, ...jarsFor(context, file)];
    if (!`/${file}`.endsWith(`/${pathOf(name)}`)) {
      // They were renamed, or taken out of their package's folder.
      paths.unshift(`${BUILD_FOLDER}/classes/${root}`);
      for (const other of classes.filter((other) => other.root === root)) {
        const { folder } = context;
        copyFile(join(folder, other.file), join(folder, paths[0]!, pathOf(other.name)));
      }
    }
    const modules = usesJavaFx ? javaFx() : undefined;
    const command = javaCommand(java, context, { name, root, paths, modules });
    return { label: name, file, rank: RANK.prebuilt + rankOf(file), command };
  });

  const ranked = likeliest(jars.map((file) => ({ file, rank: RANK.prebuilt + rankOf(file) - 1 })));
  for (const { file, rank } of ranked) {
    const from = workingFolder(context, folderOf(file), folderOf(file));
    const cwd = join(context.folder, from);
    const start = ["-jar", `./${posix.relative(`/${from}`, `/${file}`)}`];
    const trial = [java, "-Duser.language=en", "--dry-run", ...start];
    const { output } = await context.runTool({ words: trial, cwd });
    if (!NOT_RUNNABLE.test(output)) {
      const modules = moduleOptions(context, from, /javafx/i.test(output) ? javaFx() : undefined);
      // With -jar, Java would ignore the libraries that we brought in.
      const main = context.libraries.jars.length > 0 &&
        await mainClassOf(join(context.folder, file));
      const path = classPath(context, from, [file, ...context.libraries.jars]);
      const words = [java, ...modules, ...main ? ["-cp", path, main] : start];
      entries.push({ label: fileNameOf(file), file, rank, command: { words, cwd } });
    } else if (!hasOwnCode && !LIBRARY.test(file)) {
      for (const name of await mainsInJar(context, file)) {
        const paths = [file, ...jarsFor(context, file)];
        const command = javaCommand(java, context, { name, root: folderOf(file), paths });
        entries.push({ label: name, file, rank: RANK.prebuilt + rankOf(pathOf(name)), command });
      }
    }
  }
  return { entries };
}

const pathOf = (className: string): string => `${className.replaceAll(".", "/")}.class`;

/** An IDE's plain "export as jar" leaves the main class out of the manifest. */
async function mainsInJar({ folder, runTool }: JavaContext, file: string): Promise<string[]> {
  const [jar, javap] = [findTool("jar"), findTool("javap")];
  if (!jar || !javap) return [];
  const listing = await runTool({ words: [jar, "tf", `./${file}`], cwd: folder });
  const names = captures(listing.output, /^(\w[\w/]*)\.class\r?$/gm).slice(0, 200);
  if (names.length === 0) return [];
  const { output } = await runTool({ words: [javap, "-cp", `./${file}`, ...names], cwd: folder });
  return output.split(/^\}/m).filter((text) => /public static void main\(java/.test(text))
    .flatMap((text) => /\bclass (\w[\w.]*)/.exec(text)?.[1] ?? []);
}
