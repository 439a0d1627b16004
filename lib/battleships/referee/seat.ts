import { otherRole, type Role } from "../../common/role.ts";
import type { Transport } from "../../net/transport.ts";
import type { ProgramState } from "../../programs/evidence.ts";
import type { Meeting } from "../../programs/launcher.ts";
import { Endpoint } from "../engine/endpoint.ts";
import { describeFrame } from "../engine/link.ts";
import type { Fault } from "../rules/fault.ts";
import type { Message } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { Dialect } from "../rules/wire.ts";

/** Added to the limit for a program's first move, which may follow placing and warming up. */
const FIRST_MOVE_GRACE_MS = 1000;

/** One side's connection to the referee. */
export interface SeatConnection {
  readonly transport: Transport;
  /** The side's own role. The referee takes the other. */
  readonly role: Role;
  readonly dialect: Dialect;
  /** In fair play, whether it commits only once the other side has. */
  readonly waitsToCommit?: boolean;
  /** The longest wait for each of its messages. */
  readonly moveMs: number | undefined;
  /** When it connected, by `performance.now()`. Only a program's waits are timed. */
  readonly connectedAt?: number;
  readonly trace?: (line: string) => void;
  readonly stateAtFault?: Meeting["stateAtFault"];
}

export interface Offence {
  readonly seat: number;
  readonly fault: Fault;
  readonly frames: string[];
  /** Taken before the referee closed the connection, which may itself make a program crash. */
  readonly state?: ProgramState;
  readonly hasMoved: boolean;
  /** How long it had been left without a message when it gave up, if that is what it did. */
  readonly keptWaitingMs: number;
}

/** Carries an offence out of the referee's loop. */
export class OffenceError extends Error {
  constructor(readonly offence: Offence) {
    super(offence.fault.kind);
  }
}

/** The referee's end of one side's connection. A fault there is thrown as that side's offence. */
export class Seat {
  readonly endpoint: Endpoint;
  #hasMoved = false;
  #idleSince: number | undefined;
  #keptWaitingMs = 0;

  constructor(
    private readonly number: number,
    private readonly connection: SeatConnection,
    fair: boolean,
  ) {
    const { transport, role, dialect, connectedAt, trace } = connection;
    this.endpoint = new Endpoint(transport, { role: otherRole(role), fair, trace, ...dialect });
    this.#idleSince = connectedAt;
    if (connectedAt !== undefined) this.#keptWaitingMs = performance.now() - connectedAt;
  }

  get isServer(): boolean {
    return this.connection.role === "server";
  }

  get waitsToCommit(): boolean {
    return this.connection.waitsToCommit ?? false;
  }

  async send(message: Message): Promise<void> {
    await this.endpoint.send(message);
    this.#restartWait();
  }

  async receive(): Promise<Message> {
    const { moveMs } = this.connection;
    const grace = this.#hasMoved ? 0 : FIRST_MOVE_GRACE_MS;
    const { message } = await this.judge(this.endpoint.receive(moveMs && moveMs + grace));
    if ("cell" in message) {
      this.#hasMoved = true;
      this.#keptWaitingMs = 0;
    }
    this.#restartWait();
    return message;
  }

  /** Awaits a read from this side. */
  judge<T>(reading: Promise<T>): Promise<T> {
    return reading.catch(async (error) => {
      if (!(error instanceof PeerError)) throw error;
      const state = await this.connection.stateAtFault?.(error.fault.kind === "closed");
      throw new OffenceError({ ...this.offence(error.fault), state });
    });
  }

  offence(fault: Fault): Offence {
    const gaveUp = fault.kind === "closed" || fault.kind === "timeout";
    return {
      seat: this.number,
      fault,
      frames: this.endpoint.link.recent.map((frame) =>
        describeFrame(frame, frame.direction === "sent" ? "referee" : "program")
      ),
      hasMoved: this.#hasMoved,
      keptWaitingMs: gaveUp ? this.#keptWaitingMs : 0,
    };
  }

  /** While the other side is due, this one waits, and may close if it has a time limit of its own. */
  #restartWait(): void {
    if (this.#idleSince === undefined) return;
    const since = performance.now();
    this.#idleSince = since;
    const { link, protocol } = this.endpoint;
    if (protocol.expected.due !== "silence") return;
    link.peek().then((frame) => {
      if (frame || this.#idleSince !== since) return;
      this.#keptWaitingMs = Math.max(this.#keptWaitingMs, performance.now() - since);
    }, () => {});
  }
}
