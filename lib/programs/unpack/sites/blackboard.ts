// TITLE_USERNAME_attempt_TIME, before a file's own name, or before .txt for the attempt's receipt.
// "attempt" is in the site's language, and both the title and the username may have underscores.
import type { Labels } from "./label.ts";
import { readTimes } from "./times.ts";

const NAME =
  /^(.+?_.+?)_([^_]+)_((?:\d{4}-\d\d-\d\d|\d\d-\d\d-\d{4})(?:-\d\d){3})(?:_(.+)|\.txt)$/s;

export const isReceipt = (name: string): boolean => NAME.test(name) && !NAME.exec(name)![4];

export function blackboardLabels(
  names: readonly string[],
  receipts: ReadonlyMap<string, string>,
): Labels {
  const found = names.flatMap((text) => {
    const [, head, word, date = "", rest] = NAME.exec(text) ?? [];
    return head ? [{ text, head, word, date, rest, receipt: `${head}_${word}_${date}.txt` }] : [];
  });
  const heads = [...new Set(found.map(({ head }) => head))];
  const stated = new Map(found.flatMap(({ text, head }) => {
    const facts = readReceipt(head, receipts.get(text) ?? "");
    return facts ? [[head, facts]] : [];
  }));
  const titles = [...new Set([...stated.values()].map(({ title }) => title))];
  const byFirstPiece = Map.groupBy(heads, (head) => head.split("_")[0]);
  const shared = new Map([...byFirstPiece].map(([piece, alike]) => [piece, commonTitle(alike)]));
  const all = new Set(names);
  const withReceipts = new Set(
    found.filter(({ rest, receipt }) => rest && all.has(receipt)).map(({ word }) => word),
  );
  const times = readTimes(found.map(({ date }) => date));

  return new Map(found.map(({ text, head, word, rest = "receipt.txt" }, n) => {
    const statedTitle = stated.get(head)?.title ?? titles.find((title) => isTitleOf(head, title));
    const title = statedTitle ?? shared.get(head.split("_")[0]);
    // Two or three usernames may start alike by chance, which would make the title too long.
    const isTitleSure = statedTitle || (title && (heads.length > 3 || !title.includes("_")));
    const id = title ? head.slice(title.length + 1) : likelyUsername(head);
    return [text, {
      site: "blackboard",
      name: stated.get(head)?.name ?? id,
      id,
      rest,
      time: times[n],
      mayBeChance: word !== "attempt" && !withReceipts.has(word),
      isIdGuessed: !isTitleSure && head.split("_").length > 2,
    }];
  }));
}

const isTitleOf = (head: string, title: string): boolean =>
  head.startsWith(`${title}_`) && head.length > title.length + 1;

/** A receipt starts `Name: Ann Lee (alee)` and `Assignment: Ships`, in the site's language. */
function readReceipt(head: string, text: string): { title: string; name?: string } | undefined {
  const [person = "", assignment = ""] = text.slice(0, 1000).trim().split("\n")
    .map((line) => line.replace(/^.*?[:：]/, "").trim());
  const [, name, username = person] = /^(.*)[(（](.+)[)）]$/.exec(person) ?? [];
  if (username && head.endsWith(`_${username}`)) {
    return { title: head.slice(0, -username.length - 1), name: name?.trim() || undefined };
  }
  return assignment && isTitleOf(head, assignment)
    ? { title: assignment, name: (name ?? person).trim() || undefined }
    : undefined;
}

/** The pieces that several students' names all start with. */
function commonTitle([first = "", ...others]: readonly string[]): string | undefined {
  if (others.length === 0) return undefined;
  const starts = [...first.matchAll(/_(?=.)/gs)].map(({ index }) => first.slice(0, index));
  return starts.findLast((title) => others.every((head) => isTitleOf(head, title)));
}

/** For one student with no receipt. Capitals, spaces and small numbers suggest a title. */
function likelyUsername(head: string): string {
  const pieces = head.split("_");
  const last = pieces.slice(0, -1).findLastIndex((piece) => /[\p{Lu} ]|^\d{1,4}$/u.test(piece));
  return pieces.slice(Math.max(last, 0) + 1).join("_") || head;
}
