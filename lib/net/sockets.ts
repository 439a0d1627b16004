import { type Address, formatAddress, isLoopback } from "./address.ts";
import {
  Failure,
  ignoringErrors,
  InputError,
  type Remedy,
  systemReason,
} from "../common/errors.ts";
import { IS_WINDOWS } from "../common/system.ts";
import { printable, seconds } from "../common/text.ts";
import { abortable, sleep, within } from "../common/wait.ts";

const RETRY_MS = 100;
const LOOPBACK_REFUSAL_MS = 150;
const CONNECT_LIMIT_MS = 10_000;

export class PortInUse extends Failure {
  constructor(readonly port: number, remedy?: Remedy) {
    super(`Port ${port} is in use. Stop the program that has it.`, remedy);
  }
}

/** Listens on `host`, or on every interface when there is none. */
export function listen(host: string | undefined, port: number): Deno.TcpListener {
  try {
    return host === undefined ? listenEverywhere(port) : Deno.listen({ hostname: host, port });
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) {
      throw new PortInUse(port, "other-port");
    }
    const where = host === undefined ? `port ${port}` : printable(formatAddress({ host, port }));
    throw new InputError(
      `Cannot listen on ${where}: ${systemReason(error)}.`,
      "other-address",
    );
  }
}

function listenEverywhere(port: number): Deno.TcpListener {
  // An IPv6 socket takes IPv4 too, except on Windows and where IPv6 is switched off.
  if (!IS_WINDOWS) {
    try {
      return Deno.listen({ hostname: "::", port });
    } catch (error) {
      if (error instanceof Deno.errors.AddrInUse) throw error;
    }
  }
  return Deno.listen({ hostname: "0.0.0.0", port });
}

/** The addresses at which others can reach a listener, the likeliest first. */
export function reachableAt({ hostname, port }: { hostname: string; port: number }): Address[] {
  if (hostname !== "::" && hostname !== "0.0.0.0") return [{ host: hostname, port }];
  const hosts = Deno.networkInterfaces()
    .filter(({ family, address }) => family === "IPv4" && !/^(127|169\.254)\./.test(address))
    .map(({ address }) => address);
  return [...hosts, "localhost"].map((host) => ({ host, port }));
}

/**
 * The next connection, or undefined once the listener is closed. Other failures pass (a client
 * that gave up, no descriptors left), so they are reported once and waited out.
 */
export async function accept(
  listener: Deno.TcpListener,
  onTrouble?: (message: string) => void,
): Promise<Deno.TcpConn | undefined> {
  for (let failures = 0;; failures++) {
    try {
      return await listener.accept();
    } catch (error) {
      const { BadResource, Interrupted } = Deno.errors;
      if (error instanceof BadResource || error instanceof Interrupted) return undefined;
      if (failures === 0) onTrouble?.(`Cannot accept a connection yet: ${systemReason(error)}.`);
      await sleep(RETRY_MS);
    }
  }
}

/** Connects, trying a refused connection again until `waitMs` has passed. */
export async function connect(
  address: Address,
  options: { waitMs?: number; signal?: AbortSignal; onRetry?: () => void } = {},
): Promise<Deno.TcpConn> {
  const { waitMs = 0, signal, onRetry } = options;
  const deadline = performance.now() + waitMs;
  for (let tries = 0;; tries++) {
    try {
      return await connectOnce(address, signal);
    } catch (error) {
      signal?.throwIfAborted();
      const isRefused = error instanceof Deno.errors.ConnectionRefused;
      if (!isRefused || performance.now() >= deadline) throw cannotConnect(address, error, waitMs);
    }
    if (tries === 0) onRetry?.();
    await sleep(RETRY_MS, signal);
  }
}

async function connectOnce({ host, port }: Address, signal?: AbortSignal): Promise<Deno.TcpConn> {
  // A server on "localhost" may have taken only one of the two loopback addresses.
  const hostnames = host.toLowerCase() === "localhost" ? ["127.0.0.1", "::1"] : [host];
  let firstError: unknown;
  for (const hostname of hostnames) {
    const connecting = Deno.connect({ hostname, port });
    try {
      return await within(CONNECT_LIMIT_MS, abortable(connecting, signal), () => {
        throw new Error(`no answer in ${seconds(CONNECT_LIMIT_MS)}`);
      });
    } catch (error) {
      connecting.then(closeQuietly, () => {});
      firstError ??= error;
    }
  }
  throw firstError;
}

/**
 * One of many attempts. Windows takes 2 s to report a refusal, so on loopback a short silence is
 * taken for one. On a busy machine that can be wrong, so `connect` does not use this.
 */
export function dial(hostname: string, port: number): Promise<Deno.TcpConn> {
  if (!IS_WINDOWS || !isLoopback(hostname)) return Deno.connect({ hostname, port });
  const attempt = new AbortController();
  return within(
    LOOPBACK_REFUSAL_MS,
    Deno.connect({ hostname, port, signal: attempt.signal }),
    () => {
      attempt.abort();
      throw new Deno.errors.ConnectionRefused();
    },
  );
}

function cannotConnect(address: Address, error: unknown, waitMs: number): Failure {
  const where = formatAddress(address);
  if (!(error instanceof Deno.errors.ConnectionRefused)) {
    return new Failure(`Cannot connect to ${where}: ${systemReason(error)}. Check the address.`);
  }
  return new Failure(
    `The connection to ${where} was refused${waitMs > 0 ? ` for ${seconds(waitMs)}` : ""}. ` +
      "Check the address and start the server first.",
    "keep-trying",
  );
}

/** The other end's IP address, with IPv4 in its usual form even on an IPv6 socket. */
export function hostOf(connection: Deno.TcpConn): string {
  return connection.remoteAddr.hostname.replace(/^::ffff:(?=\d+\.)/, "");
}

export function closeQuietly(resource: { close(): void }): void {
  // It may be closed already.
  ignoringErrors(() => resource.close());
}
