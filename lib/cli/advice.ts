import { Failure, messageOf, type Remedy } from "../common/errors.ts";
import { EXTRA_JARS } from "../programs/build/java_packages.ts";
import type { Run } from "./run.ts";

/** For each remedy, what to say for each flag that can apply it. */
const ADVICE: Record<Remedy, Record<string, string>> = {
  "other-port": {
    "--port": "Or choose another with --port.",
    "--listen": "Or choose another with --listen.",
  },
  "other-address": {
    "--port": "Check --host and --port.",
    "--listen": "Check --host and --listen.",
  },
  "other-page-address": { "--web-port": "Check --web-host and --web-port." },
  "other-callback-port": { "--callback-port": "Or choose another with --callback-port." },
  "keep-trying": { "--wait": "Or keep trying with --wait SECONDS." },
  "count-from-one": {
    "--first-coordinate": "If it counts from 1, play it with --first-coordinate 1.",
  },
  "count-from-zero": {
    "--first-coordinate": "It seems to count from 0, so leave out --first-coordinate 1.",
  },
  "fair-play-at-both-ends": { "--fair": "Use --fair at both ends, or at neither." },
  "fallback-player": { "--then": "Or let the AI finish with --then ai." },
  "private-ports": { "--sandbox": "Or, on Linux, give each program its own ports with --sandbox." },
};

/** A message, followed by the remedy if the running command has a flag for it. */
export function withAdvice(message: string, remedy: Remedy | undefined, { command }: Run): string {
  const advice = Object.entries(remedy ? ADVICE[remedy] : {})
    .find(([flag]) => command?.options.some(({ long }) => long === flag));
  return advice ? `${message} ${advice[1]}` : message;
}

/** Why a program was not tried, followed by the flag if more jars would mend that. */
export function withJarsAdvice(reason: string): string {
  return reason.includes(EXTRA_JARS) ? `${reason} Give a folder of those with --jars.` : reason;
}

/** Anything thrown, as a sentence for the user of the running command. */
export function explain(error: unknown, run: Run): string {
  return withAdvice(messageOf(error), error instanceof Failure ? error.remedy : undefined, run);
}
