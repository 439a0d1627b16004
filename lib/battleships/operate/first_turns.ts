// The first turns of a game that counts for nothing. It holds the program to no rule, since a
// program with a mistake must still be operated before the checker can name the mistake.
import { sleep } from "../../common/wait.ts";
import type { Rehearsal } from "../../programs/operate/rehearsal.ts";
import type { Responder } from "../../programs/operate/responder.ts";
import { Link } from "../engine/link.ts";
import type { Cell } from "../rules/cell.ts";
import type { Fault } from "../rules/fault.ts";
import { type Message, MESSAGES } from "../rules/message.ts";
import { faultOf } from "../rules/peer_error.ts";
import { type Dialect, LENGTH_FORMS } from "../rules/wire.ts";

const FIRST_SHOTS = 2;
/** A program that sends this many frames and has not fired twice is not going to. */
const MOST_FRAMES = 20;
/** Our own shots: on the board however it counts, the same if it swaps x and y, and no marker. */
const TARGETS = [{ x: 4, y: 4 }, { x: 9, y: 9 }, { x: 2, y: 2 }];
/** How long a program is waited for with no answer given, if it may ask something and if not. */
const PATIENCE_MS = { asking: 4000, silent: 1000 };
/** Some programs cannot take a shot until their fleet is placed, or two frames in one read. */
const SET_UP_PAUSE_MS = 350;
const FRAME_GAP_MS = 40;

export interface FirstTurnEvents {
  /** Told of each message, or of bytes that are none. */
  onMessage(message: Message | undefined): void;
  /** Told that the program may now fire. */
  onTurn(): void;
}

export interface FirstTurns {
  /** Each as it was sent, even if off the board. Undefined for one that could not be read. */
  readonly shots: readonly (Cell | undefined)[];
  readonly lengthByte: Dialect["lengthByte"];
  /** Whether it sent anything at all. */
  readonly hasSpoken: boolean;
  /** Whether we tried an unusual length byte, and got nothing for it. */
  readonly isLengthInVain: boolean;
  /** Whether it fired again with no shot of ours between. */
  readonly hasFiredOutOfTurn: boolean;
}

/** Plays until the program has fired twice, closes or falls silent. */
export async function playFirstTurns(
  rehearsal: Rehearsal<Responder>,
  events: FirstTurnEvents,
): Promise<FirstTurns> {
  const { transport, operator, role, attempt, mayAsk } = rehearsal;
  const lengthByte = role === "client" && mayAsk ? attempt.pick("length", LENGTH_FORMS, 3) : "body";
  const link = new Link(transport, { lengthByte });
  const shots: (Cell | undefined)[] = [];
  let [hasSpoken, isItsTurn, hasFiredOutOfTurn] = [false, false, false];
  const giveTurn = (): void => {
    isItsTurn = true;
    events.onTurn();
    operator.nudge();
  };
  const fire = async (pauseMs: number): Promise<void> => {
    const isInterrupted = await operator.waitWhileBusy(link.peek(), pauseMs);
    if (!isInterrupted) await link.send({ type: "fire", cell: TARGETS[shots.length]! });
  };

  if (role === "client") {
    await link.send({ type: "player", starts: "client" });
    giveTurn();
  }
  const patienceMs = PATIENCE_MS[mayAsk || operator.answeredAt > 0 ? "asking" : "silent"];
  for (let frames = 0; frames < MOST_FRAMES; frames++) {
    const speaking = Promise.race([link.peek(), operator.hasGivenUp]);
    if (!await operator.waitWhileBusy(speaking, patienceMs)) break;
    const frame = operator.responder.stuck ? undefined : await link.peek().catch(faultOf);
    if (!frame) break;
    hasSpoken = true;
    const message = "kind" in frame ? shotIn(frame) : frame.message;
    const isGarbledShot = "kind" in frame && link.unread[2] === MESSAGES.fire.code;
    if ("kind" in frame) await sleep(FRAME_GAP_MS);
    link.take("kind" in frame ? link.unread.length : 0);
    events.onMessage(message);
    if (message?.type === "fire" || isGarbledShot) {
      const cell = message?.type === "fire" ? message.cell : undefined;
      hasFiredOutOfTurn ||= !isItsTurn && shots.length > 0;
      isItsTurn = false;
      shots.push(cell);
      if (!cell || shots.length === FIRST_SHOTS) break;
      await link.send({ type: "miss", cell });
      await fire(FRAME_GAP_MS);
    } else if (message?.type === "player" && message.starts === "client") {
      await fire(operator.responder.isSettingUp ? SET_UP_PAUSE_MS : FRAME_GAP_MS);
    } else giveTurn();
  }
  return {
    shots,
    lengthByte: link.dialect.lengthByte,
    hasSpoken,
    isLengthInVain: lengthByte !== "body" && !hasSpoken,
    hasFiredOutOfTurn,
  };
}

/** A shot off the board may only show that we have misread how the program counts. */
function shotIn(fault: Fault): Message | undefined {
  if (fault.kind !== "cell-off-board" || fault.bytes[2] !== MESSAGES.fire.code) return undefined;
  const [x = 0, y = 0] = Int8Array.from(fault.bytes.subarray(3, 5));
  return { type: "fire", cell: { x, y } };
}
