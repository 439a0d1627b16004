/** A printable character, or one of: up, down, left, right, enter, tab, backspace, escape, ^C, ^D. */
export type Key = string;

const ARROWS: Record<string, Key> = { A: "up", B: "down", C: "right", D: "left" };
const CONTROLS: Record<string, Key> = {
  "\r": "enter",
  "\n": "enter",
  "\r\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
  "\x1b": "escape",
  "\x03": "^C",
  "\x04": "^D",
};

// deno-lint-ignore no-control-regex
const TOKEN = /\x1b(?:\[[0-?]*[ -/]*[@-~]?|O.?)|\r\n|[^]/gu;
// deno-lint-ignore no-control-regex
const UNFINISHED = /\x1b(?:\[[0-?]{0,16}|O)$/;

/** The keys in raw terminal input, and the start of a sequence that the next read will finish. */
export function decodeKeys(input: string): { keys: Key[]; rest: string } {
  const rest = UNFINISHED.exec(input)?.[0] ?? "";
  const tokens = input.slice(0, input.length - rest.length).match(TOKEN) ?? [];
  const keys = tokens.flatMap((token) => {
    const isSequence = token.length > 2 && token.startsWith("\x1b");
    const key = isSequence ? ARROWS[token.at(-1)!] : CONTROLS[token];
    return key ?? (/^[ -~]$/.test(token) ? token : []);
  });
  return { keys, rest };
}
