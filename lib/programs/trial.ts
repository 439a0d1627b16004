// Finds out how a program plays, by starting it.
import { sleep } from "../common/wait.ts";
import { isLoopback, LOOPBACK } from "../net/address.ts";
import type { Listener } from "../net/network.ts";
import { PortInUse } from "../net/sockets.ts";
import type { Transport } from "../net/transport.ts";
import { NoShow } from "./evidence.ts";
import {
  awaitArrival,
  dial,
  filledIn,
  type Launch,
  mentions,
  start,
  type StartupLimit,
} from "./launch.ts";
import type { Machine } from "./machine.ts";
import { closeFreeingPort, listenFor, portFor, retryingHeldPort, withUsualPort } from "./ports.ts";
import type { Program } from "./program.ts";
import { Typist } from "./prompts.ts";

/** A program that takes longer than this to use the port that it was given is tried on both. */
const QUICK_START_MS = 2000;
const WATCH_MS = 100;
/** A program that has listened in the wrong place this many times running is given up on. */
const MOST_SIGHTINGS = 4;

export interface TrialOptions extends StartupLimit {
  readonly machine: Machine;
  readonly usualPort: number;
  /** Whether a program that listens is a server. In some games a client listens too. */
  readonly onlyServersListen: boolean;
}

/** Ways to start one program in one role, which differ in their arguments. Likeliest first. */
export type Guesses = readonly Launch[];

/**
 * The first guess that connects or listens, with what was typed and which port it used. Throws the
 * likeliest guess's {@link NoShow} if none does, or `PortInUse` if the usual port was not free.
 */
export async function findLaunch(all: readonly Guesses[], options: TrialOptions): Promise<Launch> {
  const { machine, usualPort, signal, startupMs = Infinity } = options;
  const likeliest = all[0]![0]!;
  if (!machine.isPrivate && mentions(likeliest, "port")) {
    // Most programs need no more than this, which leaves the usual port alone.
    const quickly = { ...options, startupMs: Math.min(QUICK_START_MS, startupMs) };
    const typist = likeliest.input === "" ? new Typist(likeliest.role, 0) : undefined;
    const found = await withUsualPort(
      usualPort,
      { use: "shared", signal },
      () => tryOnce(likeliest, { ...quickly, triesUsualPort: false, typist }),
    );
    if (!(found instanceof NoShow)) return found;
  }
  const use = machine.isPrivate ? "none" : "exclusive";
  return withUsualPort(usualPort, { use, signal }, () => tryAll(all, options));
}

async function tryAll(all: readonly Guesses[], options: TrialOptions): Promise<Launch> {
  const { machine, usualPort, signal } = options;
  const obstacle = await portFor(machine, { fixedPort: usualPort }, signal).catch((error) => {
    if (error instanceof PortInUse) return error;
    throw error;
  });
  const triesUsualPort = !(obstacle instanceof PortInUse);
  let first: NoShow | undefined;
  for (const guesses of all) {
    for (const guess of guesses) {
      if (!triesUsualPort && !mentions(guess, "port")) continue;
      const found = await tryAnswering(guess, { ...options, triesUsualPort });
      if (!(found instanceof NoShow)) return found;
      first ??= found;
      // A program that hangs, or that wants answers we do not have, would do so again.
      if (found.waitedMs !== undefined || found.state.unansweredPrompt !== undefined) break;
    }
  }
  throw triesUsualPort ? first : obstacle;
}

interface StartOptions extends TrialOptions {
  readonly triesUsualPort: boolean;
  readonly typist?: Typist;
}

/** Input that a person gave is all that is typed. Otherwise the usual answers are tried. */
async function tryAnswering(guess: Launch, options: StartOptions): Promise<Launch | NoShow> {
  if (guess.input !== "") {
    const found = await tryOnce(guess, options);
    if (!(found instanceof NoShow) || !/\n./s.test(guess.input)) return found;
    const hasHung = found.waitedMs !== undefined && found.state.unansweredPrompt === undefined;
    return hasHung ? found : await tryOnce({ ...guess, isInputPaced: true }, options);
  }
  let first: NoShow | undefined;
  for (let attempt = 0;; attempt++) {
    const typist = new Typist(guess.role, attempt);
    const found = await tryOnce(guess, { ...options, typist });
    if (!(found instanceof NoShow)) return found;
    first ??= found;
    if (!typist.hasAlternative || found.waitedMs !== undefined) return first;
  }
}

async function tryOnce(guess: Launch, options: StartOptions): Promise<Launch | NoShow> {
  const { usualPort, triesUsualPort, typist } = options;
  const port = triesUsualPort && guess.role === "server" ? usualPort : undefined;
  try {
    return await retryingHeldPort({ ...options, port }, () => {
      typist?.restart();
      return launchFrom(guess, options);
    });
  } catch (error) {
    if (!(error instanceof NoShow)) throw error;
    return new NoShow(error.deed, { ...error.state, guessedInput: typist?.typed }, error.waitedMs);
  }
}

/** Starts it once, with a free port to be told of and perhaps the usual one besides. */
async function launchFrom(guess: Launch, options: StartOptions): Promise<Launch> {
  const { machine, usualPort, triesUsualPort, typist, signal } = options;
  const reach = { usesOwnName: triesUsualPort };
  const listeners: Listener[] = [];
  const closeListeners = (): Promise<unknown> =>
    Promise.all(listeners.map((listener) => listener.close()));
  let program: Program | undefined;
  let arrival: Arrival | undefined;
  try {
    for (const fixedPort of [undefined, ...triesUsualPort ? [usualPort] : []]) {
      listeners.push(await listenFor(machine, { fixedPort, ...reach }, signal));
    }
    const ports = { port: listeners[0]!.port, callback: await portFor(machine, {}, signal) };
    if (guess.role === "server") await closeListeners();
    const answer = (prompt: string): string | undefined => {
      const line = typist?.answer(prompt);
      return line && filledIn(line, ports);
    };
    const startedAt = performance.now();
    program = start(guess, machine, { ...ports, answer });
    arrival = await arrivalOf(program, guess, listeners, options);
    const typed = typist?.typed ?? [];
    return {
      ...guess,
      input: guess.input + typed.map((line) => `${line}\n`).join(""),
      isInputPaced: guess.isInputPaced || typed.length > 1,
      fixedPort: arrival.port === ports.port ? undefined : arrival.port,
      usesOwnName: !isLoopback(arrival.transport.peer),
      startMs: Math.round(performance.now() - startedAt),
    };
  } finally {
    await program?.stop();
    if (arrival) await closeFreeingPort(arrival.transport);
    await closeListeners();
  }
}

interface Arrival {
  readonly port: number;
  readonly transport: Transport;
}

function arrivalOf(
  program: Program,
  guess: Launch,
  listeners: readonly Listener[],
  options: StartOptions,
): Promise<Arrival> {
  const { machine, usualPort, triesUsualPort, onlyServersListen } = options;
  const isClient = guess.role === "client";
  const ports = listeners.map(({ port }) => port);
  const shown = mentions(guess, "port") ? ports[0] : usualPort;
  const deed = `${isClient ? "connect to" : "listen on"} ${LOOPBACK}:${shown}`;
  const isWrongPort = (port: number): boolean =>
    isClient ? onlyServersListen : !ports.includes(port);
  return awaitArrival(program, deed, (signal) =>
    Promise.race([
      untilHopeless(program, isWrongPort, signal),
      ...listeners.map(async (listener) => {
        const transport = await (isClient
          ? listener.accept(signal)
          : dial(machine, listener.port, { usesOwnName: triesUsualPort, signal }));
        return transport && { port: listener.port, transport };
      }),
    ]), options);
}

/** Settles once a program shows that waiting for it any longer would be of no use. */
async function untilHopeless(
  program: Program,
  isWrongPort: (port: number) => boolean,
  signal: AbortSignal,
): Promise<undefined> {
  let sightings = 0;
  while (sightings < MOST_SIGHTINGS && !program.isStuckAsking) {
    await sleep(WATCH_MS, signal);
    const ports = await program.listeningOn();
    sightings = ports.some(isWrongPort) ? sightings + 1 : 0;
  }
}
