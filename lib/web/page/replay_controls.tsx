import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

interface Props {
  readonly position: number;
  readonly last: number;
  readonly onSeek: (position: number) => void;
  readonly stepMs: number;
  /** The position in words. */
  readonly label: string;
}

/** A replay's controls: step, play and a slider, with keys that work wherever the focus is. */
export function ReplayControls({ position, last, onSeek, stepMs, label }: Props): JSX.Element {
  const [isPlaying, setPlaying] = useState(false);
  // A plain effect would clear the timer only after the next paint, too late to save a jump.
  useLayoutEffect(() => {
    if (!isPlaying) return;
    if (position >= last) return setPlaying(false);
    const timer = setTimeout(() => onSeek(position + 1), stepMs);
    return () => clearTimeout(timer);
  }, [isPlaying, position, last, stepMs]);

  function seek(to: number): void {
    setPlaying(false);
    onSeek(Math.max(0, Math.min(last, to)));
  }

  function toggle(): void {
    if (!isPlaying && position >= last) onSeek(0);
    setPlaying(!isPlaying);
  }

  useLayoutEffect(() => {
    const actions: Record<string, () => void> = {
      " ": toggle,
      ArrowLeft: () => seek(position - 1),
      ArrowRight: () => seek(position + 1),
      Home: () => seek(0),
      End: () => seek(last),
    };
    function onKey(event: KeyboardEvent): void {
      const action = actions[event.key];
      if (!action || isTaken(event)) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <div class="replay-controls panel" role="group" aria-label="Replay" data-repeatable>
      <button type="button" onClick={() => seek(position - 1)}>Back</button>
      <button type="button" class="primary" onClick={toggle}>{isPlaying ? "Pause" : "Play"}</button>
      <button type="button" onClick={() => seek(position + 1)}>Step</button>
      <span>{label}</span>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={label}
        max={last}
        value={position}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** Whether the browser or the focused control has its own use for a key. */
function isTaken(event: KeyboardEvent): boolean {
  const { target, key, altKey, ctrlKey, metaKey, defaultPrevented } = event;
  return defaultPrevented || altKey || ctrlKey || metaKey || target instanceof HTMLSelectElement ||
    (key === " " && target instanceof HTMLButtonElement);
}
