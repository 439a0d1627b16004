import { stripVTControlCharacters } from "node:util";
import { printable } from "../common/text.ts";

const JAVA_START = /Exception in thread ".*?" ([\w.$]+)(?:: (.*))?$/;
const JAVA_CAUSE = /^Caused by: ([\w.$]+)(?:: (.*))?$/;
const JAVA_PRINTED = /((?:[a-z]\w*\.)+[\w$]*(?:Exception|Error))(?:: (.*))?$/;
const JAVA_FRAME = /^\s+at (?:\S*\/)?([^\s/(]+)\((.+\.java:\d+)\)/;
const JAVA_LIBRARY = /^(java|javax|javafx|jdk|sun|com\.sun)\./;
const JAVA_LAUNCHER =
  /^Error: ((?:Could not find or load main class|Main method (?:not found|is not static)|Unable to (?:access jarfile|initialize main class)|LinkageError occurred).*?)(?:, please define.*)?$/;
const PYTHON_START = /Traceback \(most recent call last\):$/;
const PYTHON_FRAME = /^\s+File "(.+)", line (\d+)/;
/** Not every name ends in Error: there are `socket.timeout` and `StopIteration`. */
const PYTHON_ERROR = /^(\w+Error|\w*Exception|[a-z_]\w*(\.\w+)+|([A-Z][a-z]+){2,})(: |$)/;
const PYTHON_LIBRARY = /^<|[\\/](lib(64)?[\\/]python[\d.]+|Python\d+[\\/]Lib|site-packages)[\\/]/i;
const CPP_START = /terminate called|terminating (with|due to) uncaught/;
const SCRIPT_ERROR = /^error: Uncaught|^(error: )?\w*(Error|Exception)\b/;
const SCRIPT_START = /^(?:error: )?(?:Uncaught (?:\(in promise\) )?)?(\w+)(?: \[\w+\])?: (.*)/;
const SCRIPT_FRAME = /^\s+at (?:.*\()?(.+\.[cm]?[jt]s):(\d+):\d+\)?(?: \{)?$/;
const SCRIPT_LIBRARY = /^(async )?(node|ext):|node_modules/;
/** With these, the exception's type alone would not say what to do. */
const TELLING_MESSAGE = /^No module named|^cannot import name|File too large|No space left/;

const ANY_FRAME = /^\s+at \S.*(?:\)|:\d+|:line \d+)\s*$/;
const FRAMES_KEPT = 6;
const FRAMES_LEFT_OUT = "\t...";

/** An exception that ended a program. */
export interface Crash {
  readonly type: string;
  readonly message: string;
  /** The first frame in the student's own code: `Game.java:17`. */
  readonly place?: string;
  /** `java.util.NoSuchElementException at Game.java:17`. */
  readonly summary: string;
}

/** What became of an exception, as far as its trace shows. */
export interface Handling {
  /** Differs between an exception that was caught and the same one when it was not. */
  readonly handler: string;
  /** Whether it went uncaught in a thread that the program can outlive. */
  readonly endsSideThread: boolean;
}

type Found = Omit<Crash, "summary">;

/** Finds the uncaught exception in a program's last lines of output. */
export function crashIn(output: readonly string[]): Crash | undefined {
  const lines = output.map(plain);
  const found = javaLauncher(lines) ?? java(lines) ?? python(lines) ?? cpp(lines) ?? script(lines);
  if (!found) return undefined;
  const type = printable(found.type);
  const message = printable(found.message);
  if (!found.place) return { type, message, summary: message ? `${type}: ${message}` : type };
  const place = printable(found.place);
  const hint = TELLING_MESSAGE.test(message) ? ` (${message})` : "";
  return { type, message, place, summary: `${type} at ${place}${hint}` };
}

/** Whether this line of output may begin a trace. `heading` began the one before. */
export function startsTrace(line: string, heading = ""): boolean {
  // Most lines are none, and this is far quicker than the patterns.
  if (!/Traceback|Exception|Error|terminat|Uncaught/.test(line)) return false;
  const text = plain(line);
  // Python names the exception last, in a line that would begin another language's trace.
  if (PYTHON_START.test(plain(heading))) return PYTHON_START.test(text);
  return !/^(\s|Caused by: )/.test(text) &&
    [PYTHON_START, JAVA_START, JAVA_PRINTED, CPP_START, SCRIPT_ERROR].some((it) => it.test(text));
}

/** `trace` is one trace, from the line that begins it. */
export function handlingOf(trace: readonly string[]): Handling {
  const heading = plain(trace[0] ?? "");
  if (PYTHON_START.test(heading)) {
    // Python's trace starts at the frame that caught it, or else at the thread's first.
    const [, file = "", line] = trace.map((line) => PYTHON_FRAME.exec(plain(line))).find(Boolean) ??
      [];
    return {
      handler: `${fileName(file)}:${line}`,
      endsSideThread: fileName(file) === "threading.py",
    };
  }
  const endsThread = JAVA_START.test(heading);
  return {
    handler: endsThread || heading.startsWith("error: Uncaught") ? "none" : "unknown",
    endsSideThread: endsThread && !heading.includes('thread "main"'),
  };
}

/**
 * Cuts the end off each long stack trace, so that it cannot push out the line above it, which names
 * the exception. The first frame in the program's own code stays. More text may be added and cut.
 */
export function withShortTraces(text: string): string {
  const lines = text.split("\n");
  const unfinished = lines.pop()!;
  const kept: string[] = [];
  let frames = 0;
  let hasOwnFrame = false;
  for (const line of lines) {
    const isFrame = line === FRAMES_LEFT_OUT || ANY_FRAME.test(line.slice(0, 1000));
    const isOwn = isFrame && isOwnFrame(line.slice(0, 1000).trimEnd());
    frames = isFrame ? frames + 1 : 0;
    if (frames <= FRAMES_KEPT || (isOwn && !hasOwnFrame)) kept.push(line);
    else if (kept.at(-1) !== FRAMES_LEFT_OUT) kept.push(FRAMES_LEFT_OUT);
    hasOwnFrame = isFrame && (hasOwnFrame || isOwn);
  }
  return [...kept, unfinished].join("\n");
}

function isOwnFrame(line: string): boolean {
  const [java, script] = [JAVA_FRAME, SCRIPT_FRAME].map((frame) => frame.exec(line)?.[1]);
  return java ? !JAVA_LIBRARY.test(java) : script !== undefined && !SCRIPT_LIBRARY.test(script);
}

const plain = (line: string): string => stripVTControlCharacters(line.slice(0, 1000)).trimEnd();
const fileName = (path: string): string => path.replace(/.*[\\/]/, "");

function javaLauncher(lines: readonly string[]): Found | undefined {
  const message = lines.map((line) => JAVA_LAUNCHER.exec(line)?.[1]).findLast(Boolean);
  return message ? { type: "Error", message } : undefined;
}

function java(lines: readonly string[]): Found | undefined {
  let start = lines.findLastIndex((line) => JAVA_START.test(line));
  // Many programs catch everything in main, print the trace, and end.
  if (start < 0) {
    start = lines.findLastIndex((line, index) =>
      JAVA_PRINTED.test(line) && !/^\s/.test(line) && /^\s+at .*\)$/.test(lines[index + 1] ?? "")
    );
  }
  if (start < 0) return undefined;
  const trace = lines.slice(start);
  const cause = Math.max(0, trace.findLastIndex((line) => JAVA_CAUSE.test(line)));
  const line = trace[cause]!;
  const [, type = "", message = ""] = JAVA_CAUSE.exec(line) ?? JAVA_START.exec(line) ??
    JAVA_PRINTED.exec(line)!;
  // A cause leaves out the frames that it shares with the exception round it.
  const place = [...trace.slice(cause), ...trace].map((line) => JAVA_FRAME.exec(line))
    .find((frame) => frame && !JAVA_LIBRARY.test(frame[1]!))?.[2];
  return { type, message, place };
}

function python(lines: readonly string[]): Found | undefined {
  const last = lines.findLastIndex((line) => PYTHON_FRAME.test(line));
  if (last < 0) return undefined;
  // Another thread's output may come between the frames and the exception's name.
  const after = lines.slice(last).filter((line) => /^\S/.test(line)).slice(0, 20);
  const line = after.find((line) => PYTHON_ERROR.test(line)) ?? after[0] ?? "";
  const [, type, message = ""] = /^([\w.]+)(?:: (.*))?$/.exec(line) ?? [];
  if (!type) return undefined;
  const frame = lines.map((line) => PYTHON_FRAME.exec(line))
    .findLast((frame) => frame && !PYTHON_LIBRARY.test(frame[1]!));
  return { type, message, place: frame ? `${fileName(frame[1]!)}:${frame[2]}` : undefined };
}

function cpp(lines: readonly string[]): Found | undefined {
  const text = lines.join("\n");
  const [, type, message = ""] =
    /terminate called after throwing an instance of '(.*)'(?:\n\s*what\(\): *(.*))?/.exec(text) ??
      /terminating (?:with|due to) uncaught exception of type (.*?)(?:: (.*))?$/m.exec(text) ??
      /(terminate) (called without an active exception)/.exec(text) ?? [];
  return type ? { type, message } : undefined;
}

function script(lines: readonly string[]): Found | undefined {
  const start = lines.findLastIndex((line, index) =>
    SCRIPT_START.test(line) && SCRIPT_ERROR.test(line) &&
    (line.startsWith("error: Uncaught") ||
      lines.slice(index + 1, index + 8).some((next) => /^\s+at .*:\d+:\d+/.test(next)))
  );
  if (start < 0) return undefined;
  const [, type = "", message = ""] = SCRIPT_START.exec(lines[start]!)!;
  const frame = lines.slice(start).map((line) => SCRIPT_FRAME.exec(line))
    .find((frame) => frame && !SCRIPT_LIBRARY.test(frame[1]!));
  return { type, message, place: frame ? `${fileName(frame[1]!)}:${frame[2]}` : undefined };
}
