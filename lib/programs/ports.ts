// The policy for programs that have a port built in. Outside a sandbox, only one of them can play
// at a time, across every run of battleships on the machine.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { waitForLock } from "../common/file_lock.ts";
import { sleep, within } from "../common/wait.ts";
import type { Listener, Reach } from "../net/network.ts";
import { PortInUse } from "../net/sockets.ts";
import type { Transport } from "../net/transport.ts";
import type { Launch } from "./launch.ts";
import type { Machine } from "./machine.ts";

/** How long a built-in port is waited for, if something else has it. */
const PORT_WAIT_MS = 2000;
const PORT_RETRY_MS = 50;
const SERVER_CLOSE_MS = 200;

export function hasFixedPort({ fixedPort, fixedCallback }: Launch): boolean {
  return fixedPort !== undefined || fixedCallback !== undefined;
}

export interface Reservation {
  /** `shared`: its programs might dial the port, but nobody is to answer there. */
  readonly use: "exclusive" | "shared" | "none";
  readonly signal: AbortSignal;
}

/** Runs `work` once no other run is using the game's usual port in a way that conflicts. */
export async function withUsualPort<T>(
  port: number,
  { use, signal }: Reservation,
  work: () => Promise<T>,
): Promise<T> {
  const file = use === "none" ? undefined : openLockFile(port);
  try {
    if (file) await waitForLock(file, { isExclusive: use === "exclusive", signal });
    return await work();
  } finally {
    file?.close();
  }
}

function openLockFile(port: number): Deno.FsFile | undefined {
  const path = join(tmpdir(), `battleships-port-${port}.lock`);
  // Reading is enough to lock it, and is all that another user's file allows.
  for (const options of [{ read: true }, { write: true, create: true }]) {
    try {
      return Deno.openSync(path, options);
    } catch {
      // With no lock, a clash still shows as a port in use.
    }
  }
}

/** Listens on the program's built-in port, once that is free, or else on any free port. */
export async function listenFor(
  machine: Machine,
  { fixedPort = 0, usesOwnName }: Pick<Launch, "fixedPort"> & Reach,
  signal: AbortSignal,
): Promise<Listener> {
  const deadline = performance.now() + PORT_WAIT_MS;
  while (true) {
    try {
      return await machine.listen(fixedPort, { usesOwnName });
    } catch (error) {
      if (!(error instanceof PortInUse)) throw error;
      if (performance.now() > deadline) throw new PortInUse(fixedPort, "private-ports");
    }
    await sleep(PORT_RETRY_MS, signal);
  }
}

/** A port for the program to listen on. It is free now, so no stranger will answer there. */
export async function portFor(...args: Parameters<typeof listenFor>): Promise<number> {
  const listener = await listenFor(...args);
  await listener.close();
  return listener.port;
}

/**
 * Closes a connection to a server with a built-in port. A server that closed first would be unable
 * to bind that port for a minute, unless it asks to reuse it; a byte sent to it clears that.
 */
export async function closeFreeingPort(transport: Transport): Promise<void> {
  async function readToEnd(): Promise<boolean> {
    const deadline = performance.now() + SERVER_CLOSE_MS;
    while (await transport.read()) if (performance.now() > deadline) return false;
    return true;
  }
  if (await within(SERVER_CLOSE_MS, readToEnd(), () => false)) {
    await transport.write(Uint8Array.of(0));
  }
  transport.close();
}
