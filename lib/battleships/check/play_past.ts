// Puts what a program meant in the place of a wrong message, so that the game can go on.
import type { Findings } from "../../check/findings.ts";
import type { Role } from "../../common/role.ts";
import { within } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";
import type { Endpoint } from "../engine/endpoint.ts";
import type { Link } from "../engine/link.ts";
import type { Fault } from "../rules/fault.ts";
import { type Answer, MESSAGES } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import type { Protocol } from "../rules/protocol.ts";
import { LONGEST_FRAME } from "../rules/wire.ts";
import type { Allowances } from "./allowances.ts";
import type { CaseId } from "./cases.ts";
import { meantAnswer, type ShotInDoubt, sizeOfBadFrame } from "./repairs.ts";

/** How long the rest of a bad frame is waited for. */
const REST_OF_FRAME_MS = 60;
/** How long a server is given to fire first, where there is no time limit. */
const OPENING_WAIT_MS = 3000;
/** The protocol has already taken these answers in, and no fleet fits them. */
const LEAVES_NO_FLEET: Fault["kind"][] = ["impossible", "hits-left", "no-tug", "false-repeat"];

/** What is needed of a test game. */
interface StalledGame {
  readonly endpoint: Endpoint;
  readonly transport: Transport;
  readonly question: ShotInDoubt | undefined;
  readonly options: {
    readonly timeoutMs: number | undefined;
    readonly findings: Findings<CaseId>;
    readonly allowances: Allowances;
  };
}

/**
 * Gives the answer that the program meant, which the protocol has then taken, or undefined after a
 * shot off the board. Throws `error` again if the game cannot go on.
 */
export async function playPast(
  error: PeerError,
  game: StalledGame,
  mayGoOn: (fault: Fault) => Promise<boolean>,
): Promise<Answer | undefined> {
  const { fault } = error;
  const { question, endpoint: { link, protocol }, options: { findings } } = game;
  const frame = "bytes" in fault
    ? await badFrame(link, findings.passed("framing.markers"))
    : new Uint8Array();
  if (!frame) throw error;
  const isShot = frame[2] === MESSAGES.fire.code;
  const isWildShot = isShot && fault.kind === "cell-off-board" && protocol.expected.due === "fire";
  const isWrongAnswer = question && !isShot && ("bytes" in fault || "answer" in fault);
  if (!(isWildShot || isWrongAnswer) || !await mayGoOn(fault)) throw error;
  link.take(frame.length);
  if (!question) {
    await game.transport.write(frame.with(2, MESSAGES.miss.code));
    protocol.passTurn();
    return undefined;
  }
  const meant = meantAnswer(fault, frame, question);
  if (LEAVES_NO_FLEET.includes(fault.kind)) protocol.trustAnswers();
  takeOnTrust(protocol, meant);
  return meant;
}

/** For a server whose PLAYER is wrong or missing: who starts is told from whether it fires. */
export async function inferStarter(
  { endpoint: { link, protocol }, options }: StalledGame,
): Promise<void> {
  const { timeoutMs = OPENING_WAIT_MS, allowances: { starterByFrame } } = options;
  const speaks = (): Promise<boolean> =>
    within(timeoutMs, link.peek().then(Boolean, () => true), () => false);
  let starts: Role = "client";
  if (await speaks()) {
    const first = await link.peek().catch((error: PeerError) => error);
    if (first instanceof PeerError) {
      if (first.fault.kind !== "starter") return;
      const key = first.fault.bytes.join();
      link.take(first.fault.bytes.length);
      starts = starterByFrame.get(key) ?? (await speaks() ? "server" : "client");
      starterByFrame.set(key, starts);
    } else if (first?.message.type === "fire") starts = "server";
    else return;
  }
  protocol.receive({ type: "player", starts });
}

function takeOnTrust(protocol: Protocol, answer: Answer): void {
  try {
    protocol.receive(answer);
  } catch (error) {
    if (!(error instanceof PeerError)) throw error;
    protocol.trustAnswers();
    protocol.receive(answer);
  }
}

/** A program that has never sent a good frame cannot be played, whatever it meant. */
async function badFrame(link: Link, hasSentGood: boolean): Promise<Uint8Array | undefined> {
  const fault = await link.peek().then(() => undefined, (error: PeerError) => error.fault);
  if (fault && "bytes" in fault && ("value" in fault || "ship" in fault)) return fault.bytes;
  if (!hasSentGood) return undefined;
  while (link.unread.length <= LONGEST_FRAME) {
    if (!await within(REST_OF_FRAME_MS, link.readMore(), () => false)) break;
  }
  const size = sizeOfBadFrame(link.unread);
  return size === undefined ? undefined : link.unread.slice(0, size);
}
