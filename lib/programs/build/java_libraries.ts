// Brings in the libraries that a Java project did not hand in.
import { basename, dirname, join } from "node:path";
import { systemReason } from "../../common/errors.ts";
import { infoOf } from "../../common/text_file.ts";
import { BUILD_FOLDER, copyFile, filesUnder } from "./files.ts";
import { dependenciesOf } from "./java_dependencies.ts";
import type { ClassJars, JavaLibraries, Project } from "./types.ts";

/** Debian's and Fedora's. A sandbox sees both. */
const SYSTEM_JAVAFX = ["/usr/share/openjfx/lib", "/usr/lib/jvm/openjfx"];
const JAVAFX_JAR = /^javafx[.-].*\.jar$/;
/** The web view's alone is 100 MB. */
const JAVAFX_NATIVE = /^(?!.*webkit).*\.(so|dylib|dll)$/;

/** A library of this machine's could not be read, which is no fault of the project's. */
export class LibraryUnread extends Error {}

function reading<T>(path: string, read: (path: string) => T): T {
  try {
    return read(path);
  } catch (error) {
    throw new LibraryUnread(`Cannot read the library ${path}: ${systemReason(error)}.`);
  }
}

function copyLibrary(from: string, to: string): void {
  reading(from, Deno.openSync).close();
  copyFile(from, to);
}

/** They are copied into the project, which is all that a sandbox sees of the user's files. */
export function gatherLibraries(project: Project, given: ClassJars | undefined): JavaLibraries {
  if (!project.files.some((file) => /\.(java(\.txt)?|class|jar)$/i.test(file))) {
    return { jars: [], missing: [] };
  }
  const declared = dependenciesOf(project);
  const isJavaFx = (path: string): boolean => JAVAFX_JAR.test(basename(path));
  const outside = [...declared.jars, ...given?.paths ?? []];
  const jars = outside.filter((path) => !isJavaFx(path)).map((path, index) => {
    const copy = `${BUILD_FOLDER}/jars/${index}/${basename(path)}`;
    copyLibrary(path, join(project.folder, copy));
    return copy;
  });
  const names = [...project.files, ...jars].filter((file) => /\.jar$/i.test(file))
    .map((file) => basename(file).replace(/(-\d.*)?\.jar$/i, ""));
  const givenJavaFx = outside.find(isJavaFx);
  return {
    jars,
    missing: declared.missing.filter(({ name }) => !names.includes(name)),
    javaFx: givenJavaFx
      ? dirname(givenJavaFx)
      : SYSTEM_JAVAFX.find((folder) => infoOf(join(folder, "javafx.base.jar"))),
  };
}

/** The module path for a project that uses JavaFX: absolute, or else relative to the project. */
export function javaFxFor({ folder }: Project, { javaFx }: JavaLibraries): string | undefined {
  if (javaFx === undefined || SYSTEM_JAVAFX.includes(javaFx)) return javaFx;
  const copy = `${BUILD_FOLDER}/javafx`;
  if (infoOf(join(folder, copy))) return copy;
  for (const file of reading(javaFx, filesUnder)) {
    if (/^javafx.swt/.test(file) || !(JAVAFX_JAR.test(file) || JAVAFX_NATIVE.test(file))) continue;
    copyLibrary(join(javaFx, file), join(folder, copy, file));
  }
  return copy;
}
