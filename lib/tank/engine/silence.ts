import { Failure } from "../../common/errors.ts";
import { seconds } from "../../common/text.ts";
import type { Dialect } from "../rules/message.ts";
import type { Scene } from "../rules/scene.ts";

/** A silence shorter than this is always normal. */
const SHORTEST_MS = 5000;
const MISSED_UPDATES = 3;
/** A server that is only paused, or very slow, gets this long. */
const LONGEST_MS = 15 * 60_000;

interface Hearing extends Pick<Scene, "phase" | "you" | "updateMs"> {
  readonly dialect: Dialect;
  /** How many have come. It takes two to know the server's pace. */
  readonly updates: number;
}

/**
 * The original server often loses GAME_FINISHED#, and has no connection to close, so only its
 * silence shows the end. Throws if a silence can only mean that the server has gone.
 */
export function isEndedBySilence(silentMs: number, hearing: Hearing): boolean {
  const { phase, you, updateMs, dialect, updates } = hearing;
  if (silentMs <= SHORTEST_MS) return false;
  if (phase === "lobby" && you === undefined) {
    throw new Failure(
      `The server did not answer JOIN# in ${seconds(SHORTEST_MS)}. Check that it is a Battle ` +
        "Tank server, and that no firewall blocks its calls back.",
    );
  }
  if (dialect === "original" && updates >= 2) return silentMs > MISSED_UPDATES * updateMs;
  const isInOpenLobby = dialect === "documented" && phase === "lobby";
  if (silentMs <= LONGEST_MS || isInOpenLobby) return false;
  throw new Failure(`The server sent nothing for ${seconds(LONGEST_MS)}. Is it still running?`);
}
