import { Failure } from "../../lib/common/errors.ts";

/** Built-in modules that the old runtime has only in part, and the file that stands in for each. */
export const SHIMS: Readonly<Record<string, string>> = {
  "node:util": "node_util.js",
  "node:child_process": "node_child_process.js",
};

/** The modules in `players` that threads start from. */
export const WORKERS = ["worker", "lobby_worker"];

const PATCHES: readonly { pattern: RegExp; replacement: string }[] = [
  ...Object.entries(SHIMS).map(([module, file]) => (
    { pattern: new RegExp(`from\\s*"${module}"`, "g"), replacement: `from"./${file}"` }
  )),
  ...WORKERS.map((name) => (
    { pattern: new RegExp(`"(\\.\\./)+players/${name}\\.ts"`, "g"), replacement: `"./${name}.js"` }
  )),
];

/** The bundler cannot read `import defer`, but it runs a module only when that is first required. */
export function patchSource(code: string): string {
  return code.replace(
    /^import defer \* as (\w+) from (".+");$/gm,
    "const $1 = new Proxy({}, { get: (_, name) => require($2)[name] });",
  );
}

/** Adapts the files of a bundle. A patch that matches nothing is out of date, so that fails. */
export function patchBundle(files: readonly string[]): readonly string[] {
  for (const { pattern, replacement } of PATCHES) {
    if (!files.some((code) => code.match(pattern))) {
      throw new Failure(
        `Nothing in the bundle matches ${pattern}. Update tools/offline/patches.ts.`,
      );
    }
    files = files.map((code) => code.replaceAll(pattern, replacement));
  }
  return files;
}
