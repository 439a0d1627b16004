import type { Visit } from "../../check/subject.ts";
import { Inbox } from "../../common/inbox.ts";
import { printable, shortened } from "../../common/text.ts";
import { sleep, within } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";
import { callbackSender } from "../engine/outbox.ts";
import { TextStream, writeText } from "../engine/text_stream.ts";
import type { Dialect, Refusal, ServerMessage } from "../rules/message.ts";
import { parseNaming } from "../rules/names.ts";
import {
  CALLBACK_PORT,
  DIALECT_WAIT_MS,
  formatMessage,
  MAX_REQUEST_LENGTH,
  parseRequest,
  type Request,
} from "../rules/wire.ts";

/** Text that has no # by now is taken as all that there is. */
const UNENDED_MS = 500;
const PIECE_PAUSE_MS = 15;
const PIECES = 3;
const MAX_UNREAD = 1000;
const FRAMES_KEPT = 8;
const FRAME_LENGTH = 110;
const FRAMES_LEFT_OUT = "checker  (more messages, with no reply)";

/** How the messages of one moment go out: one to a write, all in one, or each in pieces. */
export type Delivery = "apart" | "merged" | "split";

export interface Heard {
  readonly text: string;
  /** By `performance.now()`. */
  readonly at: number;
  /** What it means, if anything. Slips are forgiven, so that one mistake fails only one case. */
  readonly action: Request["action"];
  /** Whether a server of its dialect would take it. */
  readonly isExact: boolean;
}

/** The checker's side of one client's connections, in whichever dialect it speaks. */
export class ClientLink {
  /** The last few messages, each with its sender. They reach back to the client's last. */
  readonly frames: string[] = [];
  dialect: Dialect = "documented";
  /** Whether nothing listened when it was first called back, and when it was called again. */
  readonly refusedCalls = { first: false, later: false };
  /** How many times a call back has got through. */
  calls = 0;
  callbackPort = CALLBACK_PORT;
  /** The least time from one message to the next, unless that is a reply. */
  spacingMs = 0;
  #sentAt = -Infinity;
  readonly #visit: Visit;
  readonly #trace: ((line: string) => void) | undefined;
  readonly #heard = new Inbox<Heard>();
  readonly #closing = new AbortController();

  constructor(visit: Visit, trace?: (line: string) => void) {
    this.#visit = visit;
    this.#trace = trace;
  }

  /** Reads its first message, and learns its dialect from whether it then closes. */
  async greet(timeoutMs: number | undefined, known?: Dialect): Promise<Heard | undefined> {
    const stream = new TextStream(this.#visit.transport, MAX_REQUEST_LENGTH);
    await within(timeoutMs, stream.more(), () => {});
    await within(UNENDED_MS, stream.untilMessage(), () => {});
    if (known !== "documented") await within(DIALECT_WAIT_MS, stream.untilEnd(), () => {});
    if (stream.unread === "") return undefined;
    this.dialect = known ?? (stream.hasEnded ? "original" : "documented");
    const text = this.dialect === "original" ? stream.unread : takeMessage(stream);
    this.callbackPort = parseRequest(text, "documented").port ?? this.#visit.callbackPort ??
      CALLBACK_PORT;
    if (this.dialect === "original") this.#acceptAll();
    else this.#readAll(stream);
    return this.#record(text);
  }

  /** Its next message, or undefined if none comes in time. */
  async next(waitMs: number, signal: AbortSignal): Promise<Heard | undefined> {
    const waiting = new AbortController();
    const taking = this.#heard.take(AbortSignal.any([signal, waiting.signal]));
    const heard = await within(Math.max(0, waitMs), taking, () => undefined);
    waiting.abort();
    return heard;
  }

  /** An original client that is not listening is called for `graceMs` longer than usual. */
  async send(
    messages: readonly ServerMessage[],
    delivery: Delivery = "apart",
    graceMs = 0,
  ): Promise<void> {
    const texts = messages.map((message) => formatMessage(message, this.dialect));
    for (const text of delivery === "merged" && texts.length > 0 ? [texts.join("")] : texts) {
      const waitMs = this.#sentAt + this.spacingMs - performance.now();
      if (waitMs > 0) await sleep(waitMs);
      await this.#deliver(text, delivery, graceMs);
    }
  }

  /** Answers a command at once, as any server does. */
  refuse(refusal: Refusal): Promise<void> {
    return this.#deliver(formatMessage({ type: "refusal", refusal }, this.dialect), "apart", 0);
  }

  close(): void {
    this.#closing.abort();
    this.#visit.transport.close();
  }

  async #deliver(text: string, delivery: Delivery, graceMs: number): Promise<void> {
    this.#show("checker", text);
    if (this.dialect === "original") await this.#callBack(text, delivery, graceMs);
    else await write(this.#visit.transport, text, delivery);
    this.#sentAt = performance.now();
    // Or a client that takes each read for one message would fail cases that are not about that.
    if (this.dialect === "documented") await sleep(PIECE_PAUSE_MS);
  }

  #callBack(text: string, delivery: Delivery, graceMs: number): Promise<void> {
    const address = { host: this.#visit.transport.peer, port: this.callbackPort };
    const send = callbackSender(address, async () => {
      const transport = await this.#visit.callBack?.(this.callbackPort);
      if (!transport) this.refusedCalls[this.calls === 0 ? "first" : "later"] = true;
      else this.calls++;
      return transport && { ...transport, write: () => write(transport, text, delivery) };
    });
    return send(text, performance.now() + graceMs);
  }

  async #readAll(stream: TextStream): Promise<void> {
    while (!this.#closing.signal.aborted && this.#heard.size < MAX_UNREAD) {
      while (stream.unread.trim() === "" && !stream.hasEnded) {
        stream.unread = "";
        await stream.more();
      }
      await within(UNENDED_MS, stream.untilMessage(), () => {});
      if (stream.unread.trim() === "") return;
      this.#take(takeMessage(stream));
    }
  }

  async #acceptAll(): Promise<void> {
    while (this.#heard.size < MAX_UNREAD) {
      const transport = await this.#visit.listener?.accept(this.#closing.signal);
      if (!transport) return;
      const stream = new TextStream(transport, MAX_REQUEST_LENGTH);
      await within(UNENDED_MS, stream.untilEnd(), () => {});
      transport.close();
      if (stream.unread !== "") this.#take(stream.unread);
    }
  }

  #take(text: string): void {
    if (parseNaming(text) === undefined) this.#heard.put(this.#record(text));
  }

  #record(text: string): Heard {
    this.#show("program", text);
    const letters = /[a-z_]+/i.exec(text)?.[0] ?? "";
    return {
      text,
      at: performance.now(),
      action: parseRequest(`${letters}#`, "documented").action,
      isExact: parseRequest(text, this.dialect).action !== undefined,
    };
  }

  #show(sender: string, text: string): void {
    const shown = printable(text);
    this.#trace?.(`${sender}  ${shown}`);
    const cut = shown.length > FRAME_LENGTH ? `${shortened(shown, FRAME_LENGTH)}…` : shown;
    this.frames.push(`${sender}  ${cut}`);
    if (this.frames.length <= FRAMES_KEPT) return;
    // What silenced a client came just after it last spoke, so a long silence loses its middle.
    if (this.frames.findLastIndex((frame) => frame.startsWith("program")) > 0) this.frames.shift();
    else this.frames.splice(-4, 2, FRAMES_LEFT_OUT);
  }
}

/** Up to the first #, or all that there is if there is none. */
function takeMessage(stream: TextStream): string {
  const text = stream.unread.slice(0, stream.unread.indexOf("#") + 1 || undefined);
  stream.unread = stream.unread.slice(text.length);
  return text;
}

async function write(transport: Transport, text: string, delivery: Delivery): Promise<void> {
  const length = delivery === "split" ? Math.ceil(text.length / PIECES) : text.length;
  for (let start = 0; start < text.length; start += length) {
    if (start > 0) await sleep(PIECE_PAUSE_MS);
    await writeText(transport, text.slice(start, start + length));
  }
}
