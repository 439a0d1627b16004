import type { Command } from "../rules/grid.ts";
import { send } from "./send.ts";

/** A key or button that is down for less than this is a tap, and acts once. */
const TAP_MS = 350;
const REPORT_MS = 100;

let held: Command | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

export function press(command: Command): void {
  clearTimeout(timer);
  held = command;
  send({ type: "drive", command });
  timer = setTimeout(() => reportHold(command), TAP_MS);
}

/** Lets go of `command`, or by default of whatever is down. */
export function release(command = held): void {
  if (held === undefined || command !== held) return;
  clearTimeout(timer);
  held = undefined;
  send({ type: "release" });
}

function reportHold(command: Command): void {
  send({ type: "hold", command });
  timer = setTimeout(() => reportHold(command), REPORT_MS);
}
