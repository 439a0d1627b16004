import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

interface Props {
  readonly position: number;
  readonly last: number;
  readonly onSeek: (position: number) => void;
  readonly stepMs: number;
  /** The position in words. */
  readonly label: string;
}

/** A replay's controls: step, play and a slider. */
export function ReplayControls({ position, last, onSeek, stepMs, label }: Props): JSX.Element {
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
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

  return (
    <div class="replay-controls panel" role="group" aria-label="Replay">
      <button type="button" onClick={() => seek(position - 1)}>Back</button>
      <button type="button" class="primary" onClick={toggle}>{isPlaying ? "Pause" : "Play"}</button>
      <button type="button" onClick={() => seek(position + 1)}>Step</button>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={label}
        max={last}
        value={position}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span>{label}</span>
    </div>
  );
}
