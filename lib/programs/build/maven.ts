// Reads Maven's project files, and finds artifacts in the repositories on this machine.
import { homedir } from "node:os";
import { join } from "node:path";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { decodeText } from "../../common/encoding.ts";
import { ignoringErrors } from "../../common/errors.ts";
import { readBytes, sizeOf } from "../../common/text_file.ts";
import { namesIn } from "../proc_files.ts";

/** These become a path, and so must not lead out of a repository. */
const SAFE_PART = /^\w[\w.+-]*$/;
/** A project could otherwise keep us reading parents for ever. */
const MOST_POMS_READ = 40;

export interface Artifact {
  readonly group: string;
  readonly name: string;
  /** Empty if any will do. */
  readonly version: string;
}

export interface Dependency extends Artifact {
  readonly scope: string;
  readonly isOptional: boolean;
}

export interface Pom extends Artifact {
  readonly dependencies: readonly Dependency[];
}

export interface Repository {
  readonly folder: string;
  readonly layout: "maven" | "gradle";
}

export function localRepositories(home = homedir()): Repository[] {
  const settings = xmlIn(join(home, ".m2", "settings.xml"));
  const chosen = textAt(settings, "localRepository").replace("${user.home}", () => home);
  const gradle = Deno.env.get("GRADLE_USER_HOME") || join(home, ".gradle");
  return [
    { folder: chosen || join(home, ".m2", "repository"), layout: "maven" },
    { folder: join(gradle, "caches", "modules-2", "files-2.1"), layout: "gradle" },
    { folder: "/usr/share/maven-repo", layout: "maven" },
  ];
}

export function coordinatesOf({ group, name, version }: Artifact): string {
  return [group, name, version].filter(Boolean).join(":");
}

/** A range, or a variable that we could not work out, leaves the version open. */
export const fixedVersion = (text: string): string => /^\d[\w.-]*$/.test(text) ? text : "";

export function findArtifact(
  { group, name, version }: Artifact,
  ending: "jar" | "pom",
  repositories: readonly Repository[],
): string | undefined {
  if (![group, name, version || "any"].every((part) => SAFE_PART.test(part))) return undefined;
  return repositories.flatMap(({ folder, layout }) => {
    const top = join(folder, ...layout === "maven" ? group.split(".") : [group], name);
    return (version ? [version] : newestFirst(top)).flatMap((version) =>
      (layout === "maven" ? ["."] : namesIn(join(top, version)).sort())
        .map((hash) => join(top, version, hash, `${name}-${version}.${ending}`))
    );
  }).find((path) => sizeOf(path) > 0);
}

function newestFirst(folder: string): string[] {
  return namesIn(folder).sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
}

/** With what it inherits filled in. `locate` finds the file of a parent, or of a list of versions. */
export function readPom(path: string, locate: (pom: Artifact) => string | undefined): Pom {
  let count = 0;
  const open = (artifact: Artifact): XmlElement | undefined =>
    count++ < MOST_POMS_READ ? xmlIn(locate(artifact) ?? "") : undefined;
  return interpret(xmlIn(path), open);
}

function interpret(
  project: XmlElement | undefined,
  open: (artifact: Artifact) => XmlElement | undefined,
): Pom & { managed: readonly Dependency[] } {
  const line = project ? [project] : [];
  for (const pom of line) {
    const parents = elementsAt(pom, "parent").slice(0, 1);
    line.push(...parents.flatMap((parent) => open(dependencyIn(parent)) ?? []));
  }
  const inherited = (tag: string): string =>
    textAt(project, tag) || textAt(project, `parent/${tag}`);
  const own = {
    group: inherited("groupId"),
    name: textAt(project, "artifactId"),
    version: inherited("version"),
  };
  const properties = new Map([
    ...line.toReversed().flatMap((pom) => elementsAt(pom, "properties/*"))
      .map(({ name, text }) => [name, text.trim()] as const),
    ["project.groupId", own.group],
    ["project.version", own.version],
  ]);
  const fillOnce = (text: string): string =>
    text.slice(0, 200).replace(/\$\{(.*?)\}/g, (whole, name) => properties.get(name) ?? whole);
  const listedAt = (path: string): Dependency[] =>
    line.flatMap((pom) => elementsAt(pom, path))
      .map((element) => dependencyIn(element, (text) => fillOnce(fillOnce(fillOnce(text)))));

  const listed = listedAt("dependencyManagement/dependencies/dependency");
  const imported = listed.filter(({ scope }) => scope === "import")
    .flatMap((list) => interpret(open(list), open).managed);
  const managed = [...listed, ...imported];
  const dependencies = listedAt("dependencies/dependency").map((dependency) => {
    const { group, name, version, scope } = dependency;
    const usual = managed.find((other) => other.group === group && other.name === name);
    return {
      ...dependency,
      version: version || (usual?.version ?? ""),
      scope: scope || usual?.scope || "compile",
    };
  });
  return { ...own, dependencies, managed };
}

function dependencyIn(element: XmlElement, fill = (text: string): string => text): Dependency {
  return {
    group: fill(textAt(element, "groupId")),
    name: fill(textAt(element, "artifactId")),
    version: fixedVersion(fill(textAt(element, "version"))),
    scope: textAt(element, "scope"),
    isOptional: textAt(element, "optional") === "true",
  };
}

function xmlIn(path: string): XmlElement | undefined {
  const text = decodeText(readBytes(path)).trim();
  return ignoringErrors(() => parseXml(text, { ignoreUndefinedEntities: true }).root) ?? undefined;
}

function elementsAt(top: XmlElement | undefined, path: string): XmlElement[] {
  return path.split("/").reduce(
    (parents, tag) =>
      parents.flatMap(({ children }) => children).filter((child) => child instanceof XmlElement)
        .filter(({ name }) => tag === "*" || name === tag),
    top ? [top] : [],
  );
}

function textAt(top: XmlElement | undefined, path: string): string {
  return elementsAt(top, path)[0]?.text.trim() ?? "";
}
