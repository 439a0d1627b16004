// Prints the tables of docs/ai.md. Flags: --scale 0.1 (fewer games), --seed NAME, --plot FILE,
// --only PATTERN (just the measurements whose label matches), --workers N.
import { parseArgs } from "node:util";
import { render } from "preact-render-to-string";
import { formatShip } from "../../lib/battleships/rules/ship.ts";
import { Mean, meanOf, percentile } from "../../lib/common/statistics.ts";
import { runJobs } from "../../lib/common/workers.ts";
import { LEVELS } from "../../players/battleships/ai/levels.ts";
import type { Batch, BatchResult } from "./bench_worker.ts";
import { LAYOUTS } from "../../players/battleships/layouts.ts";
import { finishedPlot } from "../../players/battleships/coach/finished_plot.tsx";
import { HABITS } from "./opponents.ts";
import type { Hideout } from "./hideouts.ts";
import { heading, row } from "./table.ts";

const { values: flags } = parseArgs({
  args: Deno.args,
  options: {
    scale: { type: "string", default: "1" },
    seed: { type: "string", default: "report" },
    only: { type: "string", default: "" },
    plot: { type: "string" },
    workers: { type: "string", default: String(navigator.hardwareConcurrency) },
  },
});

const SEARCHES = 6;
/** A longer search finds harder layouts, so this is the same at every scale. */
const SEARCH_GAMES = 3000;

/** By a measurement's label. */
const TARGETS: [label: RegExp, bound: "at most" | "at least", limit: number][] = [
  [/^ai (first|match) Uniform$/, "at most", 49.6],
  [/^ai hideout \d+$/, "at most", 58],
  [/^ai hideouts$/, "at most", 54],
  [/^ai duel ai:density /, "at least", 90],
  [/^ai rival ai:density false$/, "at most", 38],
  [/^ai rival \S+ true$/, "at most", 40],
];

const moveTimes = new Map([...LEVELS.keys()].map((level) => [level, [] as number[]]));
const firstUniformGames = new Map([...LEVELS.keys()].map((level) => [level, [] as number[]]));

const means = new Map<string, Mean>();
const hideouts: Hideout[] = [];

type Unseeded<T> = T extends unknown ? Omit<T, "seed"> : never;

function run(batches: Batch[], onResult: (result: BatchResult) => void): Promise<void> {
  const worker = new URL("./bench_worker.ts", import.meta.url);
  return runJobs(worker, batches, { size: Number(flags.workers), onResult });
}

/** The searches share no games with the measurements, so their luck does not count. */
function findHideouts(): Promise<void> {
  const searches = Array.from({ length: SEARCHES }, (_, n): Batch => (
    { level: "ai", kind: "search", games: SEARCH_GAMES, seed: `${flags.seed} search ${n}` }
  ));
  return run(searches, ({ batch, hideout }) => {
    hideouts[searches.findIndex(({ seed }) => seed === batch.seed)] = hideout!;
  });
}

/** Plays `count` batches, and gives the mean with its standard error. */
async function measure(subject: Unseeded<Batch>, count: number): Promise<string> {
  const label = Object.values(subject).join(" ");
  if (!new RegExp(flags.only).test(label)) return "";
  const needsHideouts = ["hideout", "hideouts", "rival"].includes(subject.kind);
  if (needsHideouts && hideouts.length === 0) await findHideouts();
  const batches = Array.from(
    { length: Math.max(2, Math.round(count * Number(flags.scale))) },
    (_, index): Batch => ({ ...subject, hideouts, seed: `${flags.seed} ${label} ${index}` }),
  );
  const mean = new Mean();
  await run(batches, ({ batch, scores, moveTimes: times }) => {
    // The games of a match depend on each other, so the match is the sample.
    if (batch.kind === "match" || batch.kind === "hideouts") mean.add(meanOf(scores).value);
    else scores.forEach((score) => mean.add(score));
    if (!("layout" in batch) || batch.layout !== "Uniform") return;
    moveTimes.get(batch.level)!.push(...times);
    if (batch.kind === "first") firstUniformGames.get(batch.level)!.push(...scores);
  });
  means.set(label, mean);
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
  row(`Classic fleet, \`${level}\`: shots`, await measure({ level, kind: "classic" }, 200));
}
for (const [rival, placesUniformly] of [["ai:density", false], ["ai", true]] as const) {
  const name = `\`${rival}\`${placesUniformly ? " placing uniformly" : ""}`;
  const wins = await measure({ level: "ai", kind: "duel", rival, placesUniformly }, 30);
  row(`Games of 100 won against ${name}`, wins);
}

heading("Layout found", "`ai`, first game");
for (let index = 0; index < SEARCHES; index++) {
  const shots = await measure({ level: "ai", kind: "hideout", index }, 10);
  row(hideouts[index]?.map(formatShip).join(", ") ?? "", shots);
}
const found = [...means].filter(([label]) => /^ai hideout \d+$/.test(label));
if (found.length > 1) row("Their mean", meanOf(found.map(([, { value }]) => value)).format());
heading("Layouts found", "`ai`, match of 20");
row("All, turned and mirrored", await measure({ level: "ai", kind: "hideouts" }, 150));

heading("Rival", "Games", "It wins, of 100");
for (
  const [rival, isMatch] of [
    ["studied", false],
    ["ai:density", false],
    ["counting", true],
    ["baiting", true],
  ] as const
) {
  const wins = await measure({ level: "ai", kind: "rival", rival, isMatch }, isMatch ? 10 : 30);
  row(rival, isMatch ? "Matches" : "First games", wins);
}

heading("Level", "Mean ms a move", "99th percentile");
for (const [level, times] of moveTimes) {
  if (times.length === 0) continue;
  const mean = times.reduce((a, b) => a + b) / times.length;
  row(`\`${level}\``, mean.toFixed(3), percentile(times, 0.99).toFixed(3));
}

heading("Measurement", "Result", "Target", "Met");
for (const [label, mean] of means) {
  for (const [, bound, limit] of TARGETS.filter(([pattern]) => pattern.test(label))) {
    const isMet = bound === "at most" ? mean.value <= limit : mean.value >= limit;
    row(label, mean.format(), `${bound} ${limit}`, isMet ? "yes" : "no");
  }
}

if (flags.plot) await Deno.writeTextFile(flags.plot, render(finishedPlot([...firstUniformGames])));
