// Control characters, and the invisible ones that reorder or break a line.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Makes other people's text safe for one line of a terminal. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code}`;
  });
}

/** Other people's text in quotes, safe and short enough for an error message. */
export function quote(text: string, maxLength = 40): string {
  return `"${printable(text.length > maxLength ? `${text.slice(0, maxLength)}…` : text)}"`;
}

/** `1 shot`, `2 shots`, `1,000 shots`. */
export function plural(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A whole number with its thousands marked, the same in every locale. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `a, b and c`, ending in `and 5 more` past `most` items. */
export function listed(items: readonly string[], most = Infinity): string {
  const shown = items.length > most
    ? [...items.slice(0, most), `${withCommas(items.length - most)} more`]
    : items;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

/** A duration as `0.5 s`. */
export function seconds(milliseconds: number): string {
  return `${Number((milliseconds / 1000).toFixed(3))} s`;
}

/** Cuts text to this many characters as people count them, so that no emoji or accent is split. */
export function shortened(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  return [...new Intl.Segmenter().segment(text)].slice(0, maxLength).map(({ segment }) => segment)
    .join("");
}
