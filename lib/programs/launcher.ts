import { abortable, sleep, within } from "../common/wait.ts";
import { LOOPBACK } from "../net/address.ts";
import type { Listener } from "../net/network.ts";
import type { Transport } from "../net/transport.ts";
import type { ProgramState } from "./evidence.ts";
import {
  awaitArrival,
  hasPlaceholder,
  keepDialling,
  type Launch,
  start,
  type StartupLimit,
} from "./launch.ts";
import type { Machine } from "./machine.ts";
import { Follower } from "./operate/follower.ts";
import type { Operator } from "./operate/operator.ts";
import { entersMoves } from "./operate/recipe.ts";
import { closeFreeingPort, listenFor, portFor, retryingHeldPort } from "./ports.ts";
import type { Program } from "./program.ts";
import { ClientConnection } from "./spare_connections.ts";

/** A program that neither exits nor comes back in this time after a game is started afresh. */
const COMEBACK_MS = 3000;
/** Lets a server that stops after one game close its listener before we call again. */
const REDIAL_PAUSE_MS = 50;
/** A child of a program that has exited may still hold its socket. It is closed after this long. */
const CLOSE_AFTER_EXIT_MS = 200;

/** One game's connection to a program. */
export interface Meeting {
  readonly transport: Transport;
  /** What there is to say about the program once it has made a fault. */
  stateAtFault(hasClosed: boolean): Promise<ProgramState>;
  readonly operator: Operator<Follower>;
  /** Whether the process is one that has played before. */
  readonly isComeback: boolean;
  /** How many other connections it opened first, once it has spoken. */
  spares(): number;
  /** Where a client's later connections come, in a protocol with one for each message. */
  readonly listener?: Listener;
  /** The port that it was given to listen on, if it asked for one. */
  readonly callbackPort?: number;
  /** Connects to a port on which it listens. Undefined if it does not. */
  callBack(port: number): Promise<Transport | undefined>;
  /** Ends it now, with no wait for it to finish by itself. */
  dismiss(): Promise<void>;
}

/** Gets a program to one game after another. It may stay alive between them. */
export class Launcher {
  readonly #launch: Launch;
  readonly #machine: Machine;
  readonly #limit: StartupLimit;
  #running:
    | {
      operator: Operator<Follower>;
      port: number;
      callback?: number;
      listener?: Listener;
      hasSpoken?: boolean;
    }
    | undefined;
  #mayComeBack = true;
  #closing: Promise<unknown> | undefined;
  #stopping: Promise<void> | undefined;

  constructor(launch: Launch, machine: Machine, limit: StartupLimit) {
    this.#launch = launch;
    this.#machine = machine;
    this.#limit = limit;
  }

  /** From the running program if that comes back, or else from a new one. Throws a `NoShow`. */
  async meet(): Promise<Meeting> {
    const comeback = await this.#comeback();
    if (comeback) return this.#meetingOn(comeback, true);
    await this.finish();
    const { role, fixedPort } = this.#launch;
    const port = role === "server" ? fixedPort : undefined;
    const { signal } = this.#limit;
    return retryingHeldPort({ machine: this.#machine, port, signal }, async () => {
      try {
        return this.#meetingOn(await this.#startAfresh(), false);
      } catch (error) {
        await this.stop();
        throw error;
      }
    });
  }

  /** Gives up the port, for another program that has the same one built in. */
  async stopListening(): Promise<void> {
    await this.#running?.listener?.close();
  }

  /** Ends the program, after giving it a moment to finish by itself. */
  finish(): Promise<void> {
    // One that has never spoken has nothing to save, and a window does not close by itself.
    const { hasSpoken, operator } = this.#running ?? {};
    const isOperated = entersMoves(this.#launch.recipe) || operator?.hasWindows;
    if (this.#limit.signal.aborted || !hasSpoken || isOperated) return this.stop();
    // A person would see the crash that the end of its input may cause.
    return this.#end((program) => this.#limit.person ? program.stopSoon() : program.finish());
  }

  stop(): Promise<void> {
    return this.#end((program) => {
      this.#stopping = program.stop();
      return this.#stopping;
    });
  }

  async #end(end: (program: Program) => Promise<void>): Promise<void> {
    await this.stopListening();
    const program = this.#running?.operator.program;
    this.#running = undefined;
    if (program) await end(program);
    await this.#closing;
  }

  async #startAfresh(): Promise<Transport> {
    const [launch, machine, { signal }] = [this.#launch, this.#machine, this.#limit];
    const listener = launch.role === "client"
      ? await listenFor(machine, launch, signal)
      : undefined;
    const port = listener?.port ?? await portFor(machine, launch, signal);
    const callback = hasPlaceholder(launch, "callback")
      ? await portFor(machine, {}, signal)
      : undefined;
    const [responder, { person, trace }] = [new Follower(launch.recipe), this.#limit];
    const operator = await start(launch, machine, { port, callback, responder, person, trace });
    this.#running = { operator, port, callback, listener };
    const deed = `${listener ? "connect to" : "listen on"} ${LOOPBACK}:${port}`;
    return awaitArrival(operator, deed, (signal) => this.#arrival(signal), this.#limit);
  }

  #arrival(signal: AbortSignal): Promise<Transport | undefined> {
    const { listener, port } = this.#running!;
    const { usesOwnName } = this.#launch;
    return listener?.accept(signal) ?? keepDialling(this.#machine, port, { usesOwnName, signal });
  }

  async #comeback(): Promise<Transport | undefined> {
    if (!this.#running || !this.#mayComeBack) return undefined;
    const { operator, listener } = this.#running;
    const waiting = new AbortController();
    const pause = listener ? Promise.resolve() : this.#pauseBeforeRedial();
    const outcome = Promise.race([
      pause.then(() => this.#arrival(waiting.signal)),
      operator.program.exited.then(() => undefined),
    ]);
    const lingering = (): undefined => {
      this.#mayComeBack = false;
    };
    try {
      const limited = within(COMEBACK_MS, abortable(outcome, this.#limit.signal), lingering);
      return await operator.waitFor(limited);
    } finally {
      waiting.abort();
    }
  }

  async #pauseBeforeRedial(): Promise<void> {
    await this.#closing;
    await sleep(REDIAL_PAUSE_MS);
  }

  #meetingOn(first: Transport, isComeback: boolean): Meeting {
    const running = this.#running!;
    const { operator, listener } = running;
    const { program } = operator;
    const client = listener && new ClientConnection(first, listener, program.exited);
    const inner = client ?? first;
    const closed = new AbortController();
    const transport: Transport = {
      peer: inner.peer,
      async read() {
        const bytes = await operator.waitFor(inner.read());
        if (bytes) running.hasSpoken = true;
        return bytes;
      },
      write: (bytes) => inner.write(bytes),
      close: () => {
        if (closed.signal.aborted) return;
        closed.abort();
        if (this.#launch.fixedPort === undefined) return inner.close();
        this.#closing = Promise.all(
          (client?.release() ?? [first]).map((open) =>
            closeFreeingPort(open, () => this.#stopping)
          ),
        );
      },
    };
    abortable(program.exited, closed.signal)
      .then(() => sleep(CLOSE_AFTER_EXIT_MS, closed.signal))
      .then(() => transport.close(), () => {});
    const stateAtFault = (mayHaveExited: boolean): Promise<ProgramState> =>
      operator.state({ mayHaveExited });
    return {
      transport,
      stateAtFault,
      operator,
      isComeback,
      listener,
      spares: () => client?.spares ?? 0,
      callbackPort: running.callback,
      callBack: (port) => this.#machine.connect(port, this.#launch),
      dismiss: () => this.stop(),
    };
  }
}
