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

/** What tells one client from another. */
export interface Guest {
  readonly host: string;
  /** Its host, with the port on which it is called back if it is. */
  readonly address: string;
  readonly ownName?: string;
}

interface Known {
  readonly name: string | undefined;
  /** The client that was first given the name. */
  readonly first: Guest;
  /** The client that was last taken for it. */
  guest: Guest;
}

/**
 * What the host calls the clients: by address, or else in the order in which they first join. A name
 * then stays with its client, in whatever order they join later games.
 */
export class GuestList {
  readonly #byAddress = new Map<string, string>();
  /** The names that have yet to be given. */
  readonly #inOrder: string[] = [];
  /** Those who were given a name, and any others on their hosts, who could be mistaken for them. */
  readonly #known: Known[] = [];

  /** Each entry is `NAME` or `ADDRESS=NAME`. */
  constructor(entries: readonly string[] = []) {
    for (const entry of entries) {
      const [, address, name] = /^(?:\s*([\da-f.:[\]]*[.:][\da-f.:[\]]*)\s*=)?(.*)$/is.exec(entry)!;
      if (address) this.#byAddress.set(address, tidyName(name!));
      else this.#inOrder.push(tidyName(name!));
    }
  }

  /**
   * `others` have seats. A guest that could be any of several gets no name, rather than a wrong one.
   * Ask again once it has given its own name, which may change the answer.
   */
  nameFor(guest: Guest, others: readonly Guest[]): string | undefined {
    const fixed = this.#byAddress.get(guest.address) ?? this.#byAddress.get(guest.host);
    if (fixed) return fixed;
    const neighbours = this.#known.filter((known) => known.guest.host === guest.host);
    const absent = neighbours.filter((known) => !others.includes(known.guest));
    const alike = absent.filter(({ first }) => (first.ownName ?? "") === (guest.ownName ?? ""));
    for (const known of absent) {
      if (known.guest === guest && !alike.includes(known)) known.guest = known.first;
    }
    if (alike.length === 0) {
      const mayYetMatch = guest.ownName === undefined && absent.length > 0;
      if (mayYetMatch) return undefined;
      const name = this.#inOrder.shift();
      if (name !== undefined || neighbours.length > 0) {
        this.#known.push({ name, first: guest, guest });
      }
      return name;
    }
    const [same] = [
      alike.filter((known) => known.guest === guest),
      alike.filter((known) => known.guest.address === guest.address),
      alike,
    ].find((matches) => matches.length === 1) ?? [];
    if (same) same.guest = guest;
    return same?.name;
  }
}
