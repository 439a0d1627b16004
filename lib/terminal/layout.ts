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

function withoutPaint(text: string): string {
  // deno-lint-ignore no-control-regex
  return text.replace(/\x1b\[[\d;]*m/g, "");
}

/** Two blocks of lines next to each other, with the second starting at `column`. */
export function beside(
  left: readonly string[],
  right: readonly string[],
  column: number,
): string[] {
  return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => {
    const start = left[row] ?? "";
    const padding = " ".repeat(Math.max(0, column - withoutPaint(start).length));
    return (start + padding + (right[row] ?? "")).trimEnd();
  });
}

/** Breaks plain text into lines at spaces. */
export function wrap(text: string, columns: number): string[] {
  const width = Math.max(1, columns);
  return text.match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, "g")) ?? [];
}

export function askForRoom(needed: Size, { columns }: Size): string[] {
  return wrap(`Enlarge the window to ${needed.columns}x${needed.rows}, or press q.`, columns);
}
