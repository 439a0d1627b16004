import config from "../../deno.json" with { type: "json" };
import { main } from "../../lib/cli/main.ts";
import { type Output, stderr, stdout } from "../../lib/terminal/output.ts";
import { BINARY, resultOf, run } from "./program.ts";

/** Makes an output a pipe that keeps its text, until `release`. */
function capture(output: Output) {
  let text = "";
  Object.defineProperties(output, {
    write: { value: (more: string) => text += more, configurable: true },
    isTerminal: { value: false, configurable: true },
  });
  return function release() {
    for (const name of ["write", "isTerminal"]) Reflect.deleteProperty(output, name);
    return text;
  };
}

/** What `work` prints on standard output, and on standard error. */
export function printedBy(work: () => unknown) {
  const releases = [capture(stdout), capture(stderr)];
  let texts: string[];
  try {
    work();
  } finally {
    texts = releases.map((release) => release());
  }
  return { stdout: texts[0]!, stderr: texts[1]! };
}

/** The same, for work that takes time. */
export async function printedDuring(work: () => Promise<unknown>) {
  const releases = [capture(stdout), capture(stderr)];
  let texts: string[];
  try {
    await work();
  } finally {
    texts = releases.map((release) => release());
  }
  return { stdout: texts[0]!, stderr: texts[1]! };
}

async function callMain(args: string[]) {
  const [releaseOut, releaseErr] = [capture(stdout), capture(stderr)];
  const code = await main(args, config.version);
  return resultOf(code, releaseOut(), releaseErr());
}

let latest: Promise<unknown> = Promise.resolve();

/**
 * As `run`, without the quarter of a second that a process takes to start. It is for commands that
 * read no input and need no folder of their own. They share one output, so they take turns.
 */
export function runHere(...args: string[]) {
  if (BINARY) return run(...args);
  const result = latest.then(() => callMain(args));
  latest = result;
  return result;
}
