import type { PlayerContext } from "../../players/local_player.ts";
import type { Random } from "../common/random.ts";
import { stderr, stdout } from "../terminal/output.ts";
import { canUseScreen } from "../terminal/screen.ts";
import { pageContextFor, type PageFlags } from "./page_flags.ts";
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

/** The caller closes the context's web server when the run ends. */
export function playerContextFor(
  flags: SessionFlags,
  { signal, stop }: Run,
  random: Random,
): PlayerContext {
  const output = flags.json ? stderr : stdout;
  // A trace would overwrite a full screen.
  const isFullScreen = !flags.plain && !(flags.trace && stderr.isTerminal) && canUseScreen(output);
  return { ...pageContextFor(flags, output), random, output, isFullScreen, signal, stop };
}

export function tracerFor({ trace }: { trace?: boolean }): ((line: string) => void) | undefined {
  return trace ? (line) => stderr.line(line) : undefined;
}
