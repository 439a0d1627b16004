import type { Address } from "../../net/address.ts";
import { sleep, within } from "../../common/wait.ts";
import { dial } from "../../net/sockets.ts";
import { tcpTransport, type Transport } from "../../net/transport.ts";
import { writeText } from "./text_stream.ts";

const MAX_QUEUED = 64;
/** Some clients listen only after they join, or reopen their listener for each message. */
const CALLBACK_LIMIT_MS = 500;
const WELCOME_LIMIT_MS = 3000;
const LEAST_TRIES = 2;
const CALLBACK_RETRY_MS = 20;
const CLOSE_WAIT_MS = 50;
const REOPEN_MS = 5;

/** Delivers one message. `queuedAt` is when it was posted, by `performance.now()`. */
export type Sender = (text: string, queuedAt: number) => Promise<void>;

/** One client's messages, sent in order in the background. A full queue drops its oldest. */
export class Outbox {
  readonly #queue: { text: string; queuedAt: number }[] = [];
  #sending: Promise<void> | undefined;
  /** The delivery that is under way, or else the last. */
  #delivery = Promise.resolve();

  constructor(private readonly send: Sender) {}

  post(text: string): void {
    this.#queue.push({ text, queuedAt: performance.now() });
    if (this.#queue.length > MAX_QUEUED) this.#queue.shift();
    this.#sending ??= this.#sendAll();
  }

  /** Settles once everything posted so far has been sent or given up on. */
  async flushed(): Promise<void> {
    await this.#sending;
  }

  /** Waits for the messages that are queued now, unless one of them takes more than `stallMs`. */
  async drained(stallMs: number): Promise<void> {
    for (let left = this.#queue.length + 1; left > 0; left--) {
      if (await within(stallMs, this.#delivery.then(() => false), () => true)) return;
    }
  }

  async #sendAll(): Promise<void> {
    while (this.#queue.length > 0) {
      const { text, queuedAt } = this.#queue.shift()!;
      await (this.#delivery = this.send(text, queuedAt));
    }
    this.#sending = undefined;
  }
}

/** Undefined if the connection is refused. */
export type CallBack = (address: Address) => Promise<Transport | undefined>;

const overTcp: CallBack = ({ host, port }) => dial(host, port).then(tcpTransport, () => undefined);

/** The original dialect's way: a new connection for each message. */
export function callbackSender(address: Address, callBack = overTcp): Sender {
  let wasRefused = false;
  return async (text, queuedAt) => {
    const limit = text.startsWith("I:") ? WELCOME_LIMIT_MS : CALLBACK_LIMIT_MS;
    // A refused connection can take seconds, so after one, messages that are too old are dropped.
    for (
      let tries = wasRefused ? LEAST_TRIES : 0;
      tries < LEAST_TRIES || performance.now() - queuedAt <= limit;
      tries++
    ) {
      const transport = await callBack(address);
      wasRefused = !transport;
      if (transport) return sendAndClose(transport, text);
      await sleep(CALLBACK_RETRY_MS);
    }
  };
}

/** Waits for the client to finish, or the next message could reach a listener about to close. */
async function sendAndClose(transport: Transport, text: string): Promise<void> {
  await writeText(transport, text);
  await transport.endWriting?.();
  await within(CLOSE_WAIT_MS, transport.read(), () => {});
  transport.close();
  await sleep(REOPEN_MS);
}
