// Brings Deno 1.41 up to what the source expects. Only the offline binary runs this.
import { Buffer } from "node:buffer";
import process from "node:process";

Object.assign(globalThis, { process, Buffer });

Object.defineProperty(Deno, "build", { value: { ...Deno.build, standalone: true } });

interface OldDeno {
  run(options: { cmd: string[]; stdin: number }): {
    status(): Promise<{ success: boolean }>;
    close(): void;
  };
}

// The old runtime can only wait for a lock, and cannot give up. So flock takes it on our own open
// file, where it stays until we close that. Only `Deno.run` can hand a child an open file.
Deno.FsFile.prototype.tryLock = async function (this: { rid: number }, exclusive?: boolean) {
  const cmd = ["flock", "--nonblock", exclusive ? "--exclusive" : "--shared", "0"];
  const child = (Deno as unknown as OldDeno).run({ cmd, stdin: this.rid });
  return (await child.status().finally(() => child.close())).success;
};

// Its own unlocking would end the program, for want of a flag. Closing the file lets go too.
Deno.FsFile.prototype.unlockSync = () => {};

// After a prompt, the old node:process leaves a read of standard input pending, and that read would
// swallow the next key. So the newest reader takes over a read that is already under way.
const readStdin = Deno.stdin.read.bind(Deno.stdin);
let newestReader: ((bytes: Uint8Array | null) => void) | undefined;
Deno.stdin.read = (buffer) =>
  new Promise((resolve) => {
    const isUnderWay = newestReader !== undefined;
    newestReader = (bytes) => {
      newestReader = undefined;
      if (bytes) buffer.set(bytes);
      resolve(bytes && bytes.length);
    };
    if (isUnderWay) return;
    const chunk = new Uint8Array(Math.min(buffer.length, 1024));
    readStdin(chunk).catch(() => null).then((count) =>
      newestReader?.(count === null ? null : chunk.subarray(0, count))
    );
  });

// The old runtime ignores `detached`, so setsid makes the new process group instead.
Deno.Command = class extends Deno.Command {
  readonly #isDetached: boolean;

  constructor(program: string | URL, options: Deno.CommandOptions = {}) {
    const args = [String(program), ...options.args ?? []];
    super(options.detached ? "setsid" : program, options.detached ? { ...options, args } : options);
    this.#isDetached = options.detached ?? false;
  }

  override spawn(): Deno.ChildProcess {
    const child = super.spawn();
    if (this.#isDetached) waitForGroup(child.pid);
    return child;
  }
};

/** A signal for the group would be lost if it were sent before setsid had made that. */
function waitForGroup(pid: number): void {
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  while (true) {
    const stat = Deno.readTextFileSync(`/proc/${pid}/stat`);
    const [state, , group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (state === "Z" || Number(group) === pid) return;
    Atomics.wait(neverSet, 0, 0, 0.2);
  }
}
