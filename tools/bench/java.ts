import { withScratchFolder } from "../../lib/programs/scratch.ts";
import { ROOT, runTool } from "../toolchain.ts";
import { type Measurement, Subject } from "./subject.ts";
import { medians } from "./timing.ts";

const GAMES = 100;
const ROUNDS = 3;
const BOT = `${ROOT}tools/bench/PlainBot.java`;
const EMPTY = "public class Empty { public static void main(String[] args) {} }";

/** Two entrants as source, the same two compiled, and a program that does nothing. */
async function writePrograms(folder: string): Promise<void> {
  for (const name of ["ann", "bob"]) {
    Deno.mkdirSync(`${folder}/source/${name}`, { recursive: true });
    Deno.copyFileSync(BOT, `${folder}/source/${name}/PlainBot.java`);
    await runTool("javac", ["-d", `${folder}/compiled/${name}`, BOT]);
  }
  Deno.writeTextFileSync(`${folder}/Empty.java`, EMPTY);
  await runTool("javac", [`${folder}/Empty.java`]);
}

function play(entrants: string, games: number, ...flags: string[]): Promise<unknown> {
  const args = [entrants, "--games", `${games}`, "--jobs", "2", "--seed", "1", ...flags];
  return new Subject("tournament", ...args).succeeded();
}

async function startBarePairs(folder: string): Promise<void> {
  const start = (): Promise<string> => runTool("java", ["-cp", folder, "Empty"]);
  for (let game = 0; game < GAMES; game++) await Promise.all([start(), start()]);
}

export function java(): Promise<Measurement[]> {
  return withScratchFolder(async (folder) => {
    await writePrograms(folder);
    // The first run on a machine makes the class archive.
    await play(`${folder}/compiled`, 1);
    const [source, compiled, sandboxed, bare] = await medians(
      ROUNDS,
      () => play(`${folder}/source`, GAMES),
      () => play(`${folder}/compiled`, GAMES),
      () => play(`${folder}/source`, GAMES, "--sandbox"),
      () => startBarePairs(folder),
    ) as [number, number, number, number];
    return [
      ratio("100 games of Java given as source", source, [compiled, "compiled"], 1.2),
      ratio("100 games of compiled Java", compiled, [bare, "for 100 pairs of bare JVMs"], 2),
      ratio("The games from source, with `--sandbox`", sandboxed, [source, "without"], 1.25),
    ];
  });
}

function ratio(
  name: string,
  ms: number,
  [baseMs, base]: [number, string],
  limit: number,
): Measurement {
  return {
    name,
    result: `${(ms / 1000).toFixed(1)} s, ${(ms / baseMs).toFixed(2)}×`,
    baseline: `${(baseMs / 1000).toFixed(1)} s ${base}`,
    target: `≤ ${limit}×`,
    isMet: ms <= limit * baseMs,
  };
}
