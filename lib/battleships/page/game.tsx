import type { ComponentChildren, JSX } from "preact";
import { Masthead } from "../../web/page/masthead.tsx";
import { Battle, newsOf } from "./battle.tsx";
import { Firing } from "./firing.tsx";
import { useKey, useSinglePresses } from "./input.ts";
import { Leave } from "./leave.tsx";
import { PlacementScreen } from "./placement.tsx";
import { Status } from "./status.tsx";
import type { BoardState } from "./state.ts";
import { send } from "./send.ts";
import { useStored } from "./stored.ts";

interface Props {
  readonly state: BoardState;
  readonly isLive: boolean;
  readonly title?: string;
  /** More controls, beside the title. */
  readonly children?: ComponentChildren;
}

export function Game({ state, isLive, title = "Battleships", children }: Props): JSX.Element {
  const { view, previous, mayFinish } = state;
  const [showsHint, setShowsHint] = useStored("hint", false);
  const hasHint = state.hint !== undefined && !previous;
  const toggleHint = (): void => setShowsHint(!showsHint);
  useSinglePresses();
  useKey("?", () => {
    if (hasHint) toggleHint();
  });

  function screen(): JSX.Element {
    if (previous) return <PreviousGame view={previous} review={state.review} isLive={isLive} />;
    if (view.phase === "placing") return <PlacementScreen key={state.layoutSeed} state={state} />;
    return <Firing state={state} isLive={isLive} showsHint={showsHint} />;
  }

  return (
    <div class="game">
      <Masthead title={title}>
        {children}
        {hasHint && (
          <button
            type="button"
            data-repeatable
            aria-pressed={showsHint}
            aria-keyshortcuts="?"
            onClick={toggleHint}
          >
            Hint <kbd aria-hidden="true">?</kbd>
          </button>
        )}
        {isLive && mayFinish && (
          <button
            type="button"
            onClick={() => send({ type: "leave" })}
          >
            Finish
          </button>
        )}
        {isLive && !mayFinish && view.phase !== "over" && <Leave cost={state.costOfLeaving} />}
      </Masthead>
      <main>{screen()}</main>
    </div>
  );
}

function PreviousGame(
  { view, review, isLive }: Pick<BoardState, "view" | "review"> & { isLive: boolean },
): JSX.Element {
  return (
    <>
      <Status view={view} lines={newsOf(view, 1)}>
        {isLive && (
          <button type="button" class="primary" onClick={() => send({ type: "continue" })}>
            Next game
          </button>
        )}
      </Status>
      <Battle view={view} review={review} />
    </>
  );
}
