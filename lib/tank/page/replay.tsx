import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { framesOf } from "../rules/playback.ts";
import { ReplayControls } from "../../web/page/replay_controls.tsx";
import { Stadium } from "./stadium.tsx";
import type { TankReplayState } from "./state.ts";

const SPEEDS = [1, 2, 4, 16];
/** A longer stretch in which nothing moves would look like a replay that has stuck. */
const LONGEST_STEP_MS = 1500;
const HELP = "Space plays and pauses. Left and right step. Home and End jump.";

export function TankReplay({ games }: Pick<TankReplayState, "games">): JSX.Element {
  const [chosen, setChosen] = useState(0);
  const [position, setPosition] = useState(0);
  const [speed, setSpeed] = useState(1);
  const { events, warning } = games[chosen]!;
  const frames = useMemo(() => framesOf(events), [events]);
  const scene = frames[position]!;
  const last = frames.length - 1;
  const gap = (frames[position + 1] ?? scene).now - scene.now;
  const menu = (
    <>
      {games.length > 1 && (
        <select
          aria-label="Game"
          onChange={({ currentTarget }) => {
            setChosen(currentTarget.selectedIndex);
            setPosition(0);
          }}
        >
          {games.map(({ number }) => <option key={number}>Game {number}</option>)}
        </select>
      )}
      <select
        aria-label="Speed"
        onChange={({ currentTarget }) => setSpeed(SPEEDS[currentTarget.selectedIndex]!)}
      >
        {SPEEDS.map((choice) => <option key={choice}>{choice}×</option>)}
      </select>
    </>
  );
  return (
    <Stadium scene={scene} speed={speed} notice={warning} menu={menu} help={HELP}>
      <ReplayControls
        position={position}
        last={last}
        onSeek={setPosition}
        stepMs={Math.min(gap, LONGEST_STEP_MS) / speed}
        label={`Step ${position} of ${last}`}
      />
    </Stadium>
  );
}
