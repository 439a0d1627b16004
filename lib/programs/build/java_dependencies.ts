// The libraries that a Maven or Gradle project declares, and which of them this machine has.
import { join } from "node:path";
import { readText } from "./files.ts";
import { gradleDependencies } from "./gradle.ts";
import {
  type Artifact,
  findArtifact,
  localRepositories,
  readPom,
  type Repository,
} from "./maven.ts";
import type { Project } from "./types.ts";

const MOST_BUILD_FILES = 50;
const MOST_DEPENDENCIES = 300;
/** JavaFX is tied to its platform, so the system's is used. */
const JAVAFX_GROUP = "org.openjfx";

export interface Dependencies {
  /** Absolute paths, nearest to the project first. */
  readonly jars: readonly string[];
  readonly missing: readonly Artifact[];
}

/** Nothing is fetched. As in Maven, the version nearest to the project wins. */
export function dependenciesOf(
  project: Project,
  repositories: readonly Repository[] = localRepositories(),
): Dependencies {
  const named = (pattern: RegExp): string[] =>
    project.files.filter((file) => pattern.test(file)).slice(0, MOST_BUILD_FILES);
  const inRepository = (pom: Artifact): string | undefined =>
    findArtifact(pom, "pom", repositories);
  const modules = named(/(^|\/)pom\.xml$/).map((file) => join(project.folder, file))
    .map((path) => ({ ...readPom(path, () => undefined), path }));
  const locate = (pom: Artifact): string | undefined =>
    modules.find((module) => isSame(module, pom))?.path ?? inRepository(pom);
  const settings = named(/(^|\/)(gradle\.properties|libs\.versions\.toml)$/)
    .map((file) => readText(project, file)).join("\n");

  const wanted: Artifact[] = [];
  const want = (artifact: Artifact): void => {
    if (wanted.length >= MOST_DEPENDENCIES || artifact.group === JAVAFX_GROUP) return;
    if (![...wanted, ...modules].some((other) => isSame(other, artifact))) wanted.push(artifact);
  };
  modules.flatMap(({ path }) => readPom(path, locate).dependencies)
    .filter(({ scope }) => scope !== "test" && scope !== "system").forEach(want);
  named(/(^|\/)build\.gradle(\.kts)?$/)
    .flatMap((file) => gradleDependencies(readText(project, file), settings)).forEach(want);

  const jars: string[] = [];
  const missing: Artifact[] = [];
  for (const artifact of wanted) {
    const jar = findArtifact(artifact, "jar", repositories);
    if (jar) jars.push(jar);
    else missing.push(artifact);
    readPom(inRepository(artifact) ?? "", inRepository).dependencies
      .filter(({ scope, isOptional }) => !isOptional && /^(compile|runtime)$/.test(scope))
      .forEach(want);
  }
  return { jars, missing };
}

const isSame = (a: Artifact, b: Artifact): boolean => a.group === b.group && a.name === b.name;
