import { Failure } from "../../lib/common/errors.ts";
import { ROOT } from "../toolchain.ts";

const binary = Deno.env.get("BATTLESHIPS_BIN");
const KEPT_CHARACTERS = 20_000;

/** The program being measured, as a process: the source, or the binary that BATTLESHIPS_BIN names. */
export class Subject {
  readonly child: Deno.ChildProcess;
  /** The port that a server printed. */
  readonly port: Promise<number>;
  /** What it printed. A server goes on printing, so only the start of that is kept. */
  output = "";

  constructor(...args: string[]) {
    const [program, ...rest] = binary ? [binary] : [Deno.execPath(), "run", "-A", `${ROOT}main.ts`];
    this.child = new Deno.Command(program!, {
      args: [...rest, ...args],
      stdout: "piped",
      stderr: "null",
    }).spawn();
    this.port = new Promise((resolve) => this.#readOutput(resolve));
  }

  static server(...args: string[]): Subject {
    return new Subject(...args, "--host", "127.0.0.1", "--port", "0");
  }

  /** Resident memory now, or at its highest so far. Linux only. */
  mebibytes(when: "now" | "peak"): number {
    const status = Deno.readTextFileSync(`/proc/${this.child.pid}/status`);
    return Number(
      new RegExp(`${when === "now" ? "VmRSS" : "VmHWM"}:\\s+(\\d+)`).exec(status)?.[1] ?? 0,
    ) / 1024;
  }

  get descriptors(): number {
    return [...Deno.readDirSync(`/proc/${this.child.pid}/fd`)].length;
  }

  async succeeded(): Promise<void> {
    const { success } = await this.child.status;
    if (!success) throw new Failure("The command being measured failed.");
  }

  /** Waits for a command to succeed, and gives its time and peak memory. */
  async finished(): Promise<{ seconds: number; mebibytes: number }> {
    const started = performance.now();
    let mebibytes = 0;
    const sampler = setInterval(() => {
      try {
        mebibytes = Math.max(mebibytes, this.mebibytes("peak"));
      } catch {
        // It has just exited.
      }
    }, 20);
    await this.succeeded().finally(() => clearInterval(sampler));
    return { seconds: (performance.now() - started) / 1000, mebibytes };
  }

  async stop(): Promise<void> {
    this.child.kill("SIGKILL");
    await this.child.status;
  }

  async #readOutput(onPort: (port: number) => void): Promise<void> {
    let isServer = false;
    for await (const text of this.child.stdout.pipeThrough(new TextDecoderStream())) {
      if (isServer && this.output.length > KEPT_CHARACTERS) continue;
      this.output += text;
      const port = /join 127.0.0.1:(\d+)\s/.exec(this.output)?.[1];
      isServer = port !== undefined;
      if (isServer) onPort(Number(port));
    }
  }
}

export interface Measurement {
  readonly name: string;
  readonly result: string;
  readonly baseline: string;
  readonly target: string;
  readonly isMet: boolean;
}
