import { percentile } from "../../lib/common/statistics.ts";

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Takes measurements in turn, so that all meet the same machine, and gives their medians. */
export async function medians(
  rounds: number,
  ...works: (() => Promise<unknown>)[]
): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, work] of works.entries()) times[index]!.push(await timed(work));
  }
  return times.map((samples) => percentile(samples, 0.5));
}
