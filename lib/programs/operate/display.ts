// Somewhere for a program to open its windows.
import { homedir } from "node:os";
import { join } from "node:path";
import { printable } from "../../common/text.ts";
import { infoOf } from "../../common/text_file.ts";
import { within } from "../../common/wait.ts";
import { findProgram } from "../command_line.ts";
import { CannotTest } from "../evidence.ts";
import type { Machine } from "../machine.ts";

/** Without `-noreset` it would start afresh each time that a program ends. */
const XVFB_OPTIONS = "-displayfd 1 -nolisten tcp -noreset -screen 0 1600x1000x24".split(" ");
const XVFB_START_MS = 60_000;

const displays = new WeakMap<Machine, Promise<string>>();

/** Whether windows need an X server, and there is none that we can keep out of sight. */
export function lacksXvfb(): boolean {
  return Deno.build.os === "linux" && !findProgram("Xvfb");
}

/** The settings that lead a program to the user's own X display, if there is one. */
export function desktopSettings(): Record<string, string> {
  const display = Deno.env.get("DISPLAY");
  const key = Deno.env.get("XAUTHORITY") ?? join(homedir(), ".Xauthority");
  return display ? { DISPLAY: display, XAUTHORITY: key } : {};
}

/** The socket and the key of that display. */
export function desktopFiles(): string[] {
  const { DISPLAY = "", XAUTHORITY } = desktopSettings();
  const number = /^:(\d+)/.exec(DISPLAY)?.[1];
  return number ? [`/tmp/.X11-unix/X${number}`, XAUTHORITY!].filter(infoOf) : [];
}

/** The settings for a display that nobody sees, or else for the desktop. It ends with the machine. */
export async function displaySettings(machine: Machine): Promise<Record<string, string>> {
  const xvfb = Deno.build.os === "linux" && findProgram("Xvfb");
  if (!xvfb) return desktopSettings();
  if (!displays.has(machine)) displays.set(machine, startXvfb(machine, xvfb));
  return { DISPLAY: await displays.get(machine)! };
}

async function startXvfb(machine: Machine, xvfb: string): Promise<string> {
  const ready = Promise.withResolvers<string | undefined>();
  let output = "";
  const server = machine.spawn({ words: [xvfb, ...XVFB_OPTIONS] }, (text) => {
    output = (output + text).slice(-1000);
    const number = /^(\d+)\n/m.exec(output)?.[1];
    if (number) ready.resolve(`:${number}`);
  });
  server.exited.then(() => {
    displays.delete(machine);
    ready.resolve(undefined);
  });
  const display = await within(XVFB_START_MS, ready.promise, () => undefined);
  if (display) return display;
  await server.stop();
  const reason = "It opens a window, and Xvfb did not start on this machine.";
  throw new CannotTest(reason, output.split("\n").filter(Boolean).map(printable), "missing-tool");
}
