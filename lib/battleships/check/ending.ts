// What the checker does once the shots are over.
import type { Findings } from "../../check/findings.ts";
import { within } from "../../common/wait.ts";
import type { Fault } from "../rules/fault.ts";
import { describeFault, formatBytes } from "../rules/fault_text.ts";
import { describeMessage } from "../rules/message.ts";
import { faultOf, PeerError } from "../rules/peer_error.ts";
import type { CaseId } from "./cases.ts";
import type { TestGame } from "./test_game.ts";

const MALFORMED_FRAME = Uint8Array.of(5, 3, 99, 1, 1, 6);
const REACTION_WAIT_MS = 1000;

/** Judges the end of a game that was played out. Throws if the program does not close. */
export async function judgeEnding(
  game: TestGame,
  findings: Findings<CaseId>,
  timeoutMs: number | undefined,
): Promise<void> {
  const { endpoint, plan: { focus } } = game;
  const hasWon = endpoint.protocol.winner === "opponent";
  const closing = hasWon ? "ending.close-after-win" : "ending.close-after-loss";
  // Closing the connection is the only sign that it knows it has beaten a lone Tug.
  const needsClose = focus === "attacking.lone-tug" && !findings.failed(closing);
  if (hasWon && focus && !needsClose) findings.pass(focus);
  if (findings.failed(closing)) return;

  const stray = await endpoint.receiveReveal(timeoutMs).catch(faultOf);
  const firesOn = !hasWon && stray?.kind === "out-of-turn" && stray.message.type === "fire";
  if (firesOn || stray?.kind === "timeout") throw new PeerError(stray);
  await awaitClose(game, timeoutMs);
  findings.pass(closing, ...hasWon && focus ? [focus] : []);
  if (stray) {
    findings.settle("ending.reveal", { verdict: "note", detail: describeOwnReveal(stray) });
  } else if (hasWon) findings.pass("ending.reveal");
}

async function awaitClose(
  { endpoint: { link } }: TestGame,
  timeoutMs: number | undefined,
): Promise<void> {
  const deadline = performance.now() + (timeoutMs ?? Infinity);
  async function discardAll(): Promise<boolean> {
    while (await link.readMore()) {
      link.take(link.unread.length);
      if (performance.now() > deadline) return false;
    }
    return true;
  }
  if (await within(timeoutMs, discardAll(), () => false)) return;
  const [expected, partial] = [{ due: "nothing" } as const, new Uint8Array()];
  throw new PeerError({ kind: "timeout", expected, partial, waitedMs: timeoutMs! });
}

function describeOwnReveal(stray: Fault): string {
  if (stray.kind === "false-reveal" || stray.kind === "illegal-reveal") {
    return `Its reveal is not the whole fleet that it played with. ${describeFault(stray, "It")}`;
  }
  const start = "bytes" in stray
    ? `the bytes ${formatBytes(stray.bytes)}`
    : "message" in stray && describeMessage(stray.message);
  return `It goes on sending after the end${start ? `, starting with ${start}` : ""}. That is ` +
    "allowed, since the protocol gives a reveal no format.";
}

/** Sends a frame of an unknown type, and says what the program did about it. */
export async function provoke({ transport, endpoint }: TestGame): Promise<string> {
  transport.manner = "apart";
  await transport.write(MALFORMED_FRAME);
  const reaction = endpoint.link.peek().then(
    (frame) => frame ? `It sent ${describeMessage(frame.message)}` : "It closed the connection",
    () => "It sent a malformed frame too",
  );
  const deed = await within(REACTION_WAIT_MS, reaction, () => "It kept the connection open");
  return `${deed} after a frame of unknown type, which we sent on purpose. Any reaction is allowed.`;
}
