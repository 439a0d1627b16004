// Starts a program once, to see whether it connects or listens, and then whether it plays.
import { sleep } from "../common/wait.ts";
import { isLoopback, LOOPBACK } from "../net/address.ts";
import type { Listener } from "../net/network.ts";
import type { Transport } from "../net/transport.ts";
import { NoShow } from "./evidence.ts";
import {
  awaitArrival,
  hasPlaceholder,
  keepDialling,
  type Launch,
  start,
  type StartupLimit,
} from "./launch.ts";
import type { Machine } from "./machine.ts";
import type { Operator } from "./operate/operator.ts";
import type { Responder } from "./operate/responder.ts";
import { closeFreeingPort, listenFor, portFor, retryingHeldPort } from "./ports.ts";
import { ClientConnection } from "./spare_connections.ts";

const WATCH_MS = 100;
/** A program that has listened in the wrong place this many times running is given up on. */
const MOST_SIGHTINGS = 4;

export interface StartOptions extends StartupLimit {
  readonly machine: Machine;
  readonly usualPort: number;
  /** Whether the usual port is offered, as well as the free one that the program is told of. */
  readonly triesUsualPort: boolean;
  /** Whether a program that listens is a server. In some games a client listens too. */
  readonly onlyServersListen: boolean;
}

/** A program that has connected or been connected to. */
export interface Arrived<Brain extends Responder> {
  /** With the port and the address that it used. */
  readonly launch: Launch;
  readonly transport: Transport;
  readonly operator: Operator<Brain>;
}

/** Gives what `meet` makes of the program, or why it did not come. It is stopped afterwards. */
export function startOnce<Brain extends Responder, Result>(
  guess: Launch,
  options: StartOptions & { newResponder: () => Brain },
  meet: (arrived: Arrived<Brain>) => Promise<Result>,
): Promise<Result | NoShow> {
  const { machine, usualPort, triesUsualPort, signal } = options;

  async function startAndMeet(): Promise<Result> {
    const listeners: Listener[] = [];
    const closeListeners = (): Promise<unknown> =>
      Promise.all(listeners.map((listener) => listener.close()));
    let operator: Operator<Brain> | undefined;
    let connections: () => readonly Transport[] = () => [];
    try {
      for (const fixedPort of [undefined, ...triesUsualPort ? [usualPort] : []]) {
        listeners.push(
          await listenFor(machine, { fixedPort, usesOwnName: triesUsualPort }, signal),
        );
      }
      const ports = { port: listeners[0]!.port, callback: await portFor(machine, {}, signal) };
      if (guess.role === "server") await closeListeners();
      const startedAt = performance.now();
      operator = await start(guess, machine, {
        ...ports,
        responder: options.newResponder(),
        trace: options.trace,
      });
      const { listener, first } = await arrivalOf(operator, guess, listeners, options);
      // Where a client listens too, it may open a connection for each message.
      const client = guess.role === "client" && options.onlyServersListen &&
        new ClientConnection(first, listener, operator.program.exited);
      connections = () => client ? client.release() : [first];
      const launch = {
        ...guess,
        fixedPort: listener.port === ports.port ? undefined : listener.port,
        usesOwnName: !isLoopback(first.peer),
        startMs: Math.round(performance.now() - startedAt),
      };
      return await meet({ launch, transport: client || first, operator });
    } finally {
      await operator?.program.stop();
      await Promise.all(connections().map((connection) => closeFreeingPort(connection)));
      await closeListeners();
    }
  }

  const port = triesUsualPort && guess.role === "server" ? usualPort : undefined;
  return retryingHeldPort({ machine, port, signal }, startAndMeet).catch((error) => {
    if (error instanceof NoShow) return error;
    throw error;
  });
}

function arrivalOf(
  operator: Operator,
  guess: Launch,
  listeners: readonly Listener[],
  options: StartOptions,
): Promise<{ listener: Listener; first: Transport }> {
  const { machine, usualPort, triesUsualPort, onlyServersListen } = options;
  const isClient = guess.role === "client";
  const ports = listeners.map(({ port }) => port);
  const shown = hasPlaceholder(guess, "port") ? ports[0] : usualPort;
  const deed = `${isClient ? "connect to" : "listen on"} ${LOOPBACK}:${shown}`;
  const isWrongPort = (port: number): boolean =>
    isClient ? onlyServersListen : !ports.includes(port);
  return awaitArrival(operator, deed, (signal) =>
    Promise.race([
      untilHopeless(operator, isWrongPort, signal),
      ...listeners.map(async (listener) => {
        const first = await (isClient
          ? listener.accept(signal)
          : keepDialling(machine, listener.port, { usesOwnName: triesUsualPort, signal }));
        return first && { listener, first };
      }),
    ]), options);
}

/** Settles once a program shows that waiting for it any longer would be of no use. */
async function untilHopeless(
  { program, responder }: Operator,
  isWrongPort: (port: number) => boolean,
  signal: AbortSignal,
): Promise<undefined> {
  let sightings = 0;
  while (sightings < MOST_SIGHTINGS && !responder.stuck) {
    await sleep(WATCH_MS, signal);
    const ports = (await program.activity())?.listeningOn ?? [];
    sightings = ports.some(isWrongPort) ? sightings + 1 : 0;
  }
}
