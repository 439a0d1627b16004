import type { Command } from "../../lib/tank/rules/grid.ts";
import type { Controls } from "./controls.ts";

/** A keyboard repeats a held key faster than this, and a finger does not. */
const REPEAT_MS = 100;
/** This many quick keys in a row are a held key. */
const HELD_RUN = 3;

/** Tells presses from a held key in a terminal, which reports no release, only repeats. */
export function typedKeys(controls: Controls): (command: Command, now: number) => void {
  let run: { command: Command; at: number; length: number; wasWaiting: boolean } | undefined;
  return (command, now) => {
    run = run?.command === command && now - run.at < REPEAT_MS
      ? { ...run, at: now, length: run.length + 1 }
      : { command, at: now, length: 1, wasWaiting: controls.pressed === command };
    if (run.length < HELD_RUN) return controls.press(command);
    // The first repeats were mistaken for presses, so keep only the real press before them.
    if (!run.wasWaiting) controls.clear();
    controls.hold(command, REPEAT_MS);
  };
}
