import { post } from "../../web/page/connection.ts";
import type { PageMessage } from "./messages.ts";

let latest: Promise<unknown> = Promise.resolve();
let unanswered = 0;

/** Sends each message after the one before, so that a release cannot overtake its hold. */
export function send(message: PageMessage): void {
  // On a slow link, holds that queued up would keep driving after the release.
  if (message.type === "hold" && unanswered > 0) return;
  unanswered++;
  latest = latest.then(() => post(message)).finally(() => unanswered--);
}
