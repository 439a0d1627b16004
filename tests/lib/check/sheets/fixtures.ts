import { Buffer } from "node:buffer";
import {
  type Filled,
  readGradebook,
  type SheetStudent,
} from "../../../../lib/check/sheets/gradebook.ts";
import { inCheckout } from "../../../support/files.ts";

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

export const ENCODINGS: Record<string, (text: string) => Uint8Array> = {
  utf8,
  utf8WithMark: (text) => utf8(`\ufeff${text}`),
  utf16: (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le")),
  utf16WithoutMark: (text) => new Uint8Array(Buffer.from(text, "utf16le")),
  utf16BigEndian: (text) => new Uint8Array(Buffer.from(`\ufeff${text}`, "utf16le").swap16()),
  latin1: (text) => new Uint8Array(Buffer.from(text, "latin1")),
};

export function sample(name: string): string {
  return Deno.readTextFileSync(inCheckout(`tests/samples/sheets/${name}.csv`))
    .replaceAll("\r\n", "\n");
}

/** Fills a sheet with work that has 90 out of 100 and no comment, unless it says otherwise. */
export function fill(
  sheet: string,
  site: SheetStudent["site"],
  ...work: (Partial<SheetStudent> & { name: string })[]
): Filled & { text: string } {
  const filled = readGradebook("sheet.csv", utf8(sheet), { title: "Battleships" })
    .fill(work.map((one) => ({ site, mark: 90, maxMark: 100, comment: "", ...one })));
  return { ...filled, text: new TextDecoder().decode(filled.bytes) };
}

/** A cell as a spreadsheet saves it. */
export function saved(text: string, separator: string, isAlwaysQuoted: boolean): string {
  const needsQuotes = isAlwaysQuoted || text.includes(separator) || /["\r\n]/.test(text);
  return needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
}
