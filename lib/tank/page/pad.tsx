import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Command } from "../rules/grid.ts";
import { press, release } from "./held_control.ts";
import { send } from "./send.ts";

const CONTROLS: readonly { command: Command; key: string; face: string }[] = [
  { command: "left", key: "ArrowLeft", face: "←" },
  { command: "up", key: "ArrowUp", face: "↑" },
  { command: "down", key: "ArrowDown", face: "↓" },
  { command: "right", key: "ArrowRight", face: "→" },
  { command: "shoot", key: " ", face: "Fire" },
];

/** The five buttons, and the keys that do the same. */
export function Pad(): JSX.Element {
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", onKey, { signal });
    // A window that has lost the focus is not told when the key comes up.
    addEventListener("blur", () => release(), { signal });
    return () => {
      listening.abort();
      release();
    };
  }, []);
  return (
    <div class="pad" onContextMenu={(event) => event.preventDefault()}>
      {CONTROLS.map(({ command, face }) => (
        <button
          key={command}
          type="button"
          aria-label={command === "shoot" ? face : command}
          onPointerDown={({ button }) => button === 0 && press(command)}
          onPointerUp={() => release(command)}
          onPointerLeave={() => release(command)}
          // Enter and screen readers click with no pointer.
          onClick={({ detail }) => detail === 0 && send({ type: "drive", command })}
        >
          {face}
        </button>
      ))}
    </div>
  );
}

function onKey(event: KeyboardEvent): void {
  const control = CONTROLS.find(({ key }) => key === event.key);
  if (!control) return;
  event.preventDefault();
  if (event.type === "keyup") release(control.command);
  else if (!event.repeat) press(control.command);
}
