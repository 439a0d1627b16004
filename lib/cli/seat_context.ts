import type { SeatContext } from "../../players/seat.ts";
import type { Random } from "../common/random.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { canUseScreen } from "../terminal/screen.ts";
import type { PageFlags } from "./page_flags.ts";
import type { Run } from "./run.ts";

/** The flags of every command that plays games, of either kind. */
export interface SessionFlags extends PageFlags {
  readonly games?: number;
  readonly seed?: number;
  readonly record?: string;
  readonly json?: boolean;
  readonly trace?: boolean;
  readonly plain?: boolean;
}

export function seatContextFor(
  flags: SessionFlags,
  { signal, stop }: Run,
  random: Random,
): SeatContext {
  const { webHost, webPort, open } = flags;
  const output = flags.json ? stderr : stdout;
  // A trace would scribble over a full screen.
  const isFullScreen = !flags.plain && !(flags.trace && stderr.isTerminal) && canUseScreen(output);
  return { random, output, isFullScreen, signal, stop, webHost, webPort, open };
}

export function tracerFor({ trace }: { trace?: boolean }): ((line: string) => void) | undefined {
  return trace ? (line) => stderr.line(line) : undefined;
}
