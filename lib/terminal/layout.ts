// Deferred, since building their Unicode tables would slow the start of every command.
import defer * as stringWidth from "string-width";
import defer * as wrapAnsi from "wrap-ansi";
import type { Size } from "./screen.ts";

const CODES = {
  bold: 1,
  dim: 2,
  inverse: 7,
  red: 31,
  green: 32,
  yellow: 33,
  blue: 34,
  magenta: 35,
  cyan: 36,
};

export type Ink = keyof typeof CODES;

export function paint(text: string, ...inks: Ink[]): string {
  return inks.length === 0
    ? text
    : `\x1b[${inks.map((ink) => CODES[ink]).join(";")}m${text}\x1b[0m`;
}

/** How many columns `text` fills. */
export function widthOf(text: string): number {
  return stringWidth.default(text);
}

/** Adds spaces after `text` until it fills `columns`. Wide characters count two, and paint none. */
export function padEnd(text: string, columns: number): string {
  return text + paddingFor(text, columns);
}

/** As {@link padEnd}, with the spaces before the text. */
export function padStart(text: string, columns: number): string {
  return paddingFor(text, columns) + text;
}

function paddingFor(text: string, columns: number): string {
  return " ".repeat(Math.max(0, columns - widthOf(text)));
}

/** As much of plain text as fits in `columns`, without splitting a grapheme. */
export function truncate(text: string, columns: number): string {
  if (widthOf(text) <= columns) return text;
  let width = 0;
  for (const { segment, index } of new Intl.Segmenter().segment(text)) {
    width += widthOf(segment);
    if (width > columns) return text.slice(0, index);
  }
  return text;
}

/** Two blocks of lines next to each other, with the second starting at `column`. */
export function beside(
  left: readonly string[],
  right: readonly string[],
  column: number,
): string[] {
  return Array.from(
    { length: Math.max(left.length, right.length) },
    (_, row) => (padEnd(left[row] ?? "", column) + (right[row] ?? "")).trimEnd(),
  );
}

/** Breaks text into lines at spaces, and within a word that is too long. No line is empty. */
export function wrap(text: string, columns: number): string[] {
  return wrapAnsi.default(text, Math.max(1, columns), { hard: true }).split("\n").filter(Boolean);
}

export function askForRoom(needed: Size, { columns }: Size): string[] {
  return wrap(`Enlarge the window to ${needed.columns}x${needed.rows}, or press q.`, columns);
}
