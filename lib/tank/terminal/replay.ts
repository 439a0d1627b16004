import { sleep } from "../../common/wait.ts";
import { framesOf, type ReplayGame } from "../rules/playback.ts";
import { renderArena } from "./arena_screen.ts";
import type { Key } from "../../terminal/keys.ts";
import type { Output } from "../../terminal/output.ts";
import { Screen, type Size } from "../../terminal/screen.ts";

const FRAME_MS = 50;
const SKIP_MS = 10_000;
const FASTEST = 64;
const KEY_HELP = "Space pauses. Left and right skip. Up and down change speed. q quits.";

/**
 * Plays recorded games on the whole screen, until `q` or the end of the last. Any other game stays
 * on its result until the next is chosen. Gives the games that were shown.
 */
export async function playGames<Game extends ReplayGame>(
  games: readonly Game[],
  output: Output,
  { signal, stop }: { signal: AbortSignal; stop: (reason: Error) => void },
): Promise<Game[]> {
  const shown = new Set([0]);
  let chosen = 0;
  let frames = framesOf(games[0]!.events);
  let time = 0;
  let speed = 1;
  let isPaused = false;
  let hasQuit = false;
  const end = (): number => frames.at(-1)!.now;

  function choose(index: number): void {
    const game = games[index];
    if (!game) return;
    chosen = index;
    shown.add(index);
    frames = framesOf(game.events);
    time = 0;
  }

  function onKey(key: Key): void {
    if (key === "q") hasQuit = true;
    if (key === " ") isPaused = !isPaused;
    if (key === "right") time = Math.min(end(), time + SKIP_MS);
    if (key === "left") time = Math.max(0, time - SKIP_MS);
    if (key === "up") speed = Math.min(FASTEST, speed * 2);
    if (key === "down") speed = Math.max(1, speed / 2);
    if (key === "n") choose(chosen + 1);
    if (key === "p") choose(chosen - 1);
  }

  function render(size: Size): string[] {
    const { number, warning = "" } = games[chosen]!;
    const frame = frames.findLast(({ now }) => now <= time) ?? frames[0]!;
    return renderArena({ ...frame, now: time }, size, [
      warning,
      games.length > 1 ? `Game ${number}. n is next, p previous.` : "",
      isPaused ? "Paused" : `Playing at ${speed}x`,
      KEY_HELP,
    ]);
  }

  const screen = new Screen(output, { render, onKey, stop });
  try {
    while (!hasQuit) {
      screen.draw();
      await sleep(FRAME_MS, signal);
      if (isPaused) continue;
      if (time === end() && chosen === games.length - 1) break;
      time = Math.min(end(), time + FRAME_MS * speed);
    }
  } finally {
    screen.close();
  }
  return games.filter((_, index) => shown.has(index));
}
