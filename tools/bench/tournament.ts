import { parseResults, RESULTS_FORMAT } from "../../lib/tournament/results.ts";
import { BATTLESHIPS } from "../../lib/battleships/referee/tournament_game.ts";
import { Log, logAt } from "../../lib/common/log.ts";
import { type Measurement, Subject } from "./subject.ts";

const GAMES = 3000;
const MILLION = 1_000_000;

export async function tournament(): Promise<Measurement[]> {
  const folder = await Deno.makeTempDir();
  const log = (games: number, jobs: number): string => `${folder}/${games}-${jobs}.jsonl`;
  const play = (games: number, jobs: number): ReturnType<Subject["finished"]> =>
    new Subject(
      "tournament",
      "ai",
      "ai:density",
      "--games",
      `${games}`,
      "--jobs",
      `${jobs}`,
      "--results",
      log(games, jobs),
    ).finished();
  const describe = (run: { seconds: number; mebibytes: number }): string =>
    `${run.seconds.toFixed(1)} s, ${run.mebibytes.toFixed(0)} MiB`;
  try {
    const [one, two, tenfold] = [
      await play(GAMES, 1),
      await play(GAMES, 2),
      await play(10 * GAMES, 2),
    ];
    const small = await new Subject("tournament", "report", log(GAMES, 2)).finished();
    await repeatToMillion(log(GAMES, 2), `${folder}/million.jsonl`);
    const report = await new Subject("tournament", "report", `${folder}/million.jsonl`).finished();
    return [{
      name: "A tournament of 3,000 games on two jobs",
      result: `${describe(two)}, ${(one.seconds / two.seconds).toFixed(2)}× as fast`,
      baseline: `one job: ${describe(one)}`,
      target: "≥ 1.7×",
      isMet: one.seconds >= 1.7 * two.seconds,
    }, {
      name: "Ten times the games",
      result: `${describe(tenfold)}, ${(tenfold.seconds / two.seconds).toFixed(1)}× as long`,
      baseline: describe(two),
      target: "≤ 11×, memory within 25%",
      isMet: tenfold.seconds <= 11 * two.seconds && tenfold.mebibytes <= 1.25 * two.mebibytes,
    }, {
      name: "A report on a million games",
      result: describe(report),
      baseline: `3,000 games: ${describe(small)}`,
      target: "under 30 s and 500 MB",
      isMet: report.seconds < 30 && report.mebibytes * 2 ** 20 < 500e6,
    }];
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Real games, repeated under new numbers. */
async function repeatToMillion(from: string, to: string): Promise<void> {
  const entries = [...parseResults(logAt(from), [BATTLESHIPS])];
  const results = entries.flatMap(({ result }) => result ?? []).sort((a, b) => a.game - b.game);
  const [header] = entries;
  const file = await Log.open(to, RESULTS_FORMAT);
  file.append({ ...RESULTS_FORMAT, tournament: { ...header!.header.tournament, games: MILLION } });
  for (let game = 1; game <= MILLION; game++) {
    file.append({ ...results[(game - 1) % results.length], game });
  }
  file.close();
}
