// Brings Deno 1.41 up to what the source expects. Only the offline binary runs this.
import { Buffer } from "node:buffer";
import process from "node:process";

Object.assign(globalThis, { process, Buffer });

Object.defineProperty(Deno, "build", { value: { ...Deno.build, standalone: true } });

// The old runtime can only wait for a lock. A wait that does not end at once stands for "no", and is
// kept for the next try.
const lockWaits = new WeakMap<Deno.FsFile, Promise<boolean>>();
Deno.FsFile.prototype.tryLock = function (this: Deno.FsFile, exclusive?: boolean) {
  if (!lockWaits.has(this)) lockWaits.set(this, this.lock(exclusive).then(() => true, () => false));
  const timeUp = new Promise<boolean>((resolve) => setTimeout(resolve, 200, false));
  return Promise.race([lockWaits.get(this)!, timeUp]);
};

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
  constructor(program: string | URL, options: Deno.CommandOptions = {}) {
    const args = [String(program), ...options.args ?? []];
    super(options.detached ? "setsid" : program, options.detached ? { ...options, args } : options);
  }
};
