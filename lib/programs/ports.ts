// The policy for programs that have a port built in. Outside a sandbox, only one of them can play
// at a time, across every run of battleships on the machine.
import { tmpdir } from "node:os";
import { join } from "node:path";
import { waitForLock } from "../common/file_lock.ts";
import { sleep, within } from "../common/wait.ts";
import type { Listener, Reach } from "../net/network.ts";
import { PortInUse } from "../net/sockets.ts";
import type { Transport } from "../net/transport.ts";
import { foundPortTaken, NoShow } from "./evidence.ts";
import type { Launch } from "./launch.ts";
import type { Machine } from "./machine.ts";
import { holderOf } from "./proc_files.ts";

/** How long a built-in port is waited for, if something else has it. */
const PORT_WAIT_MS = 2000;
const PORT_RETRY_MS = 50;
const PEER_CLOSE_MS = 200;
/** Java closes a socket one half at a time, and the byte works only if our close comes after. */
const SECOND_HALF_MS = 25;
/** Linux holds the port of a closed connection for a minute. */
const HELD_PORT_WAIT_MS = 65_000;
const HELD_PORT_RETRY_MS = 500;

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

/** Runs `work` once no other run can clash with this program's built-in ports, if it has any. */
export function withPortsOf<T>(
  launch: Launch,
  { isPrivate }: Machine,
  { usualPort, signal }: { usualPort: number; signal: AbortSignal },
  work: () => Promise<T>,
): Promise<T> {
  const use = hasFixedPort(launch) && !isPrivate ? "exclusive" : "none";
  return withUsualPort(usualPort, { use, signal }, work);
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
 * Starts a program again if it could not bind `port` because a closed connection still held that,
 * which is no fault of its own. Throws a `PortInUse` if an open one does.
 */
export async function retryingHeldPort<T>(
  { machine, port, signal }: { machine: Machine; port?: number; signal: AbortSignal },
  start: () => Promise<T>,
): Promise<T> {
  try {
    return await start();
  } catch (error) {
    const wasRefused = error instanceof NoShow && error.state.exit && foundPortTaken(error.state);
    if (!wasRefused || port === undefined || machine.isPrivate) throw error;
    const holder = holderOf(port);
    if (holder === "open") throw new PortInUse(port, "private-ports");
    if (!holder) throw error;
    const deadline = performance.now() + HELD_PORT_WAIT_MS;
    while (holderOf(port) && performance.now() < deadline) await sleep(HELD_PORT_RETRY_MS, signal);
    return await start();
  }
}

/**
 * Closes a connection on a built-in port. The side that closes first holds its port for a minute,
 * in which a server cannot bind it unless it asks to reuse it. So the program is left to close
 * first, and a byte sent to it then clears its hold. `stopping` gives the program's end, if that is
 * under way and so is worth waiting for.
 */
export async function closeFreeingPort(
  transport: Transport,
  stopping?: () => Promise<void> | undefined,
): Promise<void> {
  let isOpen = true;
  async function readToEnd(): Promise<boolean> {
    while (isOpen && await transport.read()) continue;
    return true;
  }
  const ended = readToEnd();
  if (!await within(PEER_CLOSE_MS, ended, () => false)) await stopping?.();
  if (await within(0, ended, () => false)) {
    await transport.write(Uint8Array.of(0));
    await sleep(SECOND_HALF_MS);
  }
  isOpen = false;
  transport.close();
}
