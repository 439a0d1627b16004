// A student's name and ID are spelt differently by each site, file name and spreadsheet.

/** A name's words, without case, accents or punctuation, which file names lose. */
export function nameWords(name: string): string[] {
  const plain = name.normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

export function nameKey(...parts: readonly string[]): string {
  return parts.flatMap(nameWords).join("");
}

/** The spellings of a name: its parts either way round, or its words in any order. */
export function nameKeys(parts: readonly string[]): string[] {
  const sorted = parts.flatMap(nameWords).sort().join(" ");
  return [nameKey(...parts), nameKey(...parts.toReversed()), sorted].filter(Boolean);
}

/** A spreadsheet drops the zeros before a number. */
export function idKey(id: string): string {
  return id.normalize("NFC").toLowerCase().replace(/^0+(?=\d+$)/, "");
}

/** Canvas joins the words of a name, and puts the last first. */
export function areSameName(first: string, second: string): boolean {
  const spellings = (name: string): string[] => {
    const words = nameWords(name);
    return nameKeys([words.slice(0, -1).join(" "), words.at(-1) ?? ""]);
  };
  return first === second || spellings(first).some((key) => spellings(second).includes(key));
}

/** Tells namesakes apart. */
export function nameWithId(name: string, id = ""): string {
  return name && id && name !== id ? `${name} (${id})` : name || id;
}
