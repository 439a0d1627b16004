// Tells a Java error that is this machine's fault from one that is the student's.
import { captures } from "./code.ts";
import { jarsFor } from "./java_command.ts";
import { javaPackageLack } from "./java_packages.ts";
import { lacksJava, versionIn, versionNeeded } from "./java_versions.ts";
import type { JavaContext } from "./types.ts";

export class JavaLacks {
  #version: Promise<number | undefined> | undefined;
  readonly #packages = new Map<string, string | undefined>();

  constructor(private readonly context: JavaContext, private readonly javac: string) {}

  /** What to install, if that explains the errors in a file with this text. */
  async behind(text: string, errors: string): Promise<string | undefined> {
    const forVersion = await this.ofVersion(versionNeeded(text, errors));
    if (forVersion) return forVersion;
    // For `Board.Cell`, javac calls a missing class a package.
    const names = captures(errors, /error: package ([a-z][\w.]*) does not exist/g);
    return names.map((name) => this.#ofPackage(name)).find(Boolean);
  }

  /** Undefined if the JDK is at least this version. */
  async ofVersion(needed: number): Promise<string | undefined> {
    if (needed === 0) return undefined;
    const { runTool, folder } = this.context;
    this.#version ??= runTool({ words: [this.javac, "-version"], cwd: folder })
      .then(({ output }) => versionIn(output));
    return needed > (await this.#version ?? Infinity) ? lacksJava(needed) : undefined;
  }

  #ofPackage(name: string): string | undefined {
    const { context, context: { libraries } } = this;
    // With JavaFX at hand, a package that it does not have is misspelt.
    if (libraries.javaFx && /^javafx\b/.test(name)) return undefined;
    if (!this.#packages.has(name)) {
      const jars = jarsFor(context, ".");
      this.#packages.set(name, javaPackageLack(name, context, { ...libraries, jars }));
    }
    return this.#packages.get(name);
  }
}
