// Reads what a program offers: a numbered menu, a list of commands, or a yes and a no.

export interface Choice {
  /** What to type for it. */
  readonly key: string;
  /** What it means. */
  readonly words: string;
  /** What a command takes after its name, like `<x> <y>`. */
  readonly parameters?: string;
}

/** `1) Server`, or `[c] Client`, on a line of its own and perhaps in a box. */
const MENU_LINE =
  /^[^\p{L}\d]*(?:(?:press|type|enter) )?['"]?(?<key>\d\d?|[a-z])(?:['"]? (?:for|to) | ?[)\]>.:=–-]+ ?|(?<=\d) +)(?<words>[^\p{L}\d]*\p{L}.*)/iu;
/** `(S)erver`, `[j]oin`. */
const KEY_IN_WORD = /(?<![\p{L}])[(\[](?<key>[a-z])[)\]](?<words>\p{L}+)/giu;
/** `s(erver)`. */
const KEY_BEFORE_WORD = /(?<!\p{L})(?<key>[a-z])\((?<words>[a-z]+)\)/giu;
/** `1) Server`, `[c] Client`, `2 for client`, `'s' to host`. */
const KEY_FIRST =
  /(?<=^|[\s,;:(\[/'"])(?<key>\d|[a-z])(?:[)\]'"]| ?[.:=-](?!\d|[a-z]\b)| (?=(?:for|to|if|para|pour|für) ))/gi;
/** `Server (1)`, `client [c]`, `server = 1`, `to join, press 2`. */
const KEY_LAST =
  /(?<words>\p{L}[\p{L} ,]*?) ?(?:[(\[]|= ?|(?:press|type|enter) ['"]?)(?<key>\d|[a-z])(?![\w/-]| (?:for|to|if) )/giu;
/** `(host/join)`, `[s|c]`, `h or v`, `(small, medium or large)`. */
const ALTERNATIVES =
  /\p{L}+(?: ?[/|] ?\p{L}+)+|\b\d(?: ?[/|] ?\d)+\b|\b\w or \w\b|(?<=[:(] ?)\p{L}+(?:, \p{L}+)+,? or \p{L}+/gu;
/** The words that may stand between a command's parameters, as in `put <ship> at <cell>`. */
export const JOINING_WORDS = "at|on|to|from|facing";
const PARAMETER = String
  .raw`(?:(?: (?:${JOINING_WORDS}))?[ ,:]?<[^>]*>|[ ,:]?\[[^\]]*\]|[ ,:](?:[A-Z][A-Z\d|/]*|[xy]\d?|[a-z]+(?:[/|][a-z]+)+|row|col|dir|ip|host|port)\b)`;
/** `fire <x> <y>   shoot at a cell`. */
const COMMAND = new RegExp(
  String
    .raw`^[\s*'"|-]*(?<key>[/:]?[a-z]+|[A-Z]{2,})(?<parameters>${PARAMETER}*)['"]?(?:$|(?:\s\s|\t| ?[:–-] | [(|])(?<words>.*))`,
);
/** `undo, map, ready`, or `/host PORT, /map`. */
const COMMAND_ROW = /^[a-z]+((, | [|/] )[a-z]+)+$|^\W*\/[a-z].*, \/[a-z]/;
/** `/help`, or the `?` of `? for help`, in a sentence. */
const MARKED = /(?<![^\s(])(?<key>\/[a-z]+\b(?!\/)|\?(?= (?:=|for|to) ))(?<parameters>)/g;
const QUOTED = new RegExp(
  String.raw`(?<!\w)['"\x60](?<key>[/:]?\p{L}+)(?<parameters>${PARAMETER}*)['"\x60]`,
  "gu",
);
const USUAL_INITIALS: Record<string, string> = { s: "server", c: "client", j: "join" };
/** `1=yes 0=no`. */
const KEYED_YES_OR_NO = /(\d) ?(?:[=:).-]|for) ?yes\W+(?:or )?(\d) ?(?:[=:).-]|for) ?no\b/i;
const YES_OR_NO =
  /(?<!\p{L})(y|yes|true|s[ií]?|o|oui|j|ja|t|tak|aye|yeah|yep|sim) ?(?:\/|\||or) ?(n|no|false|non|nein|nie|nay|nah|nope|nee|nej|n[aã]o)(?!\p{L})/iu;

/** The choices of a menu, in the order offered. Empty unless there are at least two. */
export function menuIn(lines: readonly string[]): Choice[] {
  const text = lines.slice(-3).join("\n");
  const listed = lines.map((line) => MENU_LINE.exec(line)).filter((match) => match !== null).map(
    choiceOf,
  );
  const inWords = [KEY_IN_WORD, KEY_BEFORE_WORD]
    .flatMap((pattern) => [...lines.slice(-8).join("\n").matchAll(pattern)]).map(choiceOf)
    .map(({ key, words }) => ({ key, words: key + words }));
  const keyFirst = [...text.matchAll(KEY_FIRST)].map((match, n, all) => ({
    key: match.groups!.key!,
    words: text.slice(match.index + match[0].length, all[n + 1]?.index).split("\n")[0]!,
  }));
  const keyLast = [...text.matchAll(KEY_LAST)].map(choiceOf);
  // Read from the wrong side, `Server (1) or client (2)` leaves a key with no words.
  const isMenu = (choices: Choice[]): boolean =>
    choices.length > 1 && choices.every(({ words }) => /\p{L}/u.test(words));
  return [inWords, listed, keyFirst, keyLast].find(isMenu) ??
    alternativesIn(lines.slice(-2).join(" "));
}

/** A bare letter or number means the word that it starts, or else the word in its place. */
function alternativesIn(text: string): Choice[] {
  const last = [...text.matchAll(ALTERNATIVES)].at(-1);
  if (!last || YES_OR_NO.test(text)) return [];
  const rest = text.replace(last[0], "");
  const named =
    /(\p{L}+)(?: an?| the| game)*(?: or |\/)(?:an? |the )?(\p{L}+)/iu.exec(rest)?.slice(1) ?? [];
  return last[0].split(/ ?[/|] ?|,? or |, /).map((key, place) => {
    const started = [...named, ...rest.match(/\p{L}{3,}/gu) ?? []]
      .find((word) => word[0]!.toLowerCase() === key.toLowerCase());
    const meant = started ?? named[place] ?? USUAL_INITIALS[key.toLowerCase()];
    return { key, words: key.length > 1 ? key : meant ?? key };
  });
}

/** The commands that a help text lists, and the words that any text puts in quotes. */
export function commandsIn(lines: readonly string[]): Choice[] {
  const entries = lines.flatMap((line) =>
    /(?:commands?|usage)[^:]{0,12}: *(.+)/i.exec(line)?.[1]?.split(/, (?=\w{2})| [|/] |; /) ??
      // "To shoot, type fire <x> <y>."
      /\b(?:type|enter|use) ([a-z]+ <.*>)/i.exec(line)?.[1] ??
      (COMMAND_ROW.test(line) ? line.split(/, | [|/] /) : line)
  );
  const listed = entries.map((entry) => COMMAND.exec(entry))
    .filter((match) => match !== null);
  const isList = listed.length >= 3 || listed.some(({ groups }) => groups!.parameters);
  const quoted = (isList ? [QUOTED] : [QUOTED, MARKED])
    .flatMap((pattern) => lines.flatMap((line) => [...line.matchAll(pattern)]));
  return [...isList ? listed : [], ...quoted].map(({ groups }) => ({
    key: groups!.key!,
    words: `${groups!.key} ${groups!.words ?? ""}`,
    parameters: groups!.parameters!.trim(),
  }));
}

/** The ways to say yes and no, if that is what a line asks. */
export function yesOrNoIn(line: string): { yes: string[]; no: string[] } | undefined {
  const keyed = KEYED_YES_OR_NO.exec(line);
  if (keyed) return { yes: [keyed[1]!], no: [keyed[2]!] };
  const offered = YES_OR_NO.exec(line);
  if (offered) return { yes: bothCases(offered[1]!), no: bothCases(offered[2]!) };
  const isPlain = /^\W*(are|is|do|would|will|should|(play|go) again)\b(?!.*\bor\b).*\?\W*$/i.test(
    line,
  );
  return isPlain ? { yes: ["y", "yes", "true"], no: ["n", "no", "false"] } : undefined;
}

export function bothCases(key: string): string[] {
  return [...new Set([key, key.toLowerCase()])];
}

function choiceOf({ groups }: RegExpExecArray): Choice {
  return { key: groups!.key!, words: groups!.words! };
}
