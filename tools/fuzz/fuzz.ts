// Feeds mutated inputs to every parser. Arguments: inputs for each (1,000,000), a seed, and the
// names of the only targets to run.
import { Buffer } from "node:buffer";
import { Failure } from "../../lib/common/errors.ts";
import { Random } from "../../lib/common/random.ts";
import type { Target } from "./target.ts";
import { TARGETS } from "./targets.ts";

const AWKWARD_VALUES = [
  "0",
  "-1",
  "1",
  "4",
  "9",
  "10",
  "49",
  "50",
  "99999",
  "1e999",
  "0.5",
  "4294967296",
]
  .concat(["null", "true", "[]", "{}", '""', '"__proto__"', '"constructor"', '"\\u001b"']);

type Mutation = (input: string, at: number, random: Random) => string;

/** Inputs are handled as Latin-1 text, in which a character is a byte. */
const MUTATIONS: Mutation[] = [
  (input, at, random) =>
    input.slice(0, at) + String.fromCharCode(random.below(256)) + input.slice(at + 1),
  (input, at, random) =>
    input.slice(0, at) + String.fromCharCode(random.below(24)) + input.slice(at + 1),
  (input, at, random) => input.slice(0, at) + input.slice(at + 1 + random.below(8)),
  (input, at) => input.slice(0, at),
  (input, at, random) => {
    const from = random.below(input.length);
    const piece = input.slice(from, from + 1 + random.below(12));
    return input.slice(0, at) + piece.repeat(random.pick([1, 1, 1, 2, 100])) + input.slice(at);
  },
  // The rest keep the syntax whole, so that they reach the code behind the parser.
  (input, at, random) =>
    input.slice(0, at) + input.slice(at).replace(/\d+/, random.pick(AWKWARD_VALUES)),
  (input, at, random) =>
    input.slice(0, at) + input.slice(at).replace(/\d/, String(random.below(10))),
  (input, at, random) =>
    input.slice(0, at) +
    input.slice(at).replace(/(?<=:)("[^"]*"|\[[^[\]]*\])/, random.pick(AWKWARD_VALUES)),
  (input, _, random) => {
    const lines = input.split(/(?<=[\n#])/);
    return lines.toSpliced(random.below(lines.length), random.below(2), random.pick(lines)).join(
      "",
    );
  },
];

export interface FuzzReport {
  readonly accepted: number;
  readonly refused: number;
  readonly slowestMs: number;
}

/** Throws, with the input, if the target fails in any way but a clear refusal. */
export function fuzz({ seeds, run }: Target, inputs: number, random: Random): FuzzReport {
  const texts = seeds.map((seed) => String.fromCharCode(...seed));
  let refused = 0, slowestMs = 0;
  for (let count = 0; count < inputs; count++) {
    let input = random.pick(texts);
    for (let changes = random.between(1, 3); changes > 0; changes--) {
      input = random.pick(MUTATIONS)(input, random.below(input.length), random);
    }
    const bytes = Buffer.from(input, "latin1");
    const started = performance.now();
    try {
      run(bytes);
    } catch (error) {
      // deno-lint-ignore no-control-regex
      const isClear = error instanceof Failure && !/[\x00-\x09\x0b-\x1f]/.test(error.message);
      if (!isClear) throw new Error(`Input ${count}: ${JSON.stringify(input)}`, { cause: error });
      refused++;
    }
    slowestMs = Math.max(slowestMs, performance.now() - started);
  }
  return { accepted: inputs - refused, refused, slowestMs };
}

if (import.meta.main) {
  const [inputs = "1000000", seed = "1", ...names] = Deno.args;
  for (const name of names.length > 0 ? names : Object.keys(TARGETS)) {
    const target = TARGETS[name];
    if (!target) throw new Failure(`There is no target called ${name}.`);
    const { accepted, refused, slowestMs } = fuzz(
      target,
      Number(inputs),
      new Random(seed).fork(name),
    );
    const memory = (Deno.memoryUsage().rss / 2 ** 20).toFixed(0);
    console.log(
      `${name}: ${accepted} accepted, ${refused} refused, slowest ${
        slowestMs.toFixed(0)
      } ms, ${memory} MiB`,
    );
  }
}
