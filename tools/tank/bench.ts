// Prints the figures of docs/tank-ai.md. Arguments: the number of games (500), and a seed.
import { Random } from "../../lib/common/random.ts";
import { Mean, percentile } from "../../lib/common/statistics.ts";
import { runJobs } from "../../lib/common/workers.ts";
import { TankGame } from "../../lib/tank/engine/game.ts";
import type { LoggedEvent } from "../../lib/tank/rules/record.ts";
import { PRESETS } from "../../lib/tank/rules/rules.ts";
import { generateSetup } from "../../lib/tank/rules/setup.ts";
import { World } from "../../lib/tank/rules/world.ts";
import { strongestTank } from "../../players/tank/ai/strongest.ts";
import type { Trial, TrialResult } from "./bench_worker.ts";

const [games = "500", seed = "report"] = Deno.args;

function timed(work: () => void): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

const times = Array.from({ length: 5 }, (_, game) => {
  const random = new Random(`${seed} speed ${game}`);
  const setup = generateSetup(PRESETS.documented, random);
  const events: LoggedEvent[] = [];
  const bots = Array.from({ length: 5 }, () => ({ name: "ai", player: strongestTank() }));
  const played = timed(() =>
    new TankGame(setup, { random, bots, onEvent: (event) => events.push(event) }).simulate()
  );
  const alone = timed(() => {
    const world = new World(setup, bots.length);
    for (const event of events) {
      if (event.type !== "command") continue;
      world.advance(event.at);
      world.command(event.seat, event.command);
    }
    world.advance(Infinity);
  });
  return { played, alone };
});
for (const [label, key] of [["the world alone", "alone"], ["five ai", "played"]] as const) {
  const slowest = percentile(times.map((time) => time[key]), 1);
  console.log(`A 15-minute game, ${label}: ${slowest.toFixed(0)} ms (slowest of ${times.length})`);
}

const [GREEDY, HUNTER] = ["ai:greedy", "ai:hunter"];
/** The player that is measured, and then its rivals. */
const FIELDS = [
  ["ai", HUNTER],
  ["ai", GREEDY, GREEDY, GREEDY, GREEDY],
  ["ai", HUNTER, GREEDY, HUNTER, GREEDY],
  [HUNTER, GREEDY],
];

for (const [subject, ...rivals] of FIELDS) {
  for (const preset of ["documented", "original"] as const) {
    // The hunter is measured only to show that it is worth beating.
    const count = Math.ceil(Number(games) / (subject === HUNTER ? 5 : 1));
    const trials = Array.from({ length: count }, (_, game): Trial => {
      const seat = game % (rivals.length + 1);
      const players = new Random(game).shuffled(rivals).toSpliced(seat, 0, subject!);
      return { seed: `${seed} ${game}`, preset, players, seat };
    });
    const [wins, survivals, decisions] = [new Mean(), new Mean(), [] as number[]];
    await runJobs<Trial, TrialResult>(new URL("./bench_worker.ts", import.meta.url), trials, {
      size: navigator.hardwareConcurrency,
      onResult({ share, hasSurvived, decisionsMs }) {
        wins.add(100 * share);
        survivals.add(100 * Number(hasSurvived));
        decisions.push(...decisionsMs);
      },
    });
    console.log(
      `${subject} against ${rivals.join(", ")}, ${preset} rules: wins ${wins.format(1)}% and ` +
        `survives ${survivals.format(1)}% of ${count} games; 99% of decisions take under ` +
        `${percentile(decisions, 0.99).toFixed(1)} ms`,
    );
  }
}
