// The stretches of code that two works share, as each student wrote them.
import { type HashedFile, type HashedWork, RUN_LENGTH } from "./runs.ts";

export type Excerpt = {
  readonly path: string;
  /** Where the text starts, counted from 1. */
  readonly line: number;
  readonly text: string;
};

export type SharedPassage = { readonly first: Excerpt; readonly second: Excerpt };

interface Place {
  readonly file: HashedFile;
  readonly at: number;
}

interface Stretch {
  readonly first: Place;
  readonly second: Place;
  /** In runs. */
  readonly length: number;
}

const MOST_PASSAGES = 5;
/** Cutting by tokens ends both sides at the same point, however they are laid out. */
const MOST_TOKENS = 250;
const MOST_CHARACTERS = 2500;
const MOST_LINES = 60;
/** Repetitive code has the same run in thousands of places. */
const MOST_PLACES_TRIED = 8;
/** How far a passage is widened to show the whole of its first and last lines. */
const MOST_WIDENING = 120;

export function sharedPassages(first: HashedWork, second: HashedWork): SharedPassage[] {
  return stretchesOf(first, second).sort((a, b) => b.length - a.length).slice(0, MOST_PASSAGES)
    .map(({ first, second, length }) => {
      const tokens = Math.min(MOST_TOKENS, length + RUN_LENGTH - 1);
      return { first: excerptAt(first, tokens), second: excerptAt(second, tokens) };
    });
}

function stretchesOf(first: HashedWork, second: HashedWork): Stretch[] {
  const places = Map.groupBy(ownPlaces(second), ({ file, at }) => file.runs[at]!);
  const stretches: Stretch[] = [];
  for (const file of first) {
    for (let at = 0; at < file.runs.length; at++) {
      const here = { file, at };
      const [longest] = (places.get(file.runs[at]!) ?? []).slice(0, MOST_PLACES_TRIED)
        .map((there) => ({ first: here, second: there, length: sharedLength(here, there) }))
        .sort((a, b) => b.length - a.length);
      if (!longest?.length) continue;
      stretches.push(longest);
      at += longest.length + RUN_LENGTH - 2;
    }
  }
  return stretches;
}

function ownPlaces(work: HashedWork): Place[] {
  return work.flatMap((file) => Array.from(file.runs, (_, at) => ({ file, at })))
    .filter(({ file, at }) => file.isOwn[at]);
}

function sharedLength(a: Place, b: Place): number {
  let length = 0;
  while (a.file.isOwn[a.at + length] && a.file.runs[a.at + length] === b.file.runs[b.at + length]) {
    length++;
  }
  return length;
}

function excerptAt({ file: { path, text, starts, ends }, at }: Place, tokens: number): Excerpt {
  const [start, end] = [starts[at]!, ends[at + tokens - 1]!];
  const lineStart = text.lastIndexOf("\n", start) + 1;
  const lineEnd = `${text}\n`.indexOf("\n", end);
  const whole = text.slice(
    start - lineStart <= MOST_WIDENING ? lineStart : start,
    lineEnd - end <= MOST_WIDENING ? lineEnd : end,
  );
  const shown = whole.slice(0, MOST_CHARACTERS).split("\n", MOST_LINES).join("\n").toWellFormed();
  const line = text.slice(0, start).split("\n").length;
  return { path, line, text: shown.length < whole.length ? `${shown}…` : shown };
}
