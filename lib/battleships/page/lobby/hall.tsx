import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Masthead } from "../../../web/page/masthead.tsx";
import { narrateForOnlooker } from "../../rules/narration.ts";
import { Battle } from "../battle.tsx";
import { useSinglePresses } from "../input.ts";
import { Status } from "../status.tsx";
import { USUAL_LEVEL } from "./choices.ts";
import { GameList, People, RankingTable, RoundPanel } from "./lists.tsx";
import { NewsBar } from "./news_bar.tsx";
import { type Act, Countdown, LevelOptions, newsForOnlookers, Panel, useAct } from "./parts.tsx";
import { ProgramPanel } from "./program.tsx";
import type { HallState, WatchedGame } from "./state.ts";

interface Props {
  readonly state: HallState;
  readonly act: Act;
}

export function HallPage({ state }: { state: HallState }): JSX.Element {
  const [act, refusal] = useAct();
  const watched = state.game?.isOwn === false ? state.game : undefined;
  useSinglePresses();
  useEffect(() => void scrollTo(0, 0), [watched === undefined]);
  return (
    <>
      {watched
        ? <Watching state={state} act={act} game={watched} />
        : <HallScreen state={state} act={act} />}
      <NewsBar news={state} refusal={refusal} act={act} />
    </>
  );
}

function Watching({ state, act, game }: Props & { game: WatchedGame }): JSX.Element {
  const { hall: { round }, now } = state;
  return (
    <>
      <Masthead title="Watching">
        <button type="button" onClick={() => act({ type: "watch" })}>Back to the lobby</button>
      </Masthead>
      <main>
        {(round || state.isSeeking) && (
          <p class="aside">
            {round?.isOver && `Round ${round.number} is over. `}
            {round?.isOver === false && (
              <>
                Round {round.number} has <Countdown now={now} until={round.endsAt} /> left.{" "}
              </>
            )}
            {waitingFor(state)}
          </p>
        )}
        <Onlooker {...game} />
      </main>
    </>
  );
}

function HallScreen({ state, act }: Props): JSX.Element {
  const { name, hall, now, game, program, challenged } = state;
  const isInRound = hall.round?.isOver === false;
  const programPanel = <ProgramPanel key="program" state={state} act={act} />;
  return (
    <div class="lobby">
      <Masthead title="Battleships">
        <bdi class="own-name">{name}</bdi>
      </Masthead>
      <main>
        <Play state={state} act={act} />
        {program && programPanel}
        {game && <Onlooker {...game} />}
        <div class="columns" key="columns">
          {hall.round && <RoundPanel round={hall.round} now={now} own={name} />}
          <People
            people={hall.people.filter((person) => person.name !== name)}
            button={({ name, status }) =>
              status === "free" && !isInRound && name !== challenged && (
                <button
                  type="button"
                  aria-label={`Challenge ${name}`}
                  onClick={() => act({ type: "challenge", name })}
                >
                  Challenge
                </button>
              )}
          />
          <GameList games={hall.games} onWatch={(table) => act({ type: "watch", table })} />
          <Panel title="Leaderboard">
            <RankingTable rows={hall.leaderboard} own={name} />
          </Panel>
        </div>
        {!program && programPanel}
      </main>
    </div>
  );
}

function Onlooker(game: WatchedGame): JSX.Element {
  const { view, names } = game;
  return (
    <>
      <Status
        view={view}
        heading={narrateForOnlooker(view, names)}
        lines={newsForOnlookers(game)}
        isNeutral
      />
      <Battle view={view} names={names} />
    </>
  );
}

/** What stands between someone who wants to be paired and their next game. */
function waitingFor({ isSeeking, program, game }: HallState): string {
  if (!isSeeking) return "";
  if (game?.isOwn && !game.view.outcome) return "Your program is playing.";
  return program?.opponent === "anyone" && !program.isWaiting
    ? "Your program plays in your place, and it is not connected. Start it."
    : "Waiting for an opponent.";
}

function Play({ state, act }: Props): JSX.Element {
  const { isSeeking, hall } = state;
  const [level, setLevel] = useState(USUAL_LEVEL);
  const [start, stop] = hall.round?.isOver === false
    ? [undefined, "Sit out"]
    : ["Play whoever is free", "Stop looking"];
  const label = isSeeking ? stop : start;
  return (
    <Panel title="Play">
      <div class="controls">
        {label && (
          <button
            type="button"
            class={isSeeking ? "" : "primary"}
            onClick={() => act({ type: "seek", wants: !isSeeking })}
          >
            {label}
          </button>
        )}
        <select
          aria-label="The AI's level"
          value={level}
          onChange={(event) => setLevel(event.currentTarget.value)}
        >
          <LevelOptions levels={state.levels} />
        </select>
        <button type="button" onClick={() => act({ type: "play", level })}>Play the AI</button>
      </div>
      <p role="status">{waitingFor(state)}</p>
    </Panel>
  );
}
