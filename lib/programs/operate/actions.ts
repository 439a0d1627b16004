// The language of answers: `"B7"` is typed, and `fill 1 "B7" + click "Fire"` is done in a window.
import { InputError } from "../../common/errors.ts";
import { quote } from "../../common/text.ts";

const TEXT = String.raw`"(?:[^"\\\p{Cc}]|\\["\\t])*"`;
const NUMBER = String.raw`-?\d+|\{[xy]:-?\d\}`;
const FORMS = Object.entries({
  "type": `(${TEXT})`,
  "click": `click (${TEXT})`,
  "press": `press (${TEXT})`,
  "fill": String.raw`fill (\d+) (${TEXT})`,
  "enter": String.raw`enter (\d+)`,
  "grid": String.raw`click grid (\d+) at (${NUMBER}), ?(${NUMBER})`,
  "right-grid": String.raw`right-click grid (\d+) at (${NUMBER}), ?(${NUMBER})`,
  "double-grid": String.raw`double-click grid (\d+) at (${NUMBER}), ?(${NUMBER})`,
}).map(([verb, form]) => ({ verb, pattern: new RegExp(`^${form}$`, "u") }));

/** A verb, and then its values. */
export type Action = readonly [verb: string, ...values: string[]];

/** Of the control characters, only a tab can be typed. */
export function inQuotes(text: string): string {
  return JSON.stringify(text.toWellFormed().replace(/(?!\t)\p{Cc}/gu, ""));
}

export function click(label: string): string {
  return `click ${inQuotes(label)}`;
}

export function isTyped(answer: string): boolean {
  return answer.startsWith('"');
}

/** Splits at a mark, except where that is inside quotes. */
export function splitAt(mark: "+" | ";", text: string): string[] {
  const parts = text.match(new RegExp(String.raw`(?:"(?:[^"\\]|\\.)*"|[^${mark}])+`, "g")) ?? [];
  return parts.map((part) => part.trim());
}

export function actionsIn(answer: string): Action[] {
  return splitAt("+", answer).map((text) => {
    for (const { verb, pattern } of FORMS) {
      const values = pattern.exec(text)?.slice(1);
      if (values) {
        return [
          verb,
          ...values.map((value) => isTyped(value) ? JSON.parse(value) : value),
        ];
      }
    }
    throw new InputError(
      `${quote(text)} is not an answer. Put text to type in double quotes, or write one like ` +
        'click "Join", fill 1 "text", enter 1, press "SPACE" or click grid 1 at 2,3.',
    );
  });
}

/** A place on a board, counted from 0. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `{x:1}` counts from 1, `{x:0}` from 0, and `{x:A}` is a letter. */
export const COORDINATE = /\{([xy]):(-?\d|[Aa])\}/g;

export function axesIn(answer: string): string[] {
  return Array.from(answer.matchAll(COORDINATE), ([, axis]) => axis!);
}

export function coordinateText(value: number, first: string): string {
  return /\d/.test(first)
    ? String(value + Number(first))
    : String.fromCharCode(first.charCodeAt(0) + value);
}

export function withPoint(answer: string, point: Point): string {
  return answer.replace(
    COORDINATE,
    (_, axis: "x" | "y", first) => coordinateText(point[axis], first),
  );
}
