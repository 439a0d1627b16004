// Builds dist/battleships. Flags: --offline, --target TRIPLE, --output FILE.
import { parseArgs } from "node:util";
import { Failure } from "../lib/common/errors.ts";
import { compileOffline, OLD_DENO_VERSION } from "./offline/compile.ts";
import { PERMISSIONS, ROOT, runTool } from "./toolchain.ts";

const { values: flags } = parseArgs({
  args: Deno.args,
  options: {
    offline: { type: "boolean" },
    target: { type: "string" },
    output: { type: "string", default: `${ROOT}dist/battleships` },
  },
});

/** Gives false if the base runtime could not be downloaded. */
async function compileWithCurrentDeno(): Promise<boolean> {
  const target = flags.target ? ["--target", flags.target] : [];
  const args = [
    "compile",
    ...PERMISSIONS,
    ...target,
    "--exclude-unused-npm",
    "--include",
    "players/worker.ts",
    "--include",
    "players/lobby_worker.ts",
    "--output",
    flags.output,
    "main.ts",
  ];
  try {
    await runTool(Deno.execPath(), args);
    return true;
  } catch (error) {
    const isDownload = error instanceof Failure && /denort|dl\.deno\.land/.test(error.message);
    if (isDownload && !flags.target) return false;
    throw error;
  }
}

try {
  await Deno.mkdir(`${ROOT}dist`, { recursive: true });
  if (!flags.offline && await compileWithCurrentDeno()) {
    console.log(`Wrote ${flags.output}. Its runtime is Deno ${Deno.version.deno}.`);
  } else {
    if (flags.target) throw new Failure("--offline builds only for this machine; drop --target.");
    if (!flags.offline) console.log("Deno's base runtime cannot be downloaded; building offline.");
    await compileOffline(flags.output);
    console.log(
      `Wrote ${flags.output}. Its runtime is Deno ${OLD_DENO_VERSION}, not the current Deno.`,
    );
  }
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(error.message);
  Deno.exit(1);
}
