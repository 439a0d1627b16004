import type { Endpoint } from "../engine/endpoint.ts";

import type { Message } from "../rules/message.ts";
import type { CaseId } from "./cases.ts";
import type { Move } from "./plans.ts";

/** Where a test game stands. */
interface Moment {
  readonly endpoint: Endpoint;
  readonly move: Move | undefined;
  readonly unanswered: readonly Message[];
  readonly hasYielded: boolean;
}

/** The cases that a good message from the program passes, given what led up to it. */
export function* casesShownBy(message: Message, game: Moment): Iterable<CaseId> {
  const { move, unanswered, hasYielded, endpoint: { protocol } } = game;
  yield* ["framing.markers", "framing.length", "framing.message-type", "start.player"] as const;
  if (message.type === "player") return;
  if (!hasYielded) yield protocol.first === "you" ? "start.checker-first" : "start.program-first";
  for (const { type } of unanswered) {
    if (type === "hit") yield "attacking.answers";
    if (type === "sunk") yield "attacking.sunk";
  }
  yield message.type === "fire" ? "attacking.on-board" : "defending.answers";
  if (message.type === "fire" && move) yield "attacking.alternates";
  if ("ship" in message) {
    yield* ["defending.wreck-type", "defending.wreck-extent", "defending.sinking"] as const;
  }
  if (message.type === "destroyed") {
    yield* ["defending.legal-fleet", "ending.destroyed-fleet"] as const;
  }
  if (endsTurn(message) && move?.probe && !move.isPartial) yield move.probe;
}

/** Whether the program has now done all that our latest shot called for. */
export function endsTurn({ type }: Message): boolean {
  return type === "fire" || type === "destroyed";
}
