import { sleep } from "../../common/wait.ts";
import type { Scene } from "../rules/scene.ts";
import { renderArena } from "./arena_screen.ts";
import type { Key } from "../../terminal/keys.ts";
import type { Output } from "../../terminal/output.ts";
import { Screen } from "../../terminal/screen.ts";

const FRAME_MS = 50;
const SKIP_MS = 10_000;
const FASTEST = 64;

/** Plays a recorded game on the whole screen, until its end or `q`. */
export async function playFrames(
  frames: readonly Scene[],
  output: Output,
  { signal, stop }: { signal: AbortSignal; stop: (reason: Error) => void },
): Promise<void> {
  const end = frames.at(-1)!.now;
  let time = 0;
  let speed = 1;
  let isPaused = false;

  function onKey(key: Key): void {
    if (key === "q") time = Infinity;
    if (key === " ") isPaused = !isPaused;
    if (key === "right") time = Math.min(end, time + SKIP_MS);
    if (key === "left") time = Math.max(0, time - SKIP_MS);
    if (key === "up") speed = Math.min(FASTEST, speed * 2);
    if (key === "down") speed = Math.max(1, speed / 2);
  }

  const screen = new Screen(output, {
    render: (size) =>
      renderArena(frames.findLast(({ now }) => now <= time) ?? frames[0]!, size, [
        isPaused ? "Paused" : `Playing at ${speed}x`,
        "Space pauses. Left and right skip. Up and down change speed. q quits.",
      ]),
    onKey,
    stop,
  });
  try {
    while (time <= end) {
      screen.draw();
      await sleep(FRAME_MS, signal);
      if (!isPaused) time += FRAME_MS * speed;
    }
  } finally {
    screen.close();
  }
}
