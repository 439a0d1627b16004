import { otherDialect } from "../rules/dialect_clues.ts";
import { type Answer, isHit, type Message } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import { MAX_SHOTS, Protocol } from "../rules/protocol.ts";
import type { Dialect } from "../rules/wire.ts";
import { Failure } from "../../common/errors.ts";
import { withCommas } from "../../common/text.ts";
import { Link } from "../engine/link.ts";
import { receiveReveal } from "../engine/reveal.ts";
import type { Transport } from "../../net/transport.ts";
import { formatShots } from "./moves.ts";
import type { Forfeit, GameResult } from "../../tournament/results.ts";

const FRAMES_KEPT = 6;
/** Added to the limit for a program's first message, which may follow placing and warming up. */
const FIRST_MOVE_GRACE_MS = 1000;
const REVEAL_WAIT_MS = 300;

/** One side's connection to the referee. */
export interface Corner {
  readonly transport: Transport;
  readonly dialect: Dialect;
  /** Built-in players are trusted: they have no clock, and their frames are not kept. */
  readonly isProgram: boolean;
}

export type Ruling = Pick<GameResult, "scores" | "shots" | "loserHits" | "forfeits" | "moves"> & {
  /** Another dialect that could explain the forfeit. */
  readonly alibi?: Dialect;
};

/** The referee is the server to each side, with a state machine that audits that side. */
class End {
  readonly protocol = new Protocol("server");
  readonly link: Link;
  readonly frames: string[] = [];
  readonly exchange: { dialect: Dialect; sent: Message[]; heard: Message[] };
  readonly #moveMs: number | undefined;
  #grace = FIRST_MOVE_GRACE_MS;

  constructor({ transport, dialect, isProgram }: Corner, moveMs: number | undefined) {
    this.exchange = { dialect, sent: [], heard: [] };
    const trace = (line: string): void =>
      void (this.frames.push(line) > FRAMES_KEPT && this.frames.shift());
    this.link = new Link(transport, { ...dialect, trace: isProgram ? trace : undefined });
    this.#moveMs = isProgram ? moveMs : undefined;
  }

  async receive(): Promise<Message> {
    const message = await this.link.receive(
      this.protocol,
      this.#moveMs && this.#moveMs + this.#grace,
    );
    this.#grace = 0;
    this.exchange.heard.push(message);
    this.protocol.receive(message);
    return message;
  }

  send(message: Message): Promise<void> {
    this.protocol.send(message);
    this.exchange.sent.push(message);
    return this.link.send(message);
  }
}

/** Relays one game, in which the first corner fires first, and closes both connections. */
export async function referee(
  corners: readonly Corner[],
  moveMs: number | undefined,
): Promise<Ruling> {
  const ends = corners.map((corner) => new End(corner, moveMs));
  const answers: Answer[] = [];
  /** The seat that is being waited for, and so answers for anything that goes wrong. */
  let speaker = 0;

  async function relay(): Promise<Message> {
    const message = await ends[speaker]!.receive();
    await ends[speaker = 1 - speaker]!.send(message);
    return message;
  }

  const forfeit = (seat: number, reason: string): Forfeit => ({
    seat,
    reason,
    frames: ends[seat]!.frames,
  });
  try {
    await ends[0]!.send({ type: "player", starts: "client" });
    await ends[1]!.send({ type: "player", starts: "server" });
    for (let attacker = 0; answers.length < 2 * MAX_SHOTS; attacker = 1 - attacker) {
      speaker = attacker;
      await relay();
      answers.push(await relay() as Answer);
      if (answers.at(-1)!.type !== "destroyed") continue;
      // A revealed fleet can prove a lie. It is not passed on, so all entrants learn alike.
      ends[1 - attacker]!.link.close();
      await receiveReveal(
        ends[attacker]!.link,
        ends[attacker]!.protocol.shotsBy("you"),
        REVEAL_WAIT_MS,
      );
      return {
        scores: [1 - attacker, attacker],
        shots: Math.ceil(answers.length / 2),
        loserHits: ends[attacker]!.protocol.shotsBy("you").filter(isHit).length,
        moves: formatShots(answers),
      };
    }
    const reason = `Neither side won in ${withCommas(MAX_SHOTS)} shots.`;
    return byForfeit([forfeit(0, reason), forfeit(1, reason)], answers);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const alibi = error instanceof PeerError
      ? otherDialect(error, ends[speaker]!.exchange)
      : undefined;
    return {
      ...byForfeit([forfeit(speaker, error.message.replaceAll("The opponent", "It"))], answers),
      alibi,
    };
  } finally {
    for (const { link } of ends) link.close();
  }
}

export function byForfeit(forfeits: Forfeit[], answers: readonly Answer[] = []): Ruling {
  const scores = [0, 1].map((seat) => Number(!forfeits.some((forfeit) => forfeit.seat === seat)));
  return { scores, forfeits, moves: formatShots(answers) };
}
