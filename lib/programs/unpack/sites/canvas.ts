// NAME_[LATE_]USERID_FILEID_ before a file's own name. Typed work and links have no file ID.
// A group's name may end in a number, and a file's may start with one.
import type { Label, Labels } from "./label.ts";

const IDS = /_(?=([1-9]\d*)_(?:([1-9]\d*)_(?:LATE_)?(.+)|((?:text|link)\.html))$)/gs;
const ANONYMOUS = /^(?:LATE_)?anon_([A-Za-z\d]+)_(?:(\d+)_(.+)|((?:text|link)\.html))$/s;
const QUIZ = /^(\D+?)_?(\d+)_question_\d+_(\d+)_(.+)$/s;
const DATED = /^\D+_(20\d\d_(1[0-2]|[1-9])_\d\d?|\d\d?_\d\d?_20\d\d)(?!\d)(?!_\d{3})/;

/** One way to take a name apart. */
interface Reading {
  readonly text: string;
  readonly name: string;
  readonly id: string;
  readonly fileId?: string;
  readonly rest: string;
}

export function canvasLabels(names: readonly string[]): Labels {
  const all = names.map(readingsOf).filter(({ length }) => length > 0);
  const oddness = oddnessAmong(all);
  return new Map(all.map((readings) => {
    const scores = readings.map(oddness);
    const best = readings[scores.indexOf(Math.min(...scores))]!;
    return [best.text, labelOf(best)];
  }));
}

function readingsOf(text: string): Reading[] {
  const [, anonymous, fileId, own, typed = ""] = ANONYMOUS.exec(text) ?? [];
  if (anonymous) {
    return [{ text, name: `Anonymous ${anonymous}`, id: anonymous, fileId, rest: own ?? typed }];
  }
  const quiz = QUIZ.exec(text);
  if (quiz) return [{ text, name: quiz[1]!, id: quiz[2]!, fileId: quiz[3], rest: quiz[4]! }];
  if (DATED.test(text)) return [];
  return [...text.matchAll(IDS)].map(({ index, 1: id = "", 2: fileId, 3: own, 4: typed }) => {
    const name = text.slice(0, index).replace(/(^|_)(LATE|late)$/, "");
    return { text, name, id, fileId, rest: own ?? typed! };
  });
}

/** Scores a reading by how badly it fits the rest of the download. */
function oddnessAmong(all: readonly Reading[][]): (reading: Reading, place: number) => number {
  const plain = all.filter(({ length }) => length === 1).flat();
  const [usualId, usualFileId] = (["id", "fileId"] as const).map((key) => {
    const numbers = plain.map((reading) => Number(reading[key])).filter(Boolean);
    return numbers.sort((a, b) => a - b)[numbers.length >> 1];
  });
  const firsts = all.map(([first]) => first!);
  const byId = Map.groupBy(firsts, ({ id }) => id);
  const byName = Map.groupBy(firsts, ({ name }) => name);

  return ({ text, name, id, fileId }, place) => {
    // A user has one name, and a file has one ID.
    const isImpossible = byId.get(id)?.some((other) =>
      other.text !== text && place === 0 && (other.name !== name || other.fileId === fileId)
    );
    const isNumberedGroup = id.length < 5 && byName.get(name)?.some((other) => other.id !== id);
    // The flag comes just before the user's ID.
    if (text.startsWith(`${name}_LATE_${id}_`) && !name.includes(`_${id}_`)) return -1;
    return (isImpossible ? 20 : 0) + (isNumberedGroup ? 1 : 0) + place / 4 +
      (usualId ? tensApart(id, usualId) : 2 * unlikeAnId(id)) +
      (!fileId ? 0 : usualFileId ? 3 * tensApart(fileId, usualFileId) : unlikeAnId(fileId));
  };
}

const tensApart = (digits: string, usual: number): number =>
  Math.min(Math.abs(Math.log10(Number(digits) / usual)) || 0, 10);

/** With nothing to compare it to, a short number or a year is more likely part of a name. */
const unlikeAnId = (digits: string): number =>
  /^20[2-4]\d$/.test(digits) ? 4 : Math.max(0, 4 - digits.length);

function labelOf({ text, name, id, fileId, rest }: Reading): Label {
  const start = text.slice(0, -rest.length);
  // The upload goes by the two IDs, and shows the page under the name of that file.
  const isZip = /\.zip$/i.test(rest);
  const path = `${start}feedback.${isZip ? "zip" : "html"}`;
  return {
    site: "canvas",
    name,
    id,
    rest,
    order: Number(fileId ?? 0),
    isLate: /(^|_)(LATE|late)_/.test(start.replace(name, "")),
    feedback: fileId ? { path, ...isZip ? { isZip } : {} } : undefined,
    mayBeChance: true,
  };
}
