// Finds out how a program plays, by starting it.
import { LOOPBACK } from "../net/address.ts";
import { isLoopback, type Listener } from "../net/network.ts";
import { PortInUse } from "../net/sockets.ts";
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
import { closeFreeingPort, listenFor, portFor, withUsualPort } from "./ports.ts";
import { Typist } from "./prompts.ts";

/** A program that takes longer than this to use the port that it was given is tried on both. */
const QUICK_START_MS = 2000;

export interface TrialOptions extends StartupLimit {
  readonly machine: Machine;
  readonly usualPort: number;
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
    const found = await withUsualPort(
      usualPort,
      { use: "shared", signal },
      () => tryOnce(likeliest, { ...quickly, triesUsualPort: false }),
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
  if (guess.input !== "") return await tryOnce(guess, options);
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
  const { machine, usualPort, triesUsualPort, typist, signal } = options;
  const reach = { usesOwnName: triesUsualPort };
  const wanted = [undefined, ...triesUsualPort ? [usualPort] : []];
  const listeners: Listener[] = [];
  const closeListeners = (): Promise<unknown> =>
    Promise.all(listeners.map((listener) => listener.close()));
  try {
    for (const fixedPort of wanted) {
      listeners.push(await listenFor(machine, { fixedPort, ...reach }, signal));
    }
    if (guess.role === "server") await closeListeners();
    const ports = { port: listeners[0]!.port, callback: await portFor(machine, {}, signal) };
    const answer = (prompt: string): string | undefined => {
      const line = typist?.answer(prompt);
      return line && filledIn(line, ports);
    };
    const startedAt = performance.now();
    const program = start(guess, machine, { ...ports, answer });
    try {
      const shown = mentions(guess, "port") ? ports.port : usualPort;
      const deed = `${guess.role === "client" ? "connect to" : "listen on"} ${LOOPBACK}:${shown}`;
      const { port, transport } = await awaitArrival(
        program,
        deed,
        (signal) =>
          Promise.race(listeners.map(async (listener) => {
            const transport = await (guess.role === "client"
              ? listener.accept(signal)
              : dial(machine, listener.port, { ...reach, signal }));
            return transport && { port: listener.port, transport };
          })),
        options,
      );
      const launch: Launch = {
        ...guess,
        input: guess.input + (typist?.typed.map((line) => `${line}\n`).join("") ?? ""),
        fixedPort: port === ports.port ? undefined : port,
        usesOwnName: !isLoopback(transport.peer),
        startMs: Math.round(performance.now() - startedAt),
      };
      if (guess.role === "server" && launch.fixedPort) await closeFreeingPort(transport);
      transport.close();
      return launch;
    } finally {
      await program.stop();
    }
  } catch (error) {
    if (error instanceof NoShow) return error;
    throw error;
  } finally {
    await closeListeners();
  }
}
