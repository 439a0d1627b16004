// ID-ASSIGNMENT - NAME - DATE, as a folder or before " - " and a file's own name.
import type { Labels } from "./label.ts";
import { isTime, readTimes } from "./times.ts";

export function brightspaceLabels(names: readonly string[]): Labels {
  const found = names.flatMap((text) => {
    const id = /^(\d+)-\d+ - /.exec(text)?.[1];
    // A name may have dashes too, so the date is the first part after it that reads as one.
    const parts = text.split(/(?<=- )/);
    const at = parts.findIndex((part, index) => index > 1 && isTime(part));
    if (!id || at < 0) return [];
    const joined = (from: number, to: number) =>
      parts.slice(from, to).join("").replace(/ ?- $/, "");
    const rest = parts.slice(at + 1).join("");
    const feedback = { path: `${joined(0, at + 1)}/feedback.html` };
    return [{ text, date: joined(at, at + 1), label: { name: joined(1, at), id, rest, feedback } }];
  });
  const times = readTimes(found.map(({ date }) => date));
  return new Map(
    found.map(({ text, label }, n) => [text, { site: "brightspace", ...label, time: times[n] }]),
  );
}
