import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { narrateForOnlooker } from "../rules/narration.ts";
import { narrateShotReview, reviewedHistory } from "../rules/review.ts";
import { advance, type GameEvent, type GameView, NEW_GAME } from "../rules/view.ts";
import { Masthead } from "../../web/page/masthead.tsx";
import { ReplayControls } from "../../web/page/replay_controls.tsx";
import { Battle, newsOf } from "./battle.tsx";
import { Status } from "./status.tsx";
import type { ReplayState } from "./state.ts";

/** The live game's "Your turn." would ask for a shot that a replay cannot take. */
const HEADINGS: Partial<Record<GameView["phase"], string>> = {
  "your-turn": "Your shot comes next.",
  "their-turn": "Their shot comes next.",
};

/** The view before the first shot and after each one. The last includes the ending. */
function viewsOf(events: readonly GameEvent[]): GameView[] {
  const views = [NEW_GAME];
  for (const event of events) {
    const next = advance(views.at(-1)!, event);
    views[event.type === "shot" ? views.length : views.length - 1] = next;
  }
  return views;
}

export function Replay({ games }: Pick<ReplayState, "games">): JSX.Element {
  const [chosen, setChosen] = useState(0);
  const [position, setPosition] = useState(0);
  const { events, names, review, problem } = games[chosen]!;
  const views = useMemo(() => viewsOf(events), [events]);
  const last = views.length - 1;
  const view = views[position]!;
  const verdict = view.outcome ? undefined : reviewedHistory(view, review).at(-1)?.verdict;
  const isCut = views[last]!.outcome === undefined;
  const warning = problem
    ? `This game fails verification after shot ${last}. ${problem}`
    : isCut
    ? `The record stops after shot ${last}, before the game's end.`
    : undefined;
  return (
    <>
      <Masthead title="Battleships replay">
        <select
          aria-label="Game"
          onChange={(event) => {
            setChosen(event.currentTarget.selectedIndex);
            setPosition(0);
          }}
        >
          {games.map(({ title }) => <option key={title}>{title}</option>)}
        </select>
      </Masthead>
      <main>
        {/* Above everything that changes size, so that the buttons never move. */}
        <ReplayControls
          position={position}
          last={last}
          onSeek={setPosition}
          stepMs={600}
          label={`Shot ${position} of ${last}`}
        />
        <Status
          view={view}
          heading={names ? narrateForOnlooker(view, names) : HEADINGS[view.phase]}
          lines={[...newsOf(view, 1, names), verdict ? narrateShotReview(verdict) : ""]}
          isNeutral={!!names}
          notice={warning}
        />
        <Battle view={view} names={names} review={review} />
      </main>
    </>
  );
}
