import type { JSX } from "preact";
import { Pad } from "./pad.tsx";
import { Stadium } from "./stadium.tsx";
import type { ArenaState } from "./state.ts";

const HELP = "An arrow turns your tank, and again drives it. Space fires. One move a second.";

export function Live({ state: { scene, notice } }: { state: ArenaState }): JSX.Element {
  const isDriving = scene.you !== undefined;
  return (
    <Stadium
      scene={scene}
      notice={scene.phase === "lobby" ? notice : ""}
      help={isDriving ? HELP : ""}
    >
      {isDriving && <Pad />}
    </Stadium>
  );
}
