import type { JSX } from "preact";
import { OBSTACLE_PENALTY } from "../rules/rules.ts";
import { Pad } from "./pad.tsx";
import { send } from "./send.ts";
import { Stadium } from "./stadium.tsx";
import type { ArenaState } from "./state.ts";

const HELP = "An arrow turns your tank, and again drives it. Space fires. One move a second. " +
  `Hitting a wall costs ${OBSTACLE_PENALTY} points.`;

export function Live(
  { state: { scene, notice, offersAgain } }: { state: ArenaState },
): JSX.Element {
  const isOver = scene.phase === "over";
  const isDriving = scene.you !== undefined && !isOver;
  return (
    <Stadium scene={scene} notice={notice} help={isDriving ? HELP : ""} isResult={isOver}>
      {isDriving && <Pad />}
      {offersAgain && <Ending />}
    </Stadium>
  );
}

function Ending(): JSX.Element {
  const answer = (accept: boolean) => (): void => send({ type: "again", accept });
  return (
    <div class="ending">
      <button type="button" class="primary wide" onClick={answer(true)}>Play again</button>
      <button type="button" class="wide" onClick={answer(false)}>Finish</button>
    </div>
  );
}
