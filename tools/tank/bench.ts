// Prints the figures of docs/tank-ai.md. Flags: --scale 0.1 (fewer games), --seed NAME, --workers N,
// --only PATTERN (just the measurements whose label matches).
import { parseArgs } from "node:util";
import { Random } from "../../lib/common/random.ts";
import { Mean, percentile } from "../../lib/common/statistics.ts";
import { runJobs } from "../../lib/common/workers.ts";
import { TankGame } from "../../lib/tank/engine/game.ts";
import type { LoggedEvent } from "../../lib/tank/rules/record.ts";
import { PRESETS, type Rules } from "../../lib/tank/rules/rules.ts";
import { generateSetup } from "../../lib/tank/rules/setup.ts";
import { World } from "../../lib/tank/rules/world.ts";
import { strongestTank } from "../../players/tank/ai/strongest.ts";
import type { Trial, TrialResult } from "./bench_worker.ts";
import { FAMILIES, oddRules } from "./odd_rules.ts";

const { values: flags } = parseArgs({
  args: Deno.args,
  options: {
    scale: { type: "string", default: "1" },
    seed: { type: "string", default: "report" },
    workers: { type: "string", default: `${navigator.hardwareConcurrency}` },
    only: { type: "string", default: "" },
  },
});
const { seed } = flags;
const isWanted = (label: string): boolean => new RegExp(flags.only).test(label);

function timed(work: () => void): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

function printSpeed(): void {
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
    console.log(
      `A 15-minute game, ${label}: ${slowest.toFixed(0)} ms (slowest of ${times.length})`,
    );
  }
}

interface Measurement {
  /** The player that is measured, and then its rivals. */
  readonly field: readonly string[];
  readonly games: number;
  readonly rules: (game: number) => Rules;
  /** The least share of wins that will do, in percent. */
  readonly target?: number;
}

/** Prints one line, and gives the share of wins in percent. */
async function measure(
  name: string,
  { field, games, rules, target }: Measurement,
): Promise<number> {
  const [subject, ...rivals] = field;
  const label = `${subject} against ${rivals.join(", ")}, ${name}`;
  if (!isWanted(label)) return NaN;
  const count = Math.ceil(games * Number(flags.scale));
  const trials = Array.from({ length: count }, (_, game): Trial => {
    const seat = game % field.length;
    const players = new Random(game).shuffled(rivals).toSpliced(seat, 0, subject!);
    return { seed: `${seed} ${game}`, rules: rules(game), players, seat };
  });
  const [wins, survivals, decisions] = [new Mean(), new Mean(), [] as number[]];
  await runJobs<Trial, TrialResult>(new URL("./bench_worker.ts", import.meta.url), trials, {
    size: Number(flags.workers),
    onResult({ share, hasSurvived, decisionsMs }) {
      wins.add(100 * share);
      survivals.add(100 * Number(hasSurvived));
      decisions.push(...decisionsMs);
    },
  });
  const aim = target
    ? ` (target ${target.toFixed(1)}%${wins.value < target ? ", missed" : ""})`
    : "";
  console.log(
    `${label}: wins ${wins.format(1)}%${aim} and survives ${survivals.format(1)}% of ${count} ` +
      `games; 99% of decisions take under ${percentile(decisions, 0.99).toFixed(1)} ms`,
  );
  return wins.value;
}

const [GREEDY, HUNTER] = ["ai:greedy", "ai:hunter"];
/** How far, in points, the wins under a family of rules may fall below those under the presets. */
const MOST_DROP = 10;

if (isWanted("speed")) printSpeed();

for (const preset of ["documented", "original"] as const) {
  const rules = (): Rules => ({ ...PRESETS[preset], size: 20 });
  const fields: Omit<Measurement, "rules">[] = [
    { field: ["ai", HUNTER], games: 200, target: 90 },
    { field: ["ai", GREEDY, GREEDY, GREEDY, GREEDY], games: 200, target: 90 },
    {
      field: ["ai", HUNTER, GREEDY, HUNTER, GREEDY],
      games: preset === "original" ? 500 : 200,
      target: 70,
    },
    // The hunter is measured only to show that it is worth beating.
    { field: [HUNTER, GREEDY], games: 50 },
  ];
  for (const field of fields) await measure(`${preset} rules`, { ...field, rules });
}

// The game of `tank play --bots 1`. It is short enough to show any weakness.
const duel = { field: ["ai", GREEDY], games: 400 };
const short = (preset: Rules): Rules => ({ ...preset, size: 20, durationMs: 180_000 });
await measure("three minutes", {
  ...duel,
  games: 1000,
  rules: () => short(PRESETS.documented),
  target: 80,
});
await measure("three minutes", {
  ...duel,
  field: ["ai", "hesitant"],
  target: 80,
  rules: () => short(PRESETS.documented),
});

/** Each preset in turn, from each of the two seats. */
const baseOf = (game: number): Rules => short(game % 4 < 2 ? PRESETS.documented : PRESETS.original);
const usual = await measure("odd rules: none", { ...duel, rules: baseOf });
for (const [name, family] of Object.entries(FAMILIES)) {
  const rules = (game: number): Rules =>
    oddRules(baseOf(game), family, new Random(`${seed} rules ${game}`));
  await measure(`odd rules: ${name}`, { ...duel, rules, target: usual - MOST_DROP });
}
