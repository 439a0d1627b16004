import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Cell, formatCell } from "../rules/cell.ts";
import { Masthead } from "../../web/page/masthead.tsx";
import { Battle, newsOf } from "./battle.tsx";
import { Placement } from "./placement.tsx";
import { Status } from "./status.tsx";
import type { BoardState } from "./state.ts";
import { send } from "./send.ts";

export function Game({ state, isLive }: { state: BoardState; isLive: boolean }): JSX.Element {
  const [showsHint, setShowsHint] = useState(false);
  // A refusal is shown only until the next state arrives.
  const [refusal, setRefusal] = useState<{ text: string; state: BoardState }>();
  const { view, notice, offersRematch } = state;

  async function fire(cell: Cell): Promise<void> {
    setRefusal({ text: await send({ type: "fire", cell: formatCell(cell) }), state });
  }

  const news = view.first || view.outcome ? newsOf(view, 2) : [notice];
  const isRefused = refusal?.state === state && refusal.text !== "";
  return (
    <>
      <Masthead title="Battleships">
        {state.hint && (
          <button
            type="button"
            aria-pressed={showsHint}
            onClick={() => setShowsHint(!showsHint)}
          >
            Hint
          </button>
        )}
      </Masthead>
      <main>
        {view.phase === "placing" ? <Placement key={state.layoutSeed} state={state} /> : (
          <>
            <Status view={view} lines={isRefused ? [refusal.text] : news}>
              {offersRematch && isLive && <Rematch />}
            </Status>
            <Battle view={view} hint={showsHint ? state.hint : undefined} onFire={fire} />
          </>
        )}
      </main>
    </>
  );
}

function Rematch(): JSX.Element {
  const answer = (accept: boolean) => (): Promise<string> => send({ type: "rematch", accept });
  return (
    <>
      <button type="button" class="primary" onClick={answer(true)}>Rematch</button>
      <button type="button" onClick={answer(false)}>Finish</button>
    </>
  );
}
