import { type Crash, crashIn, type Handling, handlingOf, startsTrace } from "./crash.ts";
import type { Stream } from "./machine.ts";

/** Java prints at most 1,024 frames of each exception in a chain. */
const TRACE_LINES = 4000;
/** A line that is cut short still holds on to all the text that it came in, so that is limited too. */
const TRACE_LENGTH = 1_000_000;
const LINE_LENGTH = 1000;
const KINDS_KEPT = 100;
/** A trace that began less long ago may be only half printed, and would look like another. */
const PRINTING_MS = 200;

/** An exception that a program has printed, once or often. It may have lived on. */
export interface Thrown extends Crash, Handling {
  /** The same whenever the same exception comes to the same end, in any run of the program. */
  readonly kind: string;
  /** When it was first and last printed, by `performance.now()`. */
  readonly firstAt: number;
  readonly lastAt: number;
}

type Exception = Omit<Thrown, "firstAt" | "lastAt">;

interface Trace {
  readonly at: number;
  readonly lines: string[];
  /** How much text has arrived since the piece in which it began. */
  length: number;
}

/** Collects a program's exceptions as its output arrives, however much else it prints. */
export class CrashLog {
  readonly #byKind = new Map<string, Thrown>();
  /** The streams are read apart, or one's chatter would land in the middle of the other's trace. */
  readonly #streams: Record<Stream, { unfinished: string; trace?: Trace }> = {
    stdout: { unfinished: "" },
    stderr: { unfinished: "" },
  };
  /** The trace that was read last. A program may print the same one in an endless loop. */
  #last: { text: string; exception?: Exception } = { text: "" };

  add(text: string, from: Stream): void {
    const stream = this.#streams[from];
    if (stream.trace) stream.trace.length += text.length;
    const lines = (stream.unfinished + text).split("\n");
    stream.unfinished = lines.pop()!.slice(0, LINE_LENGTH);
    for (const whole of lines) {
      const line = whole.slice(0, LINE_LENGTH);
      const isStart = startsTrace(line, stream.trace?.lines[0]);
      if (isStart || isFull(stream.trace)) {
        this.#enter(stream.trace, this.#byKind);
        stream.trace = isStart ? { at: performance.now(), lines: [], length: 0 } : undefined;
      }
      stream.trace?.lines.push(line);
    }
  }

  /** One of each kind, the latest last. */
  list({ hasExited }: { hasExited: boolean }): Thrown[] {
    const byKind = new Map(this.#byKind);
    for (const { trace } of Object.values(this.#streams)) {
      if (trace && (hasExited || performance.now() - trace.at >= PRINTING_MS)) {
        this.#enter(trace, byKind);
      }
    }
    return [...byKind.values()].sort((a, b) => a.lastAt - b.lastAt);
  }

  #enter(trace: Trace | undefined, byKind: Map<string, Thrown>): void {
    if (!trace) return;
    const text = trace.lines.join("\n");
    if (text !== this.#last.text) this.#last = { text, exception: exceptionIn(trace.lines) };
    const { exception } = this.#last;
    if (!exception) return;
    const { kind } = exception;
    const { firstAt = trace.at, lastAt = trace.at } = byKind.get(kind) ?? {};
    const times = { firstAt: Math.min(firstAt, trace.at), lastAt: Math.max(lastAt, trace.at) };
    byKind.delete(kind);
    byKind.set(kind, { ...exception, ...times });
    if (byKind.size > KINDS_KEPT) byKind.delete(byKind.keys().next().value!);
  }
}

function isFull(trace: Trace | undefined): boolean {
  return trace !== undefined && (trace.lines.length >= TRACE_LINES || trace.length > TRACE_LENGTH);
}

function exceptionIn(lines: readonly string[]): Exception | undefined {
  const crash = crashIn(lines);
  if (!crash) return undefined;
  const handling = handlingOf(lines);
  return { ...crash, ...handling, kind: `${crash.summary} ${handling.handler}` };
}
