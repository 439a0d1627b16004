// Prints the tables of docs/ai.md. Flags: --scale 0.1 (fewer games), --seed NAME, --plot FILE,
// --only PATTERN (just the measurements whose label matches).
import { parseArgs } from "node:util";
import { render } from "preact-render-to-string";
import { Random } from "../../lib/common/random.ts";
import { Mean, percentile } from "../../lib/common/statistics.ts";
import { runJobs } from "../../lib/common/workers.ts";
import { LEVELS } from "../../players/battleships/ai/levels.ts";
import type { Batch, BatchResult } from "./bench_worker.ts";
import { LAYOUTS } from "../../players/battleships/layouts.ts";
import { finishedPlot } from "../../players/battleships/coach/finished_plot.tsx";
import { HABITS } from "./opponents.ts";
import { findHideouts } from "./rivals.ts";
import { heading, row } from "./table.ts";

const { values: flags } = parseArgs({
  args: Deno.args,
  options: {
    scale: { type: "string", default: "1" },
    seed: { type: "string", default: "report" },
    only: { type: "string", default: "" },
    plot: { type: "string" },
  },
});

const moveTimes = new Map([...LEVELS.keys()].map((level) => [level, [] as number[]]));
const firstUniformGames = new Map([...LEVELS.keys()].map((level) => [level, [] as number[]]));

let hideouts: number[] | undefined;

type Unseeded<T> = T extends unknown ? Omit<T, "seed"> : never;

/** Plays `count` batches of 100 games, and gives the mean with its standard error. */
async function measure(subject: Unseeded<Batch>, count: number): Promise<string> {
  const label = Object.values(subject).join(" ");
  if (!new RegExp(flags.only).test(label)) return "";
  if (subject.kind === "rival") hideouts ??= await findHideouts(new Random(flags.seed));
  const batches = Array.from(
    { length: Math.max(2, Math.round(count * Number(flags.scale))) },
    (_, index): Batch => ({ ...subject, hideouts, seed: `${flags.seed} ${label} ${index}` }),
  );
  const mean = new Mean();
  await runJobs<Batch, BatchResult>(new URL("./bench_worker.ts", import.meta.url), batches, {
    size: navigator.hardwareConcurrency,
    onResult({ batch, scores, moveTimes: times }) {
      // The games of a match depend on each other, so the match is the sample.
      if (batch.kind === "match") mean.add(scores.reduce((a, b) => a + b) / scores.length);
      else scores.forEach((score) => mean.add(score));
      if (!("layout" in batch) || batch.layout !== "Uniform") return;
      moveTimes.get(batch.level)!.push(...times);
      if (batch.kind === "first") firstUniformGames.get(batch.level)!.push(...scores);
    },
  });
  return mean.format();
}

const simpleLevels = [...LEVELS.keys()].filter((level) => level !== "ai");

heading(
  "Layouts",
  "`ai`, first game",
  "`ai`, match",
  ...simpleLevels.map((level) => `\`${level}\``),
);
for (const layout of Object.keys(LAYOUTS)) {
  const count = layout === "Uniform" ? 200 : 30;
  const cells = [
    await measure({ level: "ai", kind: "first", layout }, count),
    await measure({ level: "ai", kind: "match", layout }, count),
  ];
  for (const level of simpleLevels) {
    cells.push(await measure({ level, kind: "first", layout }, count));
  }
  row(layout, ...cells);
}

heading("Habit", "`ai`, first game", "`ai`, match");
for (const layout of Object.keys(HABITS)) {
  const first = await measure({ level: "ai", kind: "first", layout }, 10);
  row(layout, first, await measure({ level: "ai", kind: "match", layout }, 10));
}

heading("Measure", "Result");
for (const level of ["ai", "ai:density"]) {
  row(`Classic fleet, \`${level}\`: shots`, await measure({ level, kind: "classic" }, 400));
}
for (const [rival, placesUniformly] of [["ai:density", false], ["ai", true]] as const) {
  const name = `\`${rival}\`${placesUniformly ? " placing uniformly" : ""}`;
  const wins = await measure({ level: "ai", kind: "duel", rival, placesUniformly }, 60);
  row(`Games of 100 won against ${name}`, wins);
}

heading("Rival", "Games", "It wins, of 100");
for (
  const [rival, isMatch] of [
    ["simple", false],
    ["studied", false],
    ["ai:density", false],
    ["studied", true],
    ["counting", true],
    ["baiting", true],
  ] as const
) {
  const wins = await measure({ level: "ai", kind: "rival", rival, isMatch }, isMatch ? 20 : 50);
  row(rival, isMatch ? "Matches" : "First games", wins);
}

heading("Level", "Mean ms a move", "99th percentile");
for (const [level, times] of moveTimes) {
  if (times.length === 0) continue;
  const mean = times.reduce((a, b) => a + b) / times.length;
  row(`\`${level}\``, mean.toFixed(3), percentile(times, 0.99).toFixed(3));
}

if (flags.plot) await Deno.writeTextFile(flags.plot, render(finishedPlot([...firstUniformGames])));
