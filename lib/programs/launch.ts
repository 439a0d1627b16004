import { type Address, formatAddress, LOOPBACK } from "../net/address.ts";
import { Failure } from "../common/errors.ts";
import { accept, closeQuietly, connect, listen } from "../net/sockets.ts";
import { seconds } from "../common/text.ts";
import { abortable, sleep, within } from "../common/wait.ts";
import { type CommandLine, filledIn, takesPort } from "./command_line.ts";
import { describeExit } from "./exit_status.ts";
import { Program } from "./program.ts";
import { tcpTransport, type Transport } from "../net/transport.ts";

/** How long a port that a program has built in is waited for, if something else has it. */
const PORT_WAIT_MS = 2000;
/** A program that neither exits nor reconnects in this time after a game is started afresh. */
const RECONNECT_MS = 3000;

/** A program was started but never came to play. That is its own fault, not ours. */
export class NoShow extends Failure {
  constructor(message: string, readonly output: readonly string[]) {
    super(message);
  }
}

export interface StartupLimit {
  /** The longest wait for it to connect or listen. No limit if undefined. */
  readonly startupMs: number | undefined;
  readonly signal: AbortSignal;
}

export interface LaunchOptions extends StartupLimit {
  /** The port of a command that has no `{port}`. */
  readonly usualPort: number;
}

/** Waits for `arrival`, unless the program exits or its start-up time runs out first. */
export async function awaitArrival<T>(
  arrival: Promise<T>,
  program: Program,
  deed: string,
  { startupMs, signal }: StartupLimit,
): Promise<T> {
  const exit = program.exited.then(async (status) => {
    // A connection made just before the exit may still be on its way to us.
    await Promise.all([program.exitSoon(), sleep(50)]);
    throw new NoShow(`The program ${describeExit(status)} and did not ${deed}.`, program.output);
  });
  return await within(startupMs, abortable(Promise.race([arrival, exit]), signal), () => {
    throw new NoShow(`The program did not ${deed} within ${seconds(startupMs!)}.`, program.output);
  });
}

/** A client program and the port that it connects to. It may stay alive for further games. */
export class ClientProgram {
  readonly #command: CommandLine;
  readonly #options: LaunchOptions;
  #listener: Deno.TcpListener | undefined;
  #program: Program | undefined;

  constructor(command: CommandLine, options: LaunchOptions) {
    this.#command = command;
    this.#options = options;
  }

  get program(): Program | undefined {
    return this.#program;
  }

  /** Its next connection: from the running program if that comes back, or else from a new one. */
  async connection(): Promise<Transport> {
    const reconnection = this.#program && this.#listener && await this.#reconnection(this.#program);
    if (reconnection) return reconnection;
    await this.stop();
    const listener = this.#listener = await listenFor(this.#command, this.#options);
    const address = { host: LOOPBACK, port: listener.addr.port };
    this.#program = new Program(filledIn(this.#command, address));
    const deed = `connect to ${formatAddress(address)}${portAdvice(this.#command, this.#options)}`;
    return tcpTransport(
      (await awaitArrival(accept(listener), this.#program, deed, this.#options))!,
    );
  }

  /** Gives up the port, for another program that has the same one built in. */
  stopListening(): void {
    if (this.#listener) closeQuietly(this.#listener);
    this.#listener = undefined;
  }

  async stop(): Promise<void> {
    this.stopListening();
    await this.#program?.stop();
    this.#program = undefined;
  }

  async #reconnection(program: Program): Promise<Transport | undefined> {
    const comeback = Promise.race([accept(this.#listener!), program.exited.then(() => undefined)]);
    const connection = await within(
      RECONNECT_MS,
      abortable(comeback, this.#options.signal),
      () => undefined,
    );
    return connection && tcpTransport(connection);
  }
}

async function listenFor(command: CommandLine, options: LaunchOptions): Promise<Deno.TcpListener> {
  if (takesPort(command)) return listen(LOOPBACK, 0);
  const deadline = performance.now() + PORT_WAIT_MS;
  while (true) {
    try {
      return listen(LOOPBACK, options.usualPort);
    } catch {
      if (performance.now() > deadline) throw portInUse(options.usualPort);
    }
    await sleep(50, options.signal);
  }
}

function portAdvice(command: CommandLine, { usualPort }: LaunchOptions): string {
  return takesPort(command) && !command.isGuessed
    ? ` (if it always uses ${usualPort}, leave out {port})`
    : "";
}

function portInUse(port: number): Failure {
  return new Failure(
    `Port ${port} is in use. Stop the program that has it, or put {port} in the command.`,
  );
}

/** Starts a server program and connects to it. */
export async function launchServer(
  command: CommandLine,
  options: LaunchOptions,
): Promise<{ program: Program; transport: Transport }> {
  // Listening first proves that the port is free, so that it is not a stranger who answers.
  const probe = await listenFor(command, options);
  const address: Address = { host: LOOPBACK, port: probe.addr.port };
  probe.close();
  const program = new Program(filledIn(command, address));
  const dialling = new AbortController();
  try {
    const arrival = connect({ ...address, host: "localhost" }, {
      waitMs: Infinity,
      signal: dialling.signal,
    });
    const connection = await awaitArrival(
      arrival,
      program,
      `listen on ${formatAddress(address)}`,
      options,
    );
    return { program, transport: tcpTransport(connection) };
  } catch (error) {
    dialling.abort();
    await program.stop();
    throw error;
  }
}
