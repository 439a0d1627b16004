import { type Address, formatAddress } from "../../net/address.ts";
import type { Listener } from "../../net/network.ts";
import { sleep, within } from "../../common/wait.ts";
import type { Dialect, Refusal } from "../rules/message.ts";
import { type GuestList, parseNaming } from "../rules/names.ts";
import {
  CALLBACK_PORT,
  DIALECT_WAIT_MS,
  MAX_REQUEST_LENGTH,
  parseRequest,
  type Request,
} from "../rules/wire.ts";
import type { Transport } from "../../net/transport.ts";
import { ClientHandle, type Trace, traceLine } from "./client_handle.ts";
import type { TankGame } from "./game.ts";
import { type CallBack, callbackSender } from "./outbox.ts";
import { TextStream, writeText } from "./text_stream.ts";

/** Connections without a seat. Past this the oldest is closed, so newcomers always get in. */
const MAX_UNSEATED = 256;
const MAX_UNSEATED_MESSAGES = 50;
/** Original clients without a seat that may be waiting for a callback at one time. */
const MAX_UNSEATED_CALLBACKS = 32;
/** The pause after each message that is not carried out, so that a flood is read slowly. */
const THROTTLE_MS = 10;
const FLUSH_MS = 1500;
/** A first message that has not ended with # by now is reported to the host. */
const UNENDED_MS = 2000;

export interface TankServerOptions {
  /** The server closes it. */
  readonly listener: Listener;
  /** Connects to an original client. Over TCP by default. */
  readonly callBack?: CallBack;
  /** Takes every client to speak this dialect. */
  readonly dialect?: Dialect;
  /** Where original clients are called back, unless they name a port. */
  readonly callbackPort?: number;
  readonly trace?: Trace;
  /** When this says no, a newcomer is told that the game is full. */
  readonly mayJoin?: () => boolean;
  readonly guests?: GuestList;
  readonly onJoin?: (client: ClientHandle) => void;
  /** Told of a client that has given itself a name. */
  readonly onName?: (client: ClientHandle) => void;
  /** Told of a client that left the lobby. Without this, it keeps its seat. */
  readonly onLeave?: (name: string) => void;
  /** Told, once a game for each client, of text that is not a command. */
  readonly onNonCommand?: (name: string, text: string) => void;
}

/** Carries both dialects' messages to and from one game after another. */
export class TankServer {
  /** The open connections that have no seat. */
  readonly #unseated = new Set<Transport>();
  /** The clients with a seat, and the connection of each that has a lasting one. */
  readonly #seated = new Map<ClientHandle, Transport | undefined>();
  /** By address, the original clients without a seat that are being called back. */
  readonly #unseatedCallbacks = new Map<string, ClientHandle>();
  /** The clients whose non-commands have been told of in this game. */
  readonly #noted = new Set<string>();
  #game: TankGame | undefined;
  #hasPlayed = false;
  #onFailure: ((error: unknown) => void) | undefined;

  constructor(private readonly options: TankServerOptions) {}

  get port(): number {
    return this.options.listener.port;
  }

  /** Opens a game to clients. Those who played the last one must join again. */
  open(game: TankGame, onFailure: (error: unknown) => void): void {
    if (!this.#game) this.#acceptAll();
    this.#hasPlayed = this.#game !== undefined;
    this.#game = game;
    // Bots take their seats at the start.
    game.onStart(() => this.#sendRosters());
    this.#onFailure = onFailure;
    for (const transport of this.#seated.values()) if (transport) this.#addUnseated(transport);
    this.#seated.clear();
    this.#noted.clear();
  }

  /** Waits until each client has had its last messages, or has stopped taking them. */
  async flush(): Promise<void> {
    await Promise.all([...this.#seated.keys()].map((client) => client.drained(FLUSH_MS)));
  }

  close(): Promise<void> {
    for (const transport of [...this.#unseated, ...this.#seated.values()]) transport?.close();
    return this.options.listener.close();
  }

  async #acceptAll(): Promise<void> {
    while (true) {
      const transport = await this.options.listener.accept();
      if (!transport) return;
      this.#addUnseated(transport);
      this.#serveConnection(transport).catch((error) => this.#onFailure?.(error)).finally(() => {
        this.#unseated.delete(transport);
        transport.close();
      });
    }
  }

  #addUnseated(transport: Transport): void {
    this.#unseated.add(transport);
    if (this.#unseated.size <= MAX_UNSEATED) return;
    const [oldest] = this.#unseated;
    this.#unseated.delete(oldest!);
    oldest!.close();
  }

  async #serveConnection(transport: Transport): Promise<void> {
    const stream = new TextStream(transport, MAX_REQUEST_LENGTH);
    await this.#noteIfUnended(stream, transport.peer);
    const dialect = this.options.dialect ?? await this.#detectDialect(stream, transport.peer);
    if (dialect === "documented") return this.#serveLasting(transport, stream);
    if (this.options.dialect) await stream.untilEnd();
    // If we closed the connection ourselves, its message may be incomplete, so it is ignored.
    if (this.#unseated.has(transport)) this.#serveOriginal(transport.peer, stream.unread);
  }

  async #noteIfUnended(stream: TextStream, host: string): Promise<void> {
    await stream.more();
    await within(UNENDED_MS, stream.untilMessage(), () => {
      this.options.trace?.(traceLine("received", host, stream.unread));
      this.#noteNonCommand(host, stream.unread);
    });
  }

  #noteNonCommand(name: string, text: string): void {
    if (this.#noted.has(name) || this.#noted.size >= MAX_UNSEATED || text.trim() === "") return;
    this.#noted.add(name);
    this.options.onNonCommand?.(name, text.trim());
  }

  async #detectDialect(stream: TextStream, host: string): Promise<Dialect> {
    await stream.untilMessage();
    await within(DIALECT_WAIT_MS, stream.untilEnd(), () => {});
    if (stream.hasEnded) return "original";
    // An original client that is merely slow to close still has its command carried out.
    const { action, port } = parseRequest(stream.unread, "original");
    const isCommand = action !== undefined && action !== "join";
    return isCommand && this.#originalAt(host, port) ? "original" : "documented";
  }

  async #serveLasting(transport: Transport, stream: TextStream): Promise<void> {
    const send = (text: string): Promise<void> => writeText(transport, text);
    const client = new ClientHandle(transport.peer, "documented", send, this.options.trace);
    let unseatedMessages = 0;
    while (unseatedMessages < MAX_UNSEATED_MESSAGES) {
      const text = await stream.next();
      if (!text) break;
      const wasCarriedOut = this.#handle(client, text, transport);
      if (!this.#seated.has(client)) unseatedMessages++;
      if (!wasCarriedOut) await sleep(THROTTLE_MS);
    }
    this.#freeSeat(client);
    if (stream.hasOverflowed) client.deliver({ type: "refusal", refusal: "REQUEST_ERROR" });
    await within(FLUSH_MS, client.flushed(), () => {});
  }

  #freeSeat(client: ClientHandle): void {
    const { onLeave } = this.options;
    if (!onLeave || !this.#game!.state.leave(client)) return;
    this.#seated.delete(client);
    onLeave(client.name);
    this.#sendRosters();
  }

  #serveOriginal(host: string, text: string): void {
    const { port } = parseRequest(text, "original");
    const address = this.#callbackAddress(host, port);
    const name = formatAddress(address);
    const known = this.#originalAt(host, port) ?? this.#unseatedCallbacks.get(name);
    const client = known ??
      new ClientHandle(
        name,
        "original",
        callbackSender(address, this.options.callBack),
        this.options.trace,
      );
    const isAnswered = known !== undefined || this.#unseatedCallbacks.size < MAX_UNSEATED_CALLBACKS;
    this.#handle(client, text, undefined, isAnswered);
    if (known || !isAnswered) return;
    this.#unseatedCallbacks.set(name, client);
    client.flushed().then(() => this.#unseatedCallbacks.delete(name));
  }

  #callbackAddress(host: string, port: number | undefined): Address {
    return { host, port: port ?? this.options.callbackPort ?? CALLBACK_PORT };
  }

  #originalAt(host: string, port: number | undefined): ClientHandle | undefined {
    const name = formatAddress(this.#callbackAddress(host, port));
    return [...this.#seated.keys()].find((client) => client.address === name);
  }

  /** Gives whether the message was a join or a command, and was not refused. */
  #handle(client: ClientHandle, text: string, lasting?: Transport, isAnswered = true): boolean {
    this.options.trace?.(traceLine("received", client.address, text));
    if (this.#takeName(client, text)) return false;
    const request = parseRequest(text, client.dialect);
    if (request.action === undefined) this.#noteNonCommand(client.name, text);
    const refusal = this.#carryOut(client, request, lasting);
    if (refusal && isAnswered) client.deliver({ type: "refusal", refusal });
    return !refusal;
  }

  /** A client may name itself once. Gives whether it has just done so. */
  #takeName(client: ClientHandle, text: string): boolean {
    const name = parseNaming(text);
    if (name === undefined || !this.#seated.has(client) || client.ownName !== undefined) {
      return false;
    }
    const before = client.name;
    client.ownName = name;
    // Its own name may show which of the last game's clients it is.
    this.#giveName(client);
    if (client.name !== before) this.options.onName?.(client);
    this.#sendRosters();
    return true;
  }

  #giveName(client: ClientHandle): void {
    const { guests } = this.options;
    const others = [...this.#seated.keys()].filter((other) => other !== client);
    if (guests) client.givenName = guests.nameFor(client, others);
  }

  #sendRosters(): void {
    const { size, tanks, names } = this.#game!.state.scene();
    const seated = tanks.map((tank) => ({ ...tank, name: names[tank.seat]! }));
    for (const client of this.#seated.keys()) {
      if (client.ownName !== undefined) client.deliver({ type: "roster", size, seated });
    }
  }

  #carryOut(client: ClientHandle, { action }: Request, lasting?: Transport): Refusal | undefined {
    const game = this.#game!;
    game.catchUp();
    if (action === undefined) return game.refuseText(client);
    if (action === "join") return this.#seat(client, lasting);
    const refusal = game.command(client, action);
    const isBetweenGames = this.#hasPlayed && !this.#seated.has(client);
    return refusal === "GAME_NOT_STARTED_YET" && isBetweenGames ? "GAME_HAS_FINISHED" : refusal;
  }

  #seat(client: ClientHandle, lasting: Transport | undefined): Refusal | undefined {
    const { mayJoin, onJoin } = this.options;
    if (!this.#seated.has(client) && mayJoin?.() === false) return "PLAYERS_FULL";
    const refusal = this.#game!.state.join(client);
    if (refusal) return refusal;
    this.#giveName(client);
    client.ownName = undefined;
    this.#seated.set(client, lasting);
    if (lasting) this.#unseated.delete(lasting);
    lasting?.keep?.();
    onJoin?.(client);
    this.#sendRosters();
  }
}
