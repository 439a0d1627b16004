import { encode, renderUnicodeCompact } from "uqr";
import { type Output, takesEscapes } from "./output.ts";

/** The blocks are the light squares, so the colours are set in case the terminal's are reversed. */
export function drawQrCode(text: string, output: Output): string {
  const code = renderUnicodeCompact(text, { border: 2 });
  return takesEscapes(output) ? code.replace(/.+/g, "\x1b[97;40m$&\x1b[0m") : code;
}

/** A 1 for each dark square. */
export function qrRows(text: string): string[] {
  return encode(text, { border: 2 }).data.map((row) => row.map(Number).join(""));
}
