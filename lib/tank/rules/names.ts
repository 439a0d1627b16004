// Our own addition to the protocol. A server sends a roster only to a client that has sent NAME.
import { ignoringErrors } from "../../common/errors.ts";
import { printable, shortened } from "../../common/text.ts";

const MAX_NAME_LENGTH = 20;

/** A name as it may be shown. */
export function tidyName(name: string): string {
  const shown = printable(name.trim().replace(/\s+/g, " "));
  // One character can be any number of code points, and the name must fit one message.
  let length = MAX_NAME_LENGTH;
  while (shortened(shown, length).length > MAX_NAME_LENGTH) length--;
  return shortened(shown, length);
}

/** Percent-encoded UTF-8, so that the wire stays ASCII and no name can end a field. */
export function encodeName(name: string): string {
  return encodeURIComponent(name.toWellFormed());
}

export function decodeName(text: string): string {
  return tidyName(ignoringErrors(() => decodeURIComponent(text)) ?? text);
}

export function formatNaming(name: string, port?: number): string {
  return `${port === undefined ? "" : `${port};`}NAME:${encodeName(name)}#`;
}

/** The name that a client asks for, which may be empty. Undefined for any other message. */
export function parseNaming(text: string): string | undefined {
  const name = /^\s*(?:\d{1,5};)?NAME:([^#]*)#$/i.exec(text)?.[1];
  return name === undefined ? undefined : decodeName(name);
}

/** What the host calls the clients: by address, or else in the order in which they join. */
export class GuestList {
  readonly #byAddress = new Map<string, string>();
  readonly #inOrder: string[] = [];

  /** Each entry is `NAME` or `ADDRESS=NAME`. */
  constructor(entries: readonly string[] = []) {
    for (const entry of entries) {
      const [, address, name] = /^(?:\s*([\da-f.:[\]]*[.:][\da-f.:[\]]*)\s*=)?(.*)$/is.exec(entry)!;
      if (address) this.#byAddress.set(address, tidyName(name!));
      else this.#inOrder.push(tidyName(name!));
    }
  }

  nameFor(addresses: readonly string[], taken: readonly string[]): string | undefined {
    return addresses.map((address) => this.#byAddress.get(address)).find(Boolean) ??
      this.#inOrder.find((name) => !taken.includes(name));
  }
}
