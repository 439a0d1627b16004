import type { ComponentChildren, JSX } from "preact";
import { withCommas } from "../../common/text.ts";
import { narrateClock, narrateWinners } from "../rules/narration.ts";
import { FULL_HEALTH } from "../rules/rules.ts";
import { byPoints, isAlive, labelOf, type Scene } from "../rules/scene.ts";
import { Masthead } from "../../web/page/masthead.tsx";
import { Arena } from "./arena.tsx";

interface Props {
  readonly scene: Scene;
  readonly notice?: string;
  /** How many times faster than real time the scenes come. */
  readonly speed?: number;
  readonly children?: ComponentChildren;
}

/** The arena, as large as the window allows, with the clock and the scoreboard. */
export function Stadium({ scene, notice, speed = 1, children }: Props): JSX.Element {
  return (
    <main class="stadium">
      <Arena scene={scene} speed={speed} />
      <div class="stand">
        <Masthead title="Battle Tank" />
        <p class="clock" role="timer">{narrateClock(scene)}</p>
        <p class="verdict" role="status">
          {scene.phase === "over" ? narrateWinners(scene) : scene.phase === "lobby" ? notice : ""}
        </p>
        <ol class="scores" aria-label="Scoreboard">
          {byPoints(scene.tanks).map((tank) => (
            <li key={tank.seat} class={`panel seat-${tank.seat}`}>
              <b>{labelOf(scene, tank.seat)}{tank.seat === scene.you && " (you)"}</b>
              <b>{withCommas(tank.points)}</b>
              <span class="health">
                <span style={{ width: `${Math.min(100, 100 * tank.health / FULL_HEALTH)}%` }} />
              </span>
              <small>{isAlive(tank) ? `${tank.health} health` : "destroyed"}</small>
            </li>
          ))}
        </ol>
        {children}
      </div>
    </main>
  );
}
