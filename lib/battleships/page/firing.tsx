import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type Cell, formatCell } from "../rules/cell.ts";
import { narratePhase } from "../rules/narration.ts";
import { hasOpponentLeft } from "../rules/view.ts";
import { Battle, newsOf } from "./battle.tsx";
import { CLICK } from "./input.ts";
import { send } from "./send.ts";
import type { BoardState } from "./state.ts";
import { Status } from "./status.tsx";

interface Props {
  readonly state: BoardState;
  readonly isLive: boolean;
  readonly showsHint: boolean;
}

/** The game from the moment that the fleet is placed. */
export function Firing({ state, isLive, showsHint }: Props): JSX.Element {
  const { view, notice, hint, pendingShot, offersRematch } = state;
  // A refusal is shown only until the next state arrives.
  const [refusal, setRefusal] = useState<{ text: string; state: BoardState }>();
  const isFirstShot = view.phase === "your-turn" && view.shots.length === 0 && !pendingShot;

  // In a short window, the page may still be scrolled down to the Start button.
  useEffect(() => void scrollTo(0, 0), []);

  async function fire(cell: Cell): Promise<void> {
    if (pendingShot) return;
    setRefusal({ text: await send({ type: "fire", cell: formatCell(cell) }), state });
  }

  return (
    <>
      <Status
        view={view}
        heading={narratePhase(view, pendingShot)}
        lines={[
          ...newsOf(view, 2),
          isFirstShot ? `${CLICK} a cell in their waters to fire.` : "",
          refusal?.state === state ? refusal.text : "",
        ]}
        notice={notice}
      >
        {offersRematch && isLive && <Rematch isAlone={hasOpponentLeft(view.outcome)} />}
      </Status>
      <Battle
        view={view}
        review={state.review}
        hint={showsHint ? hint : undefined}
        pendingShot={pendingShot}
        onFire={fire}
      />
    </>
  );
}

/** A host whose guest has left may wait for someone else. */
function Rematch({ isAlone }: { isAlone: boolean }): JSX.Element {
  const answer = (accept: boolean) => (): Promise<string> => send({ type: "rematch", accept });
  return (
    <>
      <button type="button" class="primary" onClick={answer(true)}>
        {isAlone ? "Wait for another player" : "Rematch"}
      </button>
      <button type="button" onClick={answer(false)}>Finish</button>
    </>
  );
}
