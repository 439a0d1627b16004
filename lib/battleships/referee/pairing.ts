// Two contenders, and how one game between them is started and judged.
import { onAbort, sleep } from "../../common/wait.ts";
import { PortInUse } from "../../net/sockets.ts";
import type { Answer } from "../rules/message.ts";
import type { Charge, Contender } from "./contender.ts";
import { referee } from "./referee.ts";
import type { SeatConnection } from "./seat.ts";

/** How often a game is played again for a fault that may not be the program's own. */
const MOST_REPLAYS = 3;
/** Two servers that choose the starter at random almost surely agree within this many tries. */
const MOST_DISAGREEMENTS = 12;
/** A rival that starts this much more slowly is given a head start. */
const HEAD_START_MS = 300;

export interface PairedGame {
  /** Which of the two fired first. */
  readonly first: number;
  readonly answers: readonly Answer[];
  /** By side. */
  readonly charges: readonly (Charge | undefined)[];
  /** Why it is nobody's loss, if it could not be played. */
  readonly voided?: string;
}

/** The answers to one side's shots. */
export function answersTo({ first, answers }: PairedGame, side: number): Answer[] {
  return answers.filter((_, turn) => (turn + first) % 2 === side);
}

export interface PairingOptions {
  readonly fair?: boolean;
  /** Whether both have the same port built in, so that they must take turns to use it. */
  readonly sharesPort: boolean;
  readonly isAlone: boolean;
  readonly signal: AbortSignal;
}

const voided = (reason: string): PairedGame => ({
  first: 0,
  answers: [],
  charges: [],
  voided: reason,
});

export class Pairing {
  #disagreements = 0;

  constructor(private readonly options: PairingOptions) {}

  /** Plays a game, and again if a fault may not be the program's, unless the machine is busy. */
  async play(sides: readonly Contender[]): Promise<PairedGame | "overloaded"> {
    let last: number | undefined;
    for (let replays = 0;; replays++) {
      const played = await this.#playAgreeing(sides, last);
      const doubts = played.charges.map((charge) => charge?.doubt);
      const wasHeldUp = doubts.includes("held-up");
      if (wasHeldUp && !this.options.isAlone) return "overloaded";
      const isExcused = doubts.includes("kept-waiting") || doubts.includes("stale") ||
        (wasHeldUp && replays === 0);
      if (!isExcused) return played;
      if (replays === MOST_REPLAYS) {
        return voided("Each time that it was played, a program was held up by a wait not its own.");
      }
      // A program that gave up waiting is started last next time, unless that has just been tried.
      last = last === undefined && doubts.includes("kept-waiting")
        ? doubts.indexOf("kept-waiting")
        : undefined;
    }
  }

  async #playAgreeing(sides: readonly Contender[], last: number | undefined): Promise<PairedGame> {
    do {
      const played = await this.#playOnce(sides, last);
      if (played) {
        this.#disagreements = 0;
        return played;
      }
      this.#disagreements++;
    } while (this.#disagreements < MOST_DISAGREEMENTS);
    return voided("Both programs are servers, and they could not agree who starts.");
  }

  /** Undefined if two servers disagree about who starts. */
  async #playOnce(
    sides: readonly Contender[],
    last: number | undefined,
  ): Promise<PairedGame | undefined> {
    const { sharesPort, signal } = this.options;
    const arrivals: (SeatConnection | Charge)[] = [];
    const hangUp = (): void =>
      arrivals.forEach((arrival) => isConnection(arrival) && arrival.transport.close());
    const forget = onAbort(signal, hangUp);
    try {
      await this.#connect(sides, last, arrivals);
      if (!arrivals.every(isConnection)) {
        const charges = arrivals.map((arrival) => isConnection(arrival) ? undefined : arrival);
        return { first: 0, answers: [], charges };
      }
      const { first, answers, offences } = await referee(arrivals, this.options);
      const charges = await Promise.all(sides.map((side, seat) => {
        const offence = offences.find((offence) => offence.seat === seat);
        return offence && side.charge(offence);
      }));
      return first === undefined ? undefined : { first, answers, charges };
    } catch (error) {
      const isClash = error instanceof PortInUse && sharesPort && arrivals.some(isConnection);
      if (!isClash) throw error;
      return voided(`Both programs need to listen on port ${error.port}, and only one can.`);
    } finally {
      forget();
      hangUp();
      // On a shared port, a program that stayed alive could take the other's place.
      if (sharesPort) await Promise.all(sides.map((side) => side.restart()));
      // A game cut short by an interruption is nobody's loss.
      signal.throwIfAborted();
    }
  }

  /** Fills `arrivals`, by side. The two are started so as to arrive together, where they can be. */
  async #connect(
    sides: readonly Contender[],
    last: number | undefined,
    arrivals: (SeatConnection | Charge)[],
  ): Promise<void> {
    const { sharesPort, signal } = this.options;
    const [a, b] = sides as [Contender, Contender];
    const connect = async (side: number): Promise<void> => {
      arrivals[side] = await sides[side]!.connect();
    };
    const quicker = Number(b.startMs <= a.startMs);
    // A server may keep its port for the whole game, so on a shared port it comes second.
    const server = sharesPort && a.role !== b.role ? Number(b.role === "server") : undefined;
    const second = server ?? last ?? quicker;
    const leading = connect(1 - second);
    const lag = Math.abs(a.startMs - b.startMs);
    const headStart = sharesPort || last !== undefined
      ? leading
      : lag > HEAD_START_MS && Promise.race([leading, sleep(lag, signal)]);
    const following = Promise.resolve(headStart).then(() => connect(second));
    for (const outcome of await Promise.allSettled([leading, following])) {
      if (outcome.status === "rejected") throw outcome.reason;
    }
  }
}

function isConnection(arrival: SeatConnection | Charge): arrival is SeatConnection {
  return "transport" in arrival;
}
