// node:util for Deno 1.41, which has no styleText.
import { inspect } from "node:util";
export * from "node:util";

export function styleText(formats, text) {
  return [formats].flat().reduce((styled, format) => {
    const codes = inspect.colors[format];
    return codes ? `\x1b[${codes[0]}m${styled}\x1b[${codes[1]}m` : styled;
  }, text);
}
