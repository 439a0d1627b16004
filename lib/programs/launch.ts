import { abortable, sleep, within } from "../common/wait.ts";
import { LOOPBACK } from "../net/address.ts";
import type { Network, Reach } from "../net/network.ts";
import type { Transport } from "../net/transport.ts";
import type { CommandLine } from "./command_line.ts";
import { NoShow } from "./evidence.ts";
import type { Machine } from "./machine.ts";
import { Program, type ProgramOptions } from "./program.ts";

const DIAL_PAUSE_MS = 15;
/** A connection made just before an exit may still be on its way to us. */
const LAST_CONNECTION_MS = 30;

export type Role = "client" | "server";

/** How to start a program so that it plays, as plain data. */
export interface Launch extends Reach {
  /** The program and its arguments, for people. Empty for a command that the user gave. */
  readonly label: string;
  /** It may have `{host}`, `{port}` and `{callback}` in it, as may the input. */
  readonly command: CommandLine;
  readonly input: string;
  /** Whether each line waits until it is asked for. Some programs lose what is typed ahead. */
  readonly isInputPaced?: boolean;
  readonly role: Role;
  /** The port that it uses whatever it is told, if it is that kind. */
  readonly fixedPort?: number;
  /** The same, for the port on which it is called back. */
  readonly fixedCallback?: number;
  /** How long it took to connect or listen in its trial. */
  readonly startMs?: number;
  /** How it speaks, in terms that only its game knows. */
  readonly dialect?: unknown;
  /** What else its game found out, in sentences. */
  readonly remarks?: readonly string[];
}

export interface StartupLimit {
  /** The longest wait for it to connect or listen. No limit if undefined. */
  readonly startupMs: number | undefined;
  readonly signal: AbortSignal;
}

export interface Ports {
  readonly port: number;
  readonly callback?: number;
}

export function mentions({ command, input }: Launch, placeholder: keyof Ports): boolean {
  return [...command.words, input].some((text) => text.includes(`{${placeholder}}`));
}

export function filledIn(text: string, { port, callback }: Ports): string {
  const filled = text.replaceAll("{host}", LOOPBACK).replaceAll("{port}", String(port));
  return callback === undefined ? filled : filled.replaceAll("{callback}", String(callback));
}

export function start(
  { command, input, isInputPaced }: Launch,
  machine: Machine,
  options: Ports & Pick<ProgramOptions, "answer">,
): Program {
  const words = command.words.map((word) => filledIn(word, options));
  const text = filledIn(input, options);
  const lines = text.split("\n").slice(0, -1);
  const keyboard = isInputPaced
    ? { answer: () => lines.shift() }
    : { input: text, answer: options.answer };
  return new Program(machine, { ...command, words }, keyboard);
}

/**
 * Waits for what `arrive` brings, and throws a {@link NoShow} if that is nothing, or if the program
 * exits or its start-up time runs out first. `deed` says what it should do, after "did not".
 */
export async function awaitArrival<T>(
  program: Program,
  deed: string,
  arrive: (signal: AbortSignal) => Promise<T | undefined>,
  { startupMs, signal }: StartupLimit,
): Promise<T> {
  const waiting = new AbortController();
  const exit = program.exited.then(() => sleep(LAST_CONNECTION_MS, waiting.signal));
  const outcome = abortable(Promise.race([arrive(waiting.signal), exit]), signal);
  let waitedMs: number | undefined;
  const late = (): undefined => {
    waitedMs = startupMs;
  };
  try {
    const arrival = await program.waitFor(within(startupMs, outcome, late));
    if (arrival !== undefined) return arrival;
  } finally {
    waiting.abort();
  }
  const state = await program.state({ mayHaveExited: false });
  throw new NoShow(deed, state, state.exit ? undefined : waitedMs);
}

/** Dials a port until something answers, or the signal aborts. */
export async function dial(
  network: Network,
  port: number,
  { signal, ...reach }: Reach & { signal: AbortSignal },
): Promise<Transport | undefined> {
  while (!signal.aborted) {
    const transport = await network.connect(port, reach);
    if (signal.aborted) transport?.close();
    else if (transport) return transport;
    await sleep(DIAL_PAUSE_MS, signal).catch(() => {});
  }
}
