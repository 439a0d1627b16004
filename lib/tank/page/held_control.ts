import type { Command } from "../rules/grid.ts";
import { send } from "./send.ts";

/** A key or button that is down for less than this is a tap, and acts once. */
const TAP_MS = 350;
const REPORT_MS = 100;

/** The controls that are down, in the order of pressing. The last is the one that acts. */
let down: readonly Command[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

export function press(command: Command): void {
  down = [...down.filter((other) => other !== command), command];
  send({ type: "drive", command });
  reportHoldAfter(TAP_MS);
}

/** Lets go of `command`, or by default of everything. A control that is still down acts again. */
export function release(command?: Command): void {
  const acting = down.at(-1);
  down = command ? down.filter((other) => other !== command) : [];
  if (down.at(-1) === acting) return;
  send({ type: "release" });
  reportHoldAfter(REPORT_MS);
}

function reportHoldAfter(milliseconds: number): void {
  clearTimeout(timer);
  const command = down.at(-1);
  if (!command) return;
  timer = setTimeout(() => {
    send({ type: "hold", command });
    reportHoldAfter(REPORT_MS);
  }, milliseconds);
}
