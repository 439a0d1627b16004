// The one place where the bytes of a user's file become text.

export const LINE_END = /\r{0,2}\n|\r/g;

/** Which form of Unicode a text is in, going by its first three bytes. */
export function unicodeFormOf([first, second, third]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // Without a byte-order mark, UTF-16 has a zero in every other byte, unlike a run of NULs.
  if (first && second === 0 && third !== 0) return "utf-16le";
  if (first === 0 && second && !third) return "utf-16be";
  return "utf-8";
}

export function isUtf16(bytes: Uint8Array): boolean {
  return unicodeFormOf(bytes) !== "utf-8";
}

/** UTF-8, UTF-16 or Windows-1252, as text with `\n` endings and no byte-order mark. */
export function decodeText(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(unicodeFormOf(bytes), { fatal: !isUtf16(bytes) }).decode(bytes);
  } catch {
    text = decodeMixed(bytes).replace(/^ï»¿/, "");
  }
  return text.replace(LINE_END, "\n");
}

/** Windows-1252, except where the bytes are UTF-8, so that one stray byte spoils nothing else. */
function decodeMixed(bytes: Uint8Array): string {
  const utf8 = new TextDecoder();
  return new TextDecoder("windows-1252").decode(bytes).replace(/\P{ASCII}+/gu, (run, at) => {
    const text = utf8.decode(bytes.subarray(at, at + run.length));
    return text.includes("\ufffd") ? run : text;
  });
}
