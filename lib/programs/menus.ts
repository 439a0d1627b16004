// Reads the choices out of a menu that a program printed.

export interface Choice {
  /** What to type for it. */
  readonly key: string;
  readonly words: string;
}

/** `(S)erver`, `[j]oin`. */
const KEY_IN_WORD = /[(\[](?<key>[a-z])[)\]](?<words>[a-z]{2,})/gi;
/** `1) Server`, `[c] Client`, `2 for client`, `'s' to host`. */
const KEY_FIRST =
  /(?<=^|[\s,;:(\[/'"])(?<key>\d|[a-z])(?:[)\]'"]| ?[.:=-](?!\d)| (?=(?:for|to|if) ))/gi;
/** `Server (1)`, `client [c]`, `server = 1`, `to join, press 2`. */
const KEY_LAST =
  /(?<words>[a-z][a-z ,]*?) ?(?:[(\[]|= ?|(?:press|type|enter) ['"]?)(?<key>\d|[a-z])(?![\w/]| (?:for|to|if) )/gi;

/** The choices in the order offered. Empty unless there are at least two. */
export function choicesIn(text: string): Choice[] {
  const inWords = [...text.matchAll(KEY_IN_WORD)].map(choiceOf)
    .map(({ key, words }) => ({ key: key.toLowerCase(), words: key + words }));
  const keyFirst = [...text.matchAll(KEY_FIRST)].map((match, n, all) => ({
    key: match.groups!.key!,
    words: text.slice(match.index + match[0].length, all[n + 1]?.index).split("\n")[0]!,
  }));
  const keyLast = [...text.matchAll(KEY_LAST)].map(choiceOf);
  // Read from the wrong side, `Server (1) or client (2)` leaves a key with no words.
  const isMenu = (choices: Choice[]): boolean =>
    choices.length > 1 && choices.every(({ words }) => /[a-z]/i.test(words));
  return [inWords, keyFirst, keyLast].find(isMenu) ?? [];
}

function choiceOf({ groups }: RegExpExecArray): Choice {
  return { key: groups!.key!, words: groups!.words! };
}
