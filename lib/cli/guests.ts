import type { GuestNews } from "../battleships/engine/door.ts";
import { AWAITING_RETURN } from "../battleships/rules/narration.ts";

/** What a person who hosts is told. `invitation` is what the next guest should type. */
export function describeGuestNews({ type, peer }: GuestNews, invitation: string): string {
  return {
    "joined": `Your opponent has joined, from ${peer}.`,
    "left": `Your opponent left. ${invitation}`,
    "awaited": AWAITING_RETURN,
    "turned-away": `Someone at ${peer} tried to join, and was told that you are busy.`,
  }[type];
}
