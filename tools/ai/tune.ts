// Improves players/battleships/ai/tuning.json. Arguments: rounds (3), layouts in each (10,000).
//
// Each layout is played twice, with every constant scaled up or down at random and then the other
// way. The differences give all the slopes at once, and a constant moves if its slope is clear.
import { Random } from "../../lib/common/random.ts";
import { Mean } from "../../lib/common/statistics.ts";
import { runJobs } from "../../lib/common/workers.ts";
import { TUNING, type Tuning } from "../../players/battleships/ai/tuning.ts";
import { ROOT } from "../toolchain.ts";
import type { Trial, TrialResult } from "./tune_worker.ts";

const PROBE = 1.8;
const STEP = 1.5;
const CLEAR_SLOPE = 1.3;

const [rounds = 3, layouts = 10_000] = Deno.args.map(Number);
const tuning = { ...TUNING };
const names = Object.keys(tuning) as (keyof Tuning)[];

function* trials(): Generator<Trial> {
  for (let layout = 0; layout < layouts; layout++) {
    const seed = `tune ${Object.values(tuning)} ${layout}`;
    const random = new Random(seed).fork("signs");
    const [up, down] = [{ ...tuning }, { ...tuning }];
    for (const name of names) {
      const factor = random.pick([PROBE, 1 / PROBE]);
      up[name] *= factor;
      down[name] /= factor;
    }
    yield { seed, up, down };
  }
}

for (let round = 1; round <= rounds; round++) {
  const slopes = new Map(names.map((name) => [name, new Mean()]));
  await runJobs<Trial, TrialResult>(new URL("./tune_worker.ts", import.meta.url), trials(), {
    size: navigator.hardwareConcurrency,
    onResult({ up, down, difference }) {
      for (const [name, slope] of slopes) {
        slope.add(up[name] > down[name] ? difference : -difference);
      }
    },
  });
  console.log(`Round ${round}: extra shots with the constant raised`);
  for (const [name, slope] of slopes) {
    const before = tuning[name];
    if (Math.abs(slope.value) > CLEAR_SLOPE * slope.standardError) {
      tuning[name] = Number((before * STEP ** -Math.sign(slope.value)).toPrecision(2));
    }
    console.log(
      `  ${name.padEnd(16)}${slope.format(3).padStart(15)}   ${before} → ${tuning[name]}`,
    );
  }
  const json = `${JSON.stringify(tuning, null, 2)}\n`;
  await Deno.writeTextFile(`${ROOT}players/battleships/ai/tuning.json`, json);
}
