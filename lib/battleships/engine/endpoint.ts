import type { Role } from "../../common/role.ts";
import { within } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";
import { type Fault, ruleOf } from "../rules/fault.ts";
import type { Message } from "../rules/message.ts";
import { faultOf, PeerError } from "../rules/peer_error.ts";
import { Protocol, type ProtocolEvent } from "../rules/protocol.ts";
import type { Dialect } from "../rules/wire.ts";
import { Link, type LinkOptions } from "./link.ts";

export interface EndpointOptions extends LinkOptions {
  readonly role: Role;
  /** Whether both sides commit to their fleets first, and prove them at the end. */
  readonly fair?: boolean;
}

export interface Received {
  readonly message: Message;
  readonly event: ProtocolEvent | undefined;
}

/** Our end of one game: a {@link Link}, every message of which goes through a {@link Protocol}. */
export class Endpoint {
  readonly protocol: Protocol;
  readonly link: Link;
  readonly sent: Message[] = [];
  /** Every well-formed message from the peer, even one that then broke a rule. */
  readonly heard: Message[] = [];

  constructor(transport: Transport, options: EndpointOptions) {
    this.protocol = new Protocol(options.role, options);
    this.link = new Link(transport, options);
  }

  get dialect(): Dialect {
    return this.link.dialect;
  }

  async send(message: Message): Promise<ProtocolEvent | undefined> {
    const event = this.protocol.send(message);
    this.sent.push(message);
    await this.link.send(message);
    return event;
  }

  async sendAll(messages: readonly Message[]): Promise<void> {
    for (const message of messages) await this.send(message);
  }

  /** Throws a {@link PeerError} unless the peer's next message comes in time and is allowed. */
  async receive(timeoutMs?: number, spentMs = 0): Promise<Received> {
    const message = await this.#next(timeoutMs, spentMs);
    if (!message) throw new PeerError({ kind: "closed", ...this.#awaited() });
    return { message, event: this.protocol.receive(message) };
  }

  /** Reads the opening that fair play requires. */
  async receiveOpening(timeoutMs: number): Promise<void> {
    const cause = await unlessLie(async () => {
      while (this.protocol.state.due === "opening") await this.receive(timeoutMs);
    });
    if (cause) throw new PeerError({ kind: "not-opened", cause });
  }

  /** Reads the peer's fleet, if it reveals it. Gives the fault if it sends something else. */
  receiveReveal(timeoutMs: number | undefined): Promise<Fault | undefined> {
    const started = performance.now();
    return unlessLie(async () => {
      while (this.protocol.state.due === "reveal") {
        const message = await this.#next(timeoutMs, performance.now() - started);
        if (message) this.protocol.receive(message);
        else this.protocol.receiveClose();
      }
    });
  }

  close(cause?: unknown): void {
    this.link.close(cause);
  }

  /** Undefined if the peer has closed. */
  async #next(timeoutMs: number | undefined, spentMs: number): Promise<Message | undefined> {
    const frame = await within(
      timeoutMs && Math.max(0, timeoutMs - spentMs),
      this.link.peek(),
      () => {
        throw new PeerError({ kind: "timeout", ...this.#awaited(), waitedMs: timeoutMs! });
      },
    );
    if (!frame) return undefined;
    this.link.take();
    this.heard.push(frame.message);
    return frame.message;
  }

  #awaited(): Pick<Fault & { kind: "closed" }, "expected" | "partial"> {
    return { expected: this.protocol.expected, partial: this.link.unread.slice() };
  }
}

/** Returns the peer's fault rather than throwing it, unless the fault proves that the peer lied. */
async function unlessLie(read: () => Promise<void>): Promise<Fault | undefined> {
  try {
    await read();
  } catch (error) {
    const fault = faultOf(error);
    if (fault.kind === "moved-ship" || ruleOf(fault) === "contradiction") throw error;
    return fault;
  }
}
