// What a program is asking its user, in a terminal or a window.
import { stripVTControlCharacters } from "node:util";
import * as v from "valibot";

const MOST_LINES = 24;
const LINE_LENGTH = 200;
const PROMPT_WORDS = 14;

const CONTROL = v.object({
  kind: v.picklist(["button", "toggle", "field", "grid"]),
  label: v.string(),
  /** What a field holds. */
  value: v.string(),
  isEnabled: v.boolean(),
  isOn: v.boolean(),
});

export const WINDOW_VIEW = v.object({
  /** Whether it is a dialog, which must be answered before anything else can be used. */
  isDialog: v.boolean(),
  lines: v.array(v.string()),
  controls: v.array(CONTROL),
  /** After a close look, a number that changes whenever a grid's picture does. */
  picture: v.number(),
});

export type Control = v.InferOutput<typeof CONTROL>;
export type WindowView = v.InferOutput<typeof WINDOW_VIEW>;

export interface Question {
  /** The words by which it is known again: a terminal's last line, or a window's text. */
  readonly prompt: string;
  /** What it has printed since the last answer, or what its window says. Boards are left out. */
  readonly lines: readonly string[];
  /** The rows of the boards that it printed, which show how it names a cell. */
  readonly boards: readonly string[];
  /**
   * `answer`: nothing else can move it on. `answer-or-peer`: a message could too, as is always so
   * for a window. `unknown`: it has printed this, and may not be waiting at all.
   */
  readonly awaits: "answer" | "answer-or-peer" | "unknown";
  /** How long it has stood like this. */
  readonly quietMs: number;
  readonly window?: WindowView;
  /** What it said when it refused an answer to this. */
  readonly complaint?: readonly string[];
}

type Wording = Pick<Question, "prompt" | "lines" | "boards" | "window">;

export function printedWording(output: string): Wording {
  const all = stripVTControlCharacters(output).split(/[\r\n]+/).map((line) => line.trim())
    .filter(Boolean).map((line) => line.slice(-LINE_LENGTH));
  const lines = all.filter((line) => !isDrawing(line)).slice(-MOST_LINES);
  const prompt = (lines.at(-1) ?? "").split(/\s+/).slice(-PROMPT_WORDS).join(" ");
  return { prompt, lines, boards: all.filter(isDrawing) };
}

export function windowWording(window: WindowView): Wording {
  const lines = window.lines.filter((line) => !isDrawing(line));
  const prompt = lines.join(" ").split(" ").slice(0, PROMPT_WORDS).join(" ");
  return { prompt, lines, boards: window.lines.filter(isDrawing), window };
}

/** A board's row or a rule is long, and has hardly a word in it. */
function isDrawing(line: string): boolean {
  const words = line.match(/\p{L}{2,}/gu)?.filter((word) => !/^([oxsmh]+|ABCDEFGHIJ)$/i.test(word));
  return line.length >= 10 && !words?.length && !/[:>?]$/.test(line);
}

/** Two prompts are the same question if they differ only in numbers, cells, case and spaces. */
export function promptKey(prompt: string): string {
  return prompt.toLowerCase().replace(/\b[a-j]?\d+/g, "#").replace(/\s+/g, "");
}

/** The controls of one kind, each with the number by which an answer names it. */
export function numbered(
  view: WindowView,
  kind: "field" | "grid",
): (Control & { number: number })[] {
  return view.controls.filter((control) => control.kind === kind)
    .map((control, index) => ({ ...control, number: index + 1 }))
    .filter(({ isEnabled }) => isEnabled);
}

/** The buttons and toggles that can be clicked. */
export function clickable({ controls }: WindowView): Control[] {
  return controls.filter(({ kind, isEnabled }) => isEnabled && /button|toggle/.test(kind));
}
