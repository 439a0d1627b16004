import { printable } from "../../common/text.ts";
import type { Participant } from "../rules/game_state.ts";
import type { Dialect, ServerMessage } from "../rules/message.ts";
import { formatMessage } from "../rules/wire.ts";
import { Outbox, type Sender } from "./outbox.ts";

export type Trace = (line: string) => void;

export function traceLine(direction: "sent" | "received", peer: string, text: string): string {
  return `${direction.padEnd(8)}  ${peer}  ${printable(text)}`;
}

/** A client, as the server holds it. Its name is its address, never text that it sent. */
export class ClientHandle implements Participant {
  readonly outbox: Outbox;

  constructor(
    readonly name: string,
    readonly dialect: Dialect,
    send: Sender,
    readonly trace?: Trace,
  ) {
    this.outbox = new Outbox(send);
  }

  deliver(message: ServerMessage): void {
    const text = formatMessage(message, this.dialect);
    this.trace?.(traceLine("sent", this.name, text));
    this.outbox.post(text);
  }
}
