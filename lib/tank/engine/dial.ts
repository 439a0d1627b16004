import { type Address, formatAddress } from "../../net/address.ts";
import { Failure, ignoringErrors } from "../../common/errors.ts";
import { accept, closeQuietly, connect } from "../../net/sockets.ts";
import { abortable, within } from "../../common/wait.ts";
import type { Command } from "../rules/grid.ts";
import type { Dialect } from "../rules/message.ts";
import { formatNaming } from "../rules/names.ts";
import { CALLBACK_PORT, formatRequest } from "../rules/wire.ts";
import { tcpTransport, type Transport } from "../../net/transport.ts";
import { type Trace, traceLine } from "./client_handle.ts";
import { TextStream, writeText } from "./text_stream.ts";

/** A server that has not answered JOIN# by now is waiting for the end of the stream. */
const ANSWER_WAIT_MS = 1000;
const MAX_MESSAGE_LENGTH = 64 * 1024;
/** A callback that has not finished by now is dropped, so that it cannot hold up the next. */
const CALLBACK_LIMIT_MS = 1000;

export interface DialOptions {
  /** Found by trying, if not given. */
  readonly dialect?: Dialect;
  /** Any port but 7000 is named in each message. 0 picks a free one. */
  readonly callbackPort?: number;
  readonly waitMs?: number;
  readonly trace?: Trace;
  readonly signal: AbortSignal;
}

/** Carries messages to and from a server, in either dialect, once JOIN# has been sent. */
export interface ServerChannel {
  readonly dialect: Dialect;
  /** The next message, or undefined once the server has closed. */
  next(): Promise<string | undefined>;
  send(command: Command): void;
  sendName(name: string): void;
  close(): void;
}

export async function dial(server: Address, options: DialOptions): Promise<ServerChannel> {
  const { dialect, callbackPort = CALLBACK_PORT, signal, trace } = options;
  const connection = await connect(server, options);
  const transport = tcpTransport(connection);
  // The server calls back the address that it sees, so only that one is listened on.
  const own = { hostname: connection.localAddr.hostname, port: callbackPort };
  const listener = dialect === "documented" ? undefined : ignoringErrors(() => Deno.listen(own));
  const port = callbackPort === CALLBACK_PORT ? undefined : listener?.addr.port;
  const request = (to: Transport, text: string): Promise<void> => {
    trace?.(traceLine("sent", formatAddress(server), text));
    return writeText(to, text);
  };
  const portInUse = new Failure(
    `The original dialect is called back on port ${callbackPort}, which is in use. Stop the ` +
      "program that has it.",
    "other-callback-port",
  );

  try {
    if (dialect === "original" && !listener) throw portInUse;
    await request(transport, formatRequest({ action: "join", port }));
    const stream = new TextStream(transport, MAX_MESSAGE_LENGTH);
    if (!dialect) await within(ANSWER_WAIT_MS, abortable(stream.more(), signal), () => {});
    if (dialect === "documented" || stream.unread !== "") {
      listener?.close();
      return {
        dialect: "documented",
        next: () => nextMessage(stream),
        send: (action) => void request(transport, formatRequest({ action })),
        sendName: (name) => void request(transport, formatNaming(name)),
        close: () => transport.close(),
      };
    }
    if (!listener) throw portInUse;
  } catch (error) {
    transport.close();
    if (listener) closeQuietly(listener);
    throw error;
  }

  transport.close();
  const address = { host: transport.peer, port: server.port };
  let sending = Promise.resolve();
  const post = (text: string): void => {
    // A failure to send is ignored, since a server that has gone is noticed when it stays silent.
    sending = sending.then(() => connect(address)).then(tcpTransport).then(async (to) => {
      await request(to, text);
      to.close();
    }, () => {});
  };
  return {
    dialect: "original",
    next: callbacks(listener),
    send: (action) => post(formatRequest({ action, port })),
    sendName: (name) => post(formatNaming(name, port)),
    close: () => closeQuietly(listener),
  };
}

async function nextMessage(stream: TextStream): Promise<string | undefined> {
  const message = await stream.next();
  if (!stream.hasOverflowed || message) return message;
  throw new Failure(`The server sent more than ${MAX_MESSAGE_LENGTH / 1024} KB without a #.`);
}

function callbacks(listener: Deno.TcpListener): ServerChannel["next"] {
  return async () => {
    while (true) {
      const connection = await accept(listener);
      if (!connection) return undefined;
      const transport = tcpTransport(connection);
      const reading = nextMessage(new TextStream(transport, MAX_MESSAGE_LENGTH));
      const message = await within(CALLBACK_LIMIT_MS, reading, () => undefined)
        .finally(() => transport.close());
      if (message) return message;
    }
  };
}
