import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatClock } from "../rules/narration.ts";
import { framesOf } from "../rules/playback.ts";
import { ReplayControls } from "../../web/page/replay_controls.tsx";
import { Stadium } from "./stadium.tsx";
import type { TankReplayState } from "./state.ts";

const SPEEDS = [1, 2, 4, 16];

export function TankReplay({ events }: Pick<TankReplayState, "events">): JSX.Element {
  const frames = useMemo(() => framesOf(events), [events]);
  const [position, setPosition] = useState(0);
  const [speed, setSpeed] = useState(1);
  const scene = frames[position]!;
  return (
    <Stadium scene={scene} speed={speed}>
      <ReplayControls
        position={position}
        last={frames.length - 1}
        onSeek={setPosition}
        stepMs={((frames[position + 1] ?? scene).now - scene.now) / speed}
        label={`${formatClock(scene.now)} of ${formatClock(frames.at(-1)!.now)}`}
      />
      <div class="controls" role="group" aria-label="Speed">
        {SPEEDS.map((choice) => (
          <button
            key={choice}
            type="button"
            aria-pressed={choice === speed}
            onClick={() => setSpeed(choice)}
          >
            {choice}×
          </button>
        ))}
      </div>
    </Stadium>
  );
}
