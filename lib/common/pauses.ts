const BEAT_MS = 50;
/** A timer this late means that we were suspended, or starved of the processor. */
const PAUSE_MS = 300;

let lastBeat: number | undefined;
let totalMs = 0;

/** The total time for which this thread has been paused, since this was first called. */
export function pausedMs(): number {
  if (lastBeat === undefined) Deno.unrefTimer(setInterval(pausedMs, BEAT_MS));
  const now = performance.now();
  const gapMs = now - (lastBeat ?? now);
  if (gapMs > PAUSE_MS) totalMs += gapMs;
  lastBeat = now;
  return totalMs;
}
