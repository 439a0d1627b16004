import * as v from "valibot";
import { within } from "../../common/wait.ts";
import type { Listener } from "../../net/network.ts";
import type { Transport } from "../../net/transport.ts";
import { Channel } from "../sandbox/channel.ts";
import type { Action } from "./actions.ts";
import { WINDOW_VIEW, type WindowView } from "./question.ts";

/** The agent shares its process with the program, so it may be dead, stopped or lying. */
const REPLY_LIMIT_MS = 20_000;

/** A Java program's windows, through the agent that connects to us when it opens its first. */
export class Windows {
  readonly #listener: Listener;
  #agent: { transport: Transport; channel: Channel } | undefined;

  constructor(listener: Listener) {
    this.#listener = listener;
    listener.accept().then((transport) => {
      this.#agent = transport && { transport, channel: new Channel(transport) };
    });
  }

  get port(): number {
    return this.#listener.port;
  }

  /** Whether the program has begun to use windows. */
  get exist(): boolean {
    return this.#agent !== undefined;
  }

  /** Undefined if none is showing, or the program is too busy to show it. */
  async look({ closely }: { closely: boolean }): Promise<WindowView | undefined> {
    const view = await this.#ask(["look", closely ? "closely" : "quickly"]);
    return v.is(WINDOW_VIEW, view) ? view : undefined;
  }

  /** False if the control is not there, or cannot be used. */
  async perform(action: Action): Promise<boolean> {
    return await this.#ask(action) === true;
  }

  async close(): Promise<void> {
    this.#agent?.transport.close();
    await this.#listener.close();
  }

  async #ask(request: Action): Promise<unknown> {
    if (!this.#agent) return undefined;
    const { transport, channel } = this.#agent;
    const line = request.map((value) => value.replaceAll("\t", " ")).join("\t");
    await transport.write(new TextEncoder().encode(`${line}\n`));
    return within(REPLY_LIMIT_MS, channel.receive(), () => transport.close());
  }
}
