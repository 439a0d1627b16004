// The dependencies in a Gradle script, as far as they can be told without running it.
import { captures } from "./code.ts";
import { type Artifact, fixedVersion } from "./maven.ts";

const DECLARATION =
  /\b(?:implementation|api|compile|compileOnly|runtime|runtimeOnly)\b[ \t(]+([^\n;]{1,300})/g;
const ASSIGNMENT = /(?<![\w.-])([\w.-]{1,100})[ \t]*=[ \t]*["']?(\d[\w.-]*)/g;

/** `settings` is the text of the project's gradle.properties and version catalogue. */
export function gradleDependencies(script: string, settings: string): Artifact[] {
  const code = script.replace(/^[ \t]*\/\*[^]*?(\*\/|(?![^]))|(?<!:)\/\/.*/gm, "");
  const values = new Map(
    [...`${settings}\n${code}`.matchAll(ASSIGNMENT)].map(([, name, value]) => [name, value]),
  );
  const catalogue = new Map(
    [...settings.matchAll(/^([\w.-]+)[ \t]*=[ \t]*(\{.*|".*:.*)/gm)]
      .map(([, alias = "", entry]) => [alias.replace(/[-_]/g, "."), entry]),
  );
  return captures(code, DECLARATION).flatMap((declaration) => {
    if (/^(platform|project|files|fileTree)\b/.test(declaration)) return [];
    const text = catalogue.get(/^libs\.([\w.]+)/.exec(declaration)?.[1] ?? "") ?? declaration;
    const field = (key: string): string | undefined =>
      new RegExp(`\\b${key}\\s*[:=]\\s*["']([^"']*)`).exec(text)?.[1];
    const parts = /["']([\w.-]+:[^"'\s]+)/.exec(text)?.[1]?.split(":") ?? [];
    const [group = field("group"), name = field("name"), written = field("version") ?? ""] = parts;
    const variable = field("version\\.ref") ?? /^\$\{?([\w.]+)/.exec(written)?.[1];
    const version = fixedVersion(values.get(variable) ?? written);
    return group && name ? [{ group, name, version }] : [];
  });
}
