import type { JSX } from "preact";
import { Game } from "../game.tsx";
import { NewsBar } from "./news_bar.tsx";
import { Countdown, useAct } from "./parts.tsx";
import type { GameState } from "./state.ts";

/** The usual board, with the opponent's name, the clock and the way back. */
export function GamePage({ state, isLive }: { state: GameState; isLive: boolean }): JSX.Element {
  const { board, opponent, now, dueAt } = state;
  const [act, refusal] = useAct();
  return (
    <>
      <Game state={board} isLive={isLive} title={`vs ${opponent}`}>
        {dueAt !== undefined && isLive && <Countdown now={now} until={dueAt} />}
        {board.view.outcome && !board.offersRematch && (
          <button
            type="button"
            onClick={() => act({ type: "continue" })}
          >
            Lobby
          </button>
        )}
      </Game>
      <NewsBar news={state} refusal={refusal} act={act} />
    </>
  );
}
