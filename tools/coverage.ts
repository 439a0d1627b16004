// Runs the rules' own tests, and fails if they leave too much of either game's rules untried.
import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./toolchain.ts";

const FOLDERS = ["lib/battleships/rules", "lib/tank/rules"];
const LEAST_PERCENT = 95;

/** One file's part of an LCOV report. */
interface FileCoverage {
  readonly path: string;
  readonly branches: Tally;
  readonly lines: Tally;
}

interface Tally {
  readonly reached: number;
  readonly total: number;
}

function parseLcov(report: string): FileCoverage[] {
  return report.split(/^SF:/m).slice(1).map((section) => {
    const count = (key: string): number =>
      Number(new RegExp(`^${key}:(\\d+)`, "m").exec(section)?.[1] ?? 0);
    // Deno lists no branches for a function that never ran, so each counts as one missed.
    const uncalled = count("FNF") - count("FNH");
    return {
      path: section.split(/\r?\n/, 1)[0]!,
      branches: { reached: count("BRH"), total: count("BRF") + uncalled },
      lines: { reached: count("LH"), total: count("LF") },
    };
  });
}

/** A module that imports every source file, since Deno reports only on those that were loaded. */
function importEverySource(): string {
  return FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /\.tsx?$/.test(name))
      .map((name) => `import ${JSON.stringify(pathToFileURL(join(ROOT, folder, name)))};\n`)
  ).join("");
}

/** Undefined if a test failed. */
async function measure(): Promise<FileCoverage[] | undefined> {
  const scratch = await Deno.makeTempDir({ prefix: "battleships-coverage-" });
  try {
    const [loader, output] = [join(scratch, "load_test.ts"), join(scratch, "coverage")];
    await Deno.writeTextFile(loader, importEverySource());
    const flags = ["-A", "--no-check", "--parallel", "--reporter=dot", `--coverage=${output}`];
    const tests = FOLDERS.map((folder) => `tests/${folder}`);
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      cwd: ROOT,
      args: ["test", ...flags, ...tests, loader],
    }).output();
    if (success) return parseLcov(await Deno.readTextFile(join(output, "lcov.info")));
    for (const bytes of [stdout, stderr]) console.error(new TextDecoder().decode(bytes));
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}

function sum(tallies: readonly Tally[]): Tally {
  return {
    reached: tallies.reduce((all, { reached }) => all + reached, 0),
    total: tallies.reduce((all, { total }) => all + total, 0),
  };
}

/** Prints a folder's figures, and the files that fall short. Gives whether the folder passes. */
function report(folder: string, measured: readonly FileCoverage[]): boolean {
  const prefix = join(ROOT, folder) + sep;
  const files = measured.filter(({ path }) => path.startsWith(prefix));
  // Lines are held to the same floor, since a long function that never ran is only one branch.
  return (["branches", "lines"] as const).map((kind) => {
    const { reached, total } = sum(files.map((file) => file[kind]));
    const percent = total === 0 ? 0 : Math.floor(1000 * reached / total) / 10;
    console.log(`${folder}: ${percent.toFixed(1)}% of ${kind} (${reached} of ${total})`);
    if (percent >= LEAST_PERCENT) return true;
    for (const { path, [kind]: tally } of files) {
      const missed = tally.total - tally.reached;
      if (missed > 0) console.log(`  ${path.slice(prefix.length)}: ${missed} missed`);
    }
    return false;
  }).every(Boolean);
}

const measured = await measure();
if (!measured) Deno.exit(1);
const failing = FOLDERS.filter((folder) => !report(folder, measured));
for (const folder of failing) {
  console.error(`${folder} is under ${LEAST_PERCENT}%. Add tests to tests/${folder}.`);
}
Deno.exit(failing.length > 0 ? 1 : 0);
