// Two people keep a finished game's connection open while they decide on another, so that each
// learns at once if the other declines or goes. A peer that knows nothing of this just closes.
import { within } from "../../common/wait.ts";
import type { Side } from "../rules/side.ts";
import { faultOf } from "../rules/peer_error.ts";
import type { Endpoint } from "./endpoint.ts";
import type { Link } from "./link.ts";

/** STAY needs no thought, so a peer that takes longer is not going to send it. */
const STAY_WAIT_MS = 2000;

/** A finished game's connection. */
export interface Stay {
  readonly link: Link;
  /** Whether the peer stays too. If not, the link is closed. */
  readonly isMutual: Promise<boolean>;
}

/**
 * Gives whether both sides stay. The winner asks, after showing its fleet, so that a loser never
 * writes to a peer that has stopped reading.
 */
export async function bothStay({ link, heard }: Endpoint, winner: Side): Promise<boolean> {
  if (winner === "you") await link.send({ type: "stay" });
  const isStaying = heard.at(-1)?.type === "stay" ||
    await within(STAY_WAIT_MS, hears(link, "stay"), () => false);
  if (!isStaying) link.close();
  else if (winner === "opponent") await link.send({ type: "stay" });
  return isStaying;
}

/**
 * Gives whether both sides want a rematch, without waiting for our answer if the peer goes.
 * `onWanted` is called if the peer accepts first.
 */
export async function bothAccept(
  link: Link,
  ours: Promise<boolean>,
  onWanted?: () => void,
): Promise<boolean> {
  const theirs = hears(link, "rematch");
  if (await Promise.race([ours.then(() => false), theirs])) onWanted?.();
  // After its REMATCH, all that a peer can do is close.
  const gone = theirs.then((accepts) => accepts && hears(link, "rematch")).then(() => false);
  if (!await Promise.race([ours, gone])) return false;
  await link.send({ type: "rematch" });
  return theirs;
}

/** False if the peer closes, or sends anything else. */
async function hears(link: Link, type: "stay" | "rematch"): Promise<boolean> {
  const frame = await link.peek().catch((error) => void faultOf(error));
  link.take();
  return frame?.message.type === type;
}
