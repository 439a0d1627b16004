import { InputError } from "../../lib/common/errors.ts";
import type { LogSource } from "../../lib/common/json_lines.ts";
import { type Line, linesOf } from "../../lib/common/text_file.ts";
import { ROOT } from "../toolchain.ts";

/** A parser, and what the program does with the result. It may throw only a `Failure`. */
export interface Target {
  /** Valid inputs, for mutation to start from. */
  readonly seeds: readonly Uint8Array[];
  readonly run: (input: Uint8Array) => void;
}

export const file = (path: string): Uint8Array => Deno.readFileSync(ROOT + path);
export const text = (...lines: string[]): Uint8Array => new TextEncoder().encode(lines.join(""));
const lines = (input: Uint8Array): Iterable<Line> => linesOf("input", [input]);
export const log = (input: Uint8Array): LogSource => ({ name: "input", lines: () => lines(input) });
export const decoded = (input: Uint8Array): string => new TextDecoder().decode(input);

/** Some readers pass over what they cannot use. That counts as a refusal. */
export function refuseUnless(found: unknown): void {
  if (!found) throw new InputError("Nothing was found in it.");
}
