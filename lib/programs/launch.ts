import type { Role } from "../common/role.ts";
import { printable } from "../common/text.ts";
import { abortable, sleep } from "../common/wait.ts";
import { LOOPBACK } from "../net/address.ts";
import type { Network, Reach } from "../net/network.ts";
import type { Transport } from "../net/transport.ts";
import type { CommandLine } from "./command_line.ts";
import { NoShow } from "./evidence.ts";
import type { Machine } from "./machine.ts";
import { desktopSettings, displaySettings } from "./operate/display.ts";
import { agentSettings } from "./operate/java_agent.ts";
import { Operator } from "./operate/operator.ts";
import type { HumanOperator } from "./operate/human_operator.ts";
import type { Recipe } from "./operate/recipe.ts";
import type { Responder } from "./operate/responder.ts";
import { Windows } from "./operate/windows.ts";
import { Program } from "./program.ts";

const DIAL_PAUSE_MS = 15;
/** A connection made just before an exit may still be on its way to us. */
const LAST_CONNECTION_MS = 30;

/** How to start a program so that it plays, as plain data. */
export interface Launch extends Reach {
  /** The program and its arguments, for people. Empty for a command that the user gave. */
  readonly label: string;
  /** It may have `{host}`, `{port}` and `{callback}` in it, as may the input and the recipe. */
  readonly command: CommandLine;
  /** Typed at once. */
  readonly input: string;
  /** How to answer its questions. */
  readonly recipe?: Recipe;
  /** Whether it needs a display, and whose toolkit it uses there. We can work only Java's. */
  readonly windows?: "java" | "other";
  readonly role: Role;
  /** The port that it uses whatever it is told, if it is that kind. */
  readonly fixedPort?: number;
  /** The same, for the port on which it is called back. */
  readonly fixedCallback?: number;
  /** How long it took to connect or listen in its trial. */
  readonly startMs?: number;
  /** How it speaks, in terms that only its game knows. */
  readonly dialect?: unknown;
  /** If a person plays it, every role that they are asked to play, in order. */
  readonly rolesByHand?: readonly Role[];
  /** What else its game found out, in sentences. */
  readonly remarks?: readonly string[];
}

export interface StartupLimit {
  /** The longest wait for it to connect or listen. No limit if undefined. */
  readonly startupMs: number | undefined;
  readonly signal: AbortSignal;
  /** If present, they operate the program, and we do not. */
  readonly person?: HumanOperator;
  /** Called with a line for each start, and for each answer that we give. */
  readonly trace?: (line: string) => void;
}

export interface Ports {
  readonly port: number;
  readonly callback?: number;
}

export function hasPlaceholder(
  { command, input, recipe }: Launch,
  placeholder: keyof Ports,
): boolean {
  const answers = recipe?.setUp.flatMap(({ answers }) => answers) ?? [];
  const texts = [...command.words, input, ...answers];
  return texts.some((text) => text.includes(`{${placeholder}}`));
}

export function filledIn(text: string, { port, callback }: Ports): string {
  const filled = text.replaceAll("{host}", LOOPBACK).replaceAll("{port}", String(port));
  return callback === undefined ? filled : filled.replaceAll("{callback}", String(callback));
}

/** Starts a program, with `responder` at its keyboard unless a person is. */
export async function start<Brain extends Responder>(
  launch: Launch,
  machine: Machine,
  { responder, person, trace, ...ports }: Ports & Pick<StartupLimit, "person" | "trace"> & {
    responder: Brain;
  },
): Promise<Operator<Brain>> {
  const fillIn = (text: string): string => filledIn(text, ports);
  const command = { ...launch.command, words: launch.command.words.map(fillIn) };
  trace?.(printable(`started   ${launch.label || launch.command.words[0]}`));
  if (person) {
    const terminal = person.hasTerminal ? "echo" : command.terminal;
    const program = new Program(machine, { ...command, env: desktopSettings(), terminal });
    person.takeOver(program);
    return new Operator(program, undefined, { responder, fillIn, isWatching: true });
  }
  const display = launch.windows && await displaySettings(machine);
  const windows = launch.windows === "java" ? new Windows(await machine.listen(0)) : undefined;
  const agent = windows && await agentSettings(windows.port);
  const program = new Program(machine, { ...command, env: { ...display, ...agent } });
  if (launch.input) program.type(fillIn(launch.input));
  return new Operator(program, windows, { responder, fillIn, trace });
}

/**
 * Waits for what `arrive` brings, and throws a {@link NoShow} if that is nothing, or if the program
 * exits or its start-up time runs out first. `deed` says what it should do, after "did not".
 */
export async function awaitArrival<T>(
  operator: Operator,
  deed: string,
  arrive: (signal: AbortSignal) => Promise<T | undefined>,
  { startupMs, signal }: StartupLimit,
): Promise<T> {
  const { program } = operator;
  const waiting = new AbortController();
  const exit = program.exited.then(() => sleep(LAST_CONNECTION_MS, waiting.signal));
  const outcome = abortable(Promise.race([arrive(waiting.signal), exit]), signal);
  let isLate: boolean;
  try {
    isLate = !await operator.waitWhileBusy(outcome, startupMs);
    const arrival = isLate ? undefined : await outcome;
    if (arrival !== undefined) return arrival;
  } finally {
    waiting.abort();
  }
  const state = await operator.state({ mayHaveExited: false });
  throw new NoShow(deed, state, isLate && !state.exit ? startupMs : state.stoppedAfterMs);
}

/** Dials a port until something answers, or the signal aborts. */
export async function keepDialling(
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
