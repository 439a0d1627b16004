// Deno 1.41.0 can serve as its own base runtime, so it compiles without a download. The program
// is bundled by current Deno, and everything that the old runtime lacks is made up for here.
import { cpSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { Failure } from "../../lib/common/errors.ts";
import { PERMISSIONS, ROOT, runTool } from "../toolchain.ts";
import { patchBundle, patchSource, SHIMS, WORKERS } from "./patches.ts";

export const OLD_DENO_VERSION = "1.41.0";

const ENTRIES = ["main", ...WORKERS];
const OLD_DENO_PREFIX = `${ROOT}dist/deno-${OLD_DENO_VERSION}`;

export async function compileOffline(output: string): Promise<void> {
  const folder = await Deno.makeTempDir({ prefix: "battleships-build-" });
  try {
    const [source, bundle] = [`${folder}/source`, `${folder}/bundle`];
    copySource(source);
    const entries = [...ENTRIES, "prelude"].map((name) => `tools/offline/${name}.ts`);
    const flags = ["--quiet", "--minify", "--code-splitting", "--outdir", bundle];
    await runTool(Deno.execPath(), ["bundle", ...flags, ...entries], { cwd: source });
    await adaptBundle(bundle);
    const included = WORKERS.flatMap((name) => ["--include", `${name}.js`]);
    await compileWithOldDeno(bundle, [...included, "main.js"], output);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Compiles plain JavaScript in `folder`. `args` end with the entry point. */
export async function compileWithOldDeno(
  folder: string,
  args: readonly string[],
  output: string,
): Promise<void> {
  const deno = await findOldDeno();
  const flags = [
    "--no-config",
    "--no-check",
    ...PERMISSIONS,
    "--output",
    resolve(output),
  ];
  await runTool(deno, ["compile", ...flags, ...args], { cwd: folder, env: { DENORT_BIN: deno } });
}

function copySource(copy: string): void {
  for (
    const name of [
      "deno.json",
      "deno.lock",
      "main.ts",
      "lib",
      "players",
      "examples",
      "tools/offline",
    ]
  ) {
    cpSync(`${ROOT}${name}`, `${copy}/${name}`, { recursive: true });
  }
  const names = readdirSync(copy, { recursive: true, encoding: "utf8" });
  for (
    const path of names.filter((name) => /\.tsx?$/.test(name)).map((name) => `${copy}/${name}`)
  ) {
    Deno.writeTextFileSync(path, patchSource(Deno.readTextFileSync(path)));
  }
}

async function adaptBundle(folder: string): Promise<void> {
  const paths = [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`);
  const patched = patchBundle(await Promise.all(paths.map((path) => Deno.readTextFile(path))));
  await Promise.all(paths.map((path, index) => Deno.writeTextFile(path, patched[index]!)));
  // The bundler orders shared chunks as it likes, so only this makes the prelude run first.
  for (const path of ENTRIES.map((name) => `${folder}/${name}.js`)) {
    await Deno.writeTextFile(path, `import "./prelude.js";${await Deno.readTextFile(path)}`);
  }
  for (const file of Object.values(SHIMS)) {
    await Deno.copyFile(`${ROOT}tools/offline/${file}`, `${folder}/${file}`);
  }
}

async function findOldDeno(): Promise<string> {
  const given = Deno.env.get("OLD_DENO");
  const path = given ? resolve(given) : `${OLD_DENO_PREFIX}/bin/deno`;
  if (await isOldDeno(path)) return path;
  if (given) throw new Failure(`OLD_DENO is ${given}, which is not Deno ${OLD_DENO_VERSION}.`);
  const packages = ["--override-channels", "-c", "conda-forge", `deno=${OLD_DENO_VERSION}`];
  for (const installer of ["micromamba", "mamba", "conda"]) {
    try {
      await runTool(installer, ["create", "-y", "-q", "-p", OLD_DENO_PREFIX, ...packages]);
      return path;
    } catch (error) {
      if (!(error instanceof Deno.errors.NotFound)) throw error;
    }
  }
  throw new Failure(
    `The offline build needs Deno ${OLD_DENO_VERSION}. Set OLD_DENO to its path, or install ` +
      "micromamba so that it can be fetched from conda-forge.",
  );
}

async function isOldDeno(path: string): Promise<boolean> {
  const version = await runTool(path, ["--version"]).catch(() => "");
  return version.startsWith(`deno ${OLD_DENO_VERSION} `);
}
