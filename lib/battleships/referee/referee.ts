import type { Transport } from "../../net/transport.ts";
import { Endpoint } from "../engine/endpoint.ts";
import { describeFrame } from "../engine/link.ts";
import { otherDialect } from "../rules/dialect_clues.ts";
import type { Fault } from "../rules/fault.ts";
import type { Answer, Message } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import { MAX_SHOTS } from "../rules/protocol.ts";
import type { Dialect } from "../rules/wire.ts";

/** Added to the limit for a program's first message, which may follow placing and warming up. */
const FIRST_MOVE_GRACE_MS = 1000;
const REVEAL_WAIT_MS = 300;

/** One side's connection to the referee. */
export interface SeatConnection {
  readonly transport: Transport;
  readonly dialect: Dialect;
  /** The longest wait for each of its messages. */
  readonly moveMs: number | undefined;
}

export interface Offence {
  readonly seat: number;
  readonly fault: Fault;
  readonly frames: string[];
  /** Another dialect that could explain it. */
  readonly otherDialect: Dialect | undefined;
}

export interface Ruling {
  /** Both sides' shots in turn. Unless there is an offence, the last won the game. */
  readonly answers: readonly Answer[];
  readonly offences: readonly Offence[];
}

/**
 * Relays one game, in which the first seat fires first, and closes both connections. The referee is
 * the server to each side, and audits it. An error that is not a side's own fault is thrown.
 */
export async function referee(seats: readonly SeatConnection[]): Promise<Ruling> {
  const ends = seats.map(({ transport, dialect }) =>
    new Endpoint(transport, { role: "server", ...dialect })
  );
  const answers: Answer[] = [];
  /** The seat that is being waited for, and so answers for anything that goes wrong. */
  let speaker = 0;

  async function relayFrom(seat: number): Promise<Message> {
    speaker = seat;
    const { moveMs } = seats[seat]!;
    const grace = ends[seat]!.heard.length === 0 ? FIRST_MOVE_GRACE_MS : 0;
    const { message } = await ends[seat]!.receive(moveMs && moveMs + grace);
    await ends[1 - seat]!.send(message);
    return message;
  }

  const offence = (seat: number, fault: Fault): Offence => ({
    seat,
    fault,
    frames: ends[seat]!.link.recent.map((frame) => describeFrame(frame)),
    otherDialect: otherDialect(fault, ends[seat]!),
  });

  try {
    await ends[0]!.send({ type: "player", starts: "client" });
    await ends[1]!.send({ type: "player", starts: "server" });
    for (let attacker = 0; answers.length < 2 * MAX_SHOTS; attacker = 1 - attacker) {
      await relayFrom(attacker);
      answers.push(await relayFrom(1 - attacker) as Answer);
      if (answers.at(-1)!.type !== "destroyed") continue;
      // A revealed fleet can prove a lie. It is not passed on, so all entrants learn alike.
      ends[1 - attacker]!.close();
      speaker = attacker;
      await ends[attacker]!.receiveReveal(REVEAL_WAIT_MS);
      return { answers, offences: [] };
    }
    const fault = { kind: "endless", shots: MAX_SHOTS } as const;
    return { answers, offences: [offence(0, fault), offence(1, fault)] };
  } catch (error) {
    if (!(error instanceof PeerError)) throw error;
    return { answers, offences: [offence(speaker, error.fault)] };
  } finally {
    for (const end of ends) end.close();
  }
}
