import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Command } from "../rules/grid.ts";
import { Stadium } from "./stadium.tsx";
import type { ArenaState } from "./state.ts";
import { send } from "./send.ts";

const CONTROLS: readonly { command: Command; key: string; face: string }[] = [
  { command: "left", key: "ArrowLeft", face: "←" },
  { command: "up", key: "ArrowUp", face: "↑" },
  { command: "down", key: "ArrowDown", face: "↓" },
  { command: "right", key: "ArrowRight", face: "→" },
  { command: "shoot", key: " ", face: "Fire" },
];

export function Live({ state: { scene, notice } }: { state: ArenaState }): JSX.Element {
  return <Stadium scene={scene} notice={notice}>{scene.you !== undefined && <Pad />}</Stadium>;
}

function Pad(): JSX.Element {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const control = CONTROLS.find(({ key }) => key === event.key);
      if (!control) return;
      event.preventDefault();
      send({ type: "drive", command: control.command });
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <>
      <div class="pad controls">
        {CONTROLS.map(({ command, face }) => (
          <button
            key={command}
            type="button"
            aria-label={command === "shoot" ? face : command}
            onClick={() => send({ type: "drive", command })}
          >
            {face}
          </button>
        ))}
      </div>
      <p class="aside">
        An arrow turns your tank, and again drives it. Space fires. One move a second.
      </p>
    </>
  );
}
