import { dirname, resolve } from "node:path";
import { Random } from "../../lib/common/random.ts";
import { joinCommand } from "../../lib/programs/command_line.ts";
import { PERMISSIONS } from "../../tools/toolchain.ts";
import { inCheckout, scratchPath } from "./files.ts";
import { inTime, PATIENCE_MS } from "./tools.ts";

export const BINARY = Deno.env.get("BATTLESHIPS_BIN");

/** The program under test: the binary that BATTLESHIPS_BIN names, or else the source. */
export const PROGRAM = BINARY
  ? [resolve(BINARY)]
  : [Deno.execPath(), "run", ...PERMISSIONS, "--quiet", inCheckout("main.ts")];

export const quoted = joinCommand;

export function resultOf(code: number, stdout: string, stderr: string) {
  const json = () => stdout.trim().split("\n").map((line) => JSON.parse(line));
  return { code, stdout, stderr, json };
}

/** A running process, in a folder outside the checkout. */
export class Process {
  stdout = "";
  stderr = "";
  readonly child: Deno.ChildProcess;
  readonly #command: string;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #drained: Promise<unknown>;
  #changed = Promise.withResolvers<void>();
  #isDrained = false;

  constructor(
    [program, ...args]: string[],
    env: Record<string, string> = {},
    cwd = dirname(scratchPath("cwd")),
  ) {
    const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    this.child = new Deno.Command(program!, { args, cwd, env, ...pipes }).spawn();
    this.#command = quoted([program!, ...args]);
    this.#input = this.child.stdin.getWriter();
    this.#drained = Promise.all([this.#collect("stdout"), this.#collect("stderr")]).then(() => {
      this.#isDrained = true;
      this.#changed.resolve();
    });
  }

  async #collect(stream: "stdout" | "stderr") {
    for await (const text of this.child[stream].pipeThrough(new TextDecoderStream())) {
      this[stream] += text;
      this.#changed.resolve();
      this.#changed = Promise.withResolvers();
    }
  }

  #describe() {
    return `${this.#command}, which printed:\n${this.stdout}\n${this.stderr}`;
  }

  /** Waits until the output matches. */
  sees(pattern: RegExp, from = 0) {
    return inTime(this.#match(pattern, from), () => `${pattern} from ${this.#describe()}`);
  }

  async #match(pattern: RegExp, from: number) {
    while (true) {
      const match = pattern.exec(this.stdout.slice(from)) ?? pattern.exec(this.stderr);
      if (match) return match;
      if (this.#isDrained) throw new Error(`No ${pattern} from ${this.#describe()}`);
      await this.#changed.promise;
    }
  }

  /** The port that a server printed. */
  async port() {
    return Number((await this.sees(/join \S+:(\d+)\s/))[1]);
  }

  type(text: string) {
    return this.#input.write(new TextEncoder().encode(text)).catch(() => {});
  }

  endInput() {
    return this.#input.close().catch(() => {});
  }

  async finished() {
    const ending = this.child.status.finally(() => Promise.all([this.#drained, this.endInput()]));
    // A whole tournament may be played in this wait.
    const { code } = await inTime(ending, () => `the end of ${this.#describe()}`, 4 * PATIENCE_MS);
    return resultOf(code, this.stdout, this.stderr);
  }

  stop(signal: Deno.Signal = "SIGINT") {
    try {
      this.child.kill(signal);
    } catch {
      // It has already ended, and its status says how.
    }
    return this.finished();
  }
}

export const start = (...args: string[]) => new Process([...PROGRAM, ...args]);

export const ON_LOOPBACK = ["--host", "127.0.0.1", "--port", "0"];

export const startServer = (...args: string[]) => start("serve", ...ON_LOOPBACK, ...args);

export const run = (...args: string[]) => runWithInput("", ...args);

export async function runWithInput(input: string, ...args: string[]) {
  const process = start(...args);
  await process.type(input);
  await process.endInput();
  return await process.finished();
}

/** A server's flags for a first game in which the client starts. */
export const CLIENT_STARTS = [
  "--seed",
  String([1, 2, 3, 4, 5, 6].find((seed) => new Random(seed).fork("starter 1").below(2) === 1)),
];
