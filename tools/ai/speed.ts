// Compares `ai` with an earlier one, on the same layouts, by CPU time and by shots.
// Arguments: that one's checkout or git revision, and the number of matches of 100 games (10).
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { cpuUsage } from "node:process";
import { pathToFileURL } from "node:url";
import { Random } from "../../lib/common/random.ts";
import { Mean } from "../../lib/common/statistics.ts";
import { type Level, LEVELS } from "../../players/battleships/ai/levels.ts";
import { LAYOUTS } from "../../players/battleships/layouts.ts";
import { ROOT } from "../toolchain.ts";
import { shotsToSink } from "./solo.ts";
import { heading, row } from "./table.ts";

const MATCH_GAMES = 100;
/** The target: how many times the earlier time a move may take. */
const MAX_RATIO = 1.2;

async function aiIn(checkout: string): Promise<Level> {
  const levels = pathToFileURL(join(resolve(checkout), "players/battleships/ai/levels.ts"));
  return (await import(levels.href)).LEVELS.get("ai");
}

async function aiAt(revision: string): Promise<Level> {
  const folder = await Deno.makeTempDir();
  const archive = join(folder, "source.tar");
  try {
    await run("git", "-C", ROOT, "archive", "--output", archive, revision, "lib", "players");
    await run("tar", "-xf", archive, "-C", folder);
    return await aiIn(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

async function run(command: string, ...args: string[]): Promise<void> {
  const { success } = await new Deno.Command(command, { args }).spawn().status;
  if (!success) throw new Error(`${command} ${args.join(" ")} failed.`);
}

/** The time includes placing, learning and the defender's answers. */
async function playMatch(level: Level, learning: boolean, seed: string) {
  const random = new Random(seed);
  const newPlayer = level(random.fork("ai"), { learning });
  const before = cpuUsage();
  let shots = 0;
  for (let game = 0; game < MATCH_GAMES; game++) {
    const player = newPlayer("bench");
    await player.placeFleet(new AbortController().signal);
    shots += await shotsToSink(player, LAYOUTS.Uniform!(random));
  }
  const { user, system } = cpuUsage(before);
  return { shots: shots / MATCH_GAMES, msAMove: (user + system) / 1000 / shots };
}

const [source, matches = "10"] = Deno.args;
if (source === undefined) throw new Error("Name a checkout or a git revision to compare with.");
const earlier = await (existsSync(source) ? aiIn(source) : aiAt(source));

heading(
  "Games",
  "Earlier, CPU ms a move",
  "Now",
  "Ratio",
  `At most ${MAX_RATIO}`,
  "Extra shots now",
);
for (const learning of [false, true]) {
  const [before, now, ratio, extraShots] = [new Mean(), new Mean(), new Mean(), new Mean()];
  for (let match = 0; match <= Number(matches); match++) {
    const old = await playMatch(earlier, learning, `speed ${match}`);
    const current = await playMatch(LEVELS.get("ai")!, learning, `speed ${match}`);
    // The first match only warms up the compiler.
    if (match === 0) continue;
    before.add(old.msAMove);
    now.add(current.msAMove);
    ratio.add(current.msAMove / old.msAMove);
    extraShots.add(current.shots - old.shots);
  }
  const games = learning ? "Matches" : "First games";
  row(
    games,
    before.value.toFixed(3),
    now.value.toFixed(3),
    ratio.format(),
    ratio.value <= MAX_RATIO ? "yes" : "no",
    extraShots.format(),
  );
}
