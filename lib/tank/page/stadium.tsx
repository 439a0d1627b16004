import type { ComponentChildren, JSX } from "preact";
import { withCommas } from "../../common/text.ts";
import { narrateClock, narrateTank, newsOf } from "../rules/narration.ts";
import { FULL_HEALTH } from "../rules/rules.ts";
import {
  hasForfeited,
  isAlive,
  labelOf,
  ownTank,
  ranked,
  type Scene,
  seatLabel,
} from "../rules/scene.ts";
import { Masthead } from "../../web/page/masthead.tsx";
import { Arena } from "./arena.tsx";
import { Legend } from "./legend.tsx";

interface Props {
  readonly scene: Scene;
  /** Said before the game's own news. */
  readonly notice?: string;
  /** How many times faster than real time the scenes come. */
  readonly speed?: number;
  /** Goes beside the title. */
  readonly menu?: ComponentChildren;
  /** The controls. They come before anything that changes size, so that they stay still. */
  readonly children?: ComponentChildren;
  /** How to use the controls. */
  readonly help?: string;
  /** Whether the scoreboard matters more than the map, where there is not room for both. */
  readonly isResult?: boolean;
}

/** The arena, as large as the window allows, with the clock and the scoreboard. */
export function Stadium(
  { scene, notice, speed = 1, menu, children, help, isResult }: Props,
): JSX.Element {
  const own = ownTank(scene);
  return (
    <main class={isResult ? "stadium result" : "stadium"}>
      <div class="field">
        <Arena scene={scene} speed={speed} />
        {scene.phase === "lobby" && scene.now < 0 && (
          <b class="countdown" aria-hidden="true">{Math.ceil(-scene.now / 1000)}</b>
        )}
      </div>
      <div class="stand">
        <Masthead title="Battle Tank">{menu}</Masthead>
        <div class="gauges">
          <p class="clock" role="timer">{narrateClock(scene)}</p>
          {own && (
            <p class={`own-health seat-${own.seat}`}>
              You ({seatLabel(own.seat)}): {own.health} health
            </p>
          )}
        </div>
        {children}
        <div class="verdict" role="status">
          {[notice, ...newsOf(scene)].map((line) => line && <p key={line}>{line}</p>)}
        </div>
        <Scores scene={scene} />
        <Legend />
        {help && <p class="aside">{help}</p>}
      </div>
    </main>
  );
}

function Scores({ scene }: { scene: Scene }): JSX.Element {
  return (
    <ol class="scores" aria-label="Scoreboard">
      {ranked(scene).map((tank) => {
        const condition = isAlive(tank) ? `${tank.health} health` : "destroyed";
        const story = narrateTank(scene, tank);
        return (
          <li key={tank.seat} class={`panel seat-${tank.seat}`}>
            <b>{labelOf(scene, tank.seat)}{tank.seat === scene.you && " (you)"}</b>
            <b>{withCommas(tank.points)}</b>
            <span class="health">
              <span style={{ width: `${Math.min(100, 100 * tank.health / FULL_HEALTH)}%` }} />
            </span>
            <small>{hasForfeited(scene, tank.seat) ? "forfeited" : condition}</small>
            {story && <small class="story">{story}</small>}
          </li>
        );
      })}
    </ol>
  );
}
