// Whether a Java package that cannot be found is a library's, or the student's own.
import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { MEGABYTE, readBytes } from "../../common/text_file.ts";
import { captures } from "./code.ts";
import { readText } from "./files.ts";
import { coordinatesOf } from "./maven.ts";
import type { JavaLibraries, Project } from "./types.ts";

const WELL_KNOWN = new RegExp(
  "^(com\\.(google\\.(gson|common|protobuf)|fasterxml\\.jackson\\.\\w+|formdev|badlogic|googlecode|" +
    "esotericsoftware|intellij\\.uiDesigner|jgoodies|jfoenix|opencsv)|" +
    "org\\.(json|apache\\.(commons\\.\\w+|logging|log4j|mina|http)|slf4j|jetbrains\\.annotations|lwjgl|" +
    "netbeans\\.lib|newdawn|springframework\\.\\w+|jline|fusesource|yaml|java_websocket|controlsfx|" +
    "eclipse\\.swt|junit)|io\\.netty|net\\.miginfocom|edu\\.princeton\\.cs|processing\\.core|" +
    "javax\\.(xml\\.bind|json|inject|websocket)|jakarta\\.\\w+|lombok|okhttp3|picocli)(?=\\.|$)",
);
const MOST_JAR_BYTES = 64 * MEGABYTE;
const DOMAIN_NAME = /^(com|org|io|net|dev|info|edu|[a-z]{2}\.(ac|co))\.\w+/;
/** Too common in a library's name to tell which package is its. */
const PLAIN_WORD = /^(api|core|java|lib|utils?|common|client|server|model|game|net|gui)$/;

/** How every reason names the jars that a user can give. */
export const EXTRA_JARS = "the extra jars";
export const LACKS_JAVAFX = "It needs JavaFX. Install the openjfx package, or add the lib " +
  `folder of a JavaFX SDK to ${EXTRA_JARS}.`;

/** What to install, if the evidence is that this package is someone else's. */
export function javaPackageLack(
  name: string,
  project: Project,
  { missing, jars }: Pick<JavaLibraries, "missing" | "jars">,
): string | undefined {
  if (/^javafx(\.|$)/.test(name)) return LACKS_JAVAFX;
  if (/^java\./.test(name)) return undefined;
  const parts = name.toLowerCase().split(".");
  const isOwn = ownPackages(project).some((own) => rootOf(own) === rootOf(name));
  const byName = missing.find((artifact) =>
    artifact.name.toLowerCase().split(/[-_.]/).some((word) =>
      !PLAIN_WORD.test(word) && parts.includes(word)
    ) && (!isOwn || name.startsWith(artifact.group))
  );
  if (isOwn && !byName) return undefined;
  const known = WELL_KNOWN.exec(name)?.[0];
  // With the library at hand, a package that it does not have is misspelt.
  if (known && jars.some((jar) => holds(resolve(project.folder, jar), known))) return undefined;
  // A library's packages need not be named after it.
  const artifact = byName ?? missing.find(({ group }) => rootOf(group) === rootOf(name)) ??
    (!known && DOMAIN_NAME.test(name) ? missing[0] : undefined);
  if (!artifact) {
    return known && `It needs the library that has ${known}. Add its jar to ${EXTRA_JARS}.`;
  }
  const coordinates = coordinatesOf(artifact);
  // Only a plain name goes into a command that the teacher may paste.
  const fetch = artifact.version && /^[\w.:-]+$/.test(coordinates)
    ? `Run mvn dependency:get -Dartifact=${coordinates}, or add`
    : "Add";
  return `It needs the library ${coordinates}. ${fetch} its jar to ${EXTRA_JARS}.`;
}

/** The names in a zip are not compressed. */
function holds(jar: string, packageName: string): boolean {
  const { buffer, length } = readBytes(jar, MOST_JAR_BYTES);
  return Buffer.from(buffer, 0, length).includes(`${packageName.replaceAll(".", "/")}/`);
}

/** `com.example`, for `com.example.ships.net`. */
function rootOf(name: string): string {
  return name.split(".").slice(0, 2).join(".");
}

function ownPackages(project: Project): string[] {
  return project.files.filter((file) => /\.java$/i.test(file))
    .flatMap((file) => captures(readText(project, file), /^[ \t]*package\s+([\w.]+)/gm));
}
