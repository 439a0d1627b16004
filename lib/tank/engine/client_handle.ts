import { printable } from "../../common/text.ts";
import type { Participant } from "../rules/game_state.ts";
import type { Dialect, ServerMessage } from "../rules/message.ts";
import { formatMessage } from "../rules/wire.ts";
import { Outbox, type Sender } from "./outbox.ts";

export type Trace = (line: string) => void;

export function traceLine(direction: "sent" | "received", peer: string, text: string): string {
  return `${direction.padEnd(8)}  ${peer}  ${printable(text)}`;
}

/** A client, as the server holds it. */
export class ClientHandle implements Participant {
  readonly #outbox: Outbox;
  /** The name that the host gave it, which is used in place of its own. */
  givenName: string | undefined;
  /** Defined, though perhaps empty, once it has sent NAME. It then gets rosters. */
  ownName: string | undefined;

  constructor(
    /** Its host, with the port on which it is called back if it is. */
    readonly address: string,
    readonly dialect: Dialect,
    send: Sender,
    readonly trace?: Trace,
  ) {
    this.#outbox = new Outbox(send);
  }

  get host(): string {
    return this.dialect === "original" ? this.address.replace(/:\d+$/, "") : this.address;
  }

  get name(): string {
    return this.givenName || this.ownName || this.address;
  }

  flushed(): Promise<void> {
    return this.#outbox.flushed();
  }

  drained(stallMs: number): Promise<void> {
    return this.#outbox.drained(stallMs);
  }

  deliver(message: ServerMessage): void {
    const text = formatMessage(message, this.dialect);
    this.trace?.(traceLine("sent", this.address, text));
    this.#outbox.post(text);
  }
}
