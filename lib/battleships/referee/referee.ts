import { commitMessages } from "../rules/disclosure.ts";
import type { Answer, Message } from "../rules/message.ts";
import { MAX_SHOTS } from "../rules/protocol.ts";
import { type Offence, OffenceError, Seat, type SeatConnection } from "./seat.ts";

const REVEAL_WAIT_MS = 300;
const OPENING_WAIT_MS = 5000;
const BLANK_COMMITMENT = commitMessages({ ships: [], salt: [] }, "server");

export interface Ruling {
  /** The seat that fired first. Undefined if both sides are servers, and they disagreed. */
  readonly first: number | undefined;
  /** Both sides' shots in turn. Unless there is an offence, the last won the game. */
  readonly answers: readonly Answer[];
  readonly offences: readonly Offence[];
}

interface RefereeOptions {
  readonly fair?: boolean;
  /** The next shot waits for it, and neither side's time runs meanwhile. */
  readonly onAnswer?: (answer: Answer) => void | Promise<void>;
}

/**
 * Relays one game, checking each side, and closes both connections. The first seat fires first,
 * unless a side is a server, which chooses. An error that is not a side's own fault is thrown.
 */
export async function referee(
  connections: readonly SeatConnection[],
  { fair = false, onAnswer }: RefereeOptions = {},
): Promise<Ruling> {
  const seats = connections.map((connection, n) => new Seat(n, connection, fair));
  const answers: Answer[] = [];
  let first: number | undefined = 0;
  try {
    const told = fair ? await exchangeCommitments(seats) : [];
    first = await agreeWhoStarts(seats);
    if (first === undefined) return { first, answers, offences: [] };
    for (let attacker = first; answers.length < 2 * MAX_SHOTS; attacker = 1 - attacker) {
      const [attacking, defending] = [seats[attacker]!, seats[1 - attacker]!];
      await defending.send(await attacking.receive());
      const answer = await defending.receive() as Answer;
      await attacking.send(answer);
      answers.push(answer);
      if (onAnswer) await onAnswer(answer);
      if (answer.type !== "destroyed") continue;
      const offences = fair
        ? await exchangeOpenings(seats, told)
        : await hearReveal(attacking, defending);
      return { first, answers, offences };
    }
    const offences = seats.map((seat) => seat.offence({ kind: "endless", shots: MAX_SHOTS }));
    return { first, answers, offences };
  } catch (error) {
    if (!(error instanceof OffenceError)) throw error;
    return { first, answers, offences: [error.offence] };
  } finally {
    for (const { endpoint } of seats) endpoint.close();
  }
}

async function agreeWhoStarts(seats: readonly Seat[]): Promise<number | undefined> {
  const wishes = new Set<number>();
  for (const [n, seat] of seats.entries()) {
    if (!seat.isServer) continue;
    await seat.receive();
    wishes.add(seat.endpoint.protocol.first === "opponent" ? n : 1 - n);
  }
  if (wishes.size > 1) return undefined;
  const [first = 0] = wishes;
  for (const [n, seat] of seats.entries()) {
    if (!seat.isServer) {
      await seat.send({ type: "player", starts: n === first ? "client" : "server" });
    }
  }
  return first;
}

/**
 * Passes each side's commitment to the other. If both wait for the other to go first, one is sent a
 * blank, which cannot be opened later. Gives the seats that were sent a real commitment.
 */
async function exchangeCommitments(seats: readonly Seat[]): Promise<Seat[]> {
  const [leader, follower] = (seats[0]!.waitsToCommit ? seats.toReversed() : seats) as [Seat, Seat];
  if (leader.waitsToCommit) await leader.endpoint.sendAll(BLANK_COMMITMENT);
  await hearCommitment(leader);
  await passOn(leader, follower, ["commit"]);
  await hearCommitment(follower);
  if (leader.waitsToCommit) return [follower];
  await passOn(follower, leader, ["commit"]);
  return [leader, follower];
}

async function hearCommitment(seat: Seat): Promise<void> {
  while (seat.endpoint.protocol.state.due === "commit") await seat.receive();
}

/** Neither opening is passed on until both are in, so a copied commitment cannot be opened. */
async function exchangeOpenings(seats: readonly Seat[], told: readonly Seat[]): Promise<Offence[]> {
  const offences = await Promise.all(
    seats.map((seat) => offencesIn(seat.judge(seat.endpoint.receiveOpening(OPENING_WAIT_MS)))),
  );
  for (const seat of told) await passOn(seats[1 - seats.indexOf(seat)]!, seat, ["reveal", "salt"]);
  return offences.flat();
}

/** A revealed fleet can prove a lie. It is not passed on, so all entrants learn alike. */
function hearReveal(winner: Seat, loser: Seat): Promise<Offence[]> {
  loser.endpoint.close();
  return offencesIn(winner.judge(winner.endpoint.receiveReveal(REVEAL_WAIT_MS)));
}

function passOn(from: Seat, to: Seat, types: readonly Message["type"][]): Promise<void> {
  return to.endpoint.sendAll(from.endpoint.heard.filter(({ type }) => types.includes(type)));
}

function offencesIn(judging: Promise<unknown>): Promise<Offence[]> {
  return judging.then(() => [], (error) => {
    if (error instanceof OffenceError) return [error.offence];
    throw error;
  });
}
