import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Masthead } from "../../../web/page/masthead.tsx";
import { narrateForOnlooker } from "../../rules/narration.ts";
import { Battle, newsOf } from "../battle.tsx";
import { Game } from "../game.tsx";
import { Status } from "../status.tsx";
import { USUAL_LEVEL } from "./choices.ts";
import {
  type Act,
  Countdown,
  GameList,
  LevelOptions,
  Panel,
  People,
  RankingTable,
  RoundPanel,
  useAct,
} from "./parts.tsx";
import { ProgramPanel } from "./program.tsx";
import type { GameState, HallState, WatchedGame } from "./state.ts";

/** The usual board, with the opponent's name, the clock and the way back. */
export function GamePage({ state, isLive }: { state: GameState; isLive: boolean }): JSX.Element {
  const { board, opponent, now, dueAt } = state;
  const [act] = useAct();
  const { phase, outcome } = board.view;
  return (
    <Game state={board} isLive={isLive} title={`vs ${opponent}`}>
      {dueAt !== undefined && <Countdown now={now} until={dueAt} />}
      {(phase === "placing" || phase === "waiting") && (
        <button
          type="button"
          onClick={() => act({ type: "leave" })}
        >
          Cancel
        </button>
      )}
      {outcome && !board.offersRematch && (
        <button
          type="button"
          onClick={() => act({ type: "continue" })}
        >
          Lobby
        </button>
      )}
    </Game>
  );
}

export function HallPage({ state }: { state: HallState }): JSX.Element {
  const { name, hall, now, game, challenged } = state;
  const [act, refusal] = useAct();
  if (game && !game.isOwn) {
    return (
      <>
        <Masthead title="Watching">
          <button type="button" onClick={() => act({ type: "watch" })}>Back to the lobby</button>
        </Masthead>
        <main>
          <Onlooker {...game} />
        </main>
      </>
    );
  }
  const isInRound = hall.round?.isOver === false;
  return (
    <div class="lobby">
      <Masthead title="Battleships">
        <bdi class="own-name">{name}</bdi>
      </Masthead>
      <main>
        <Play state={state} act={act} refusal={refusal} />
        <div class="columns">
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
        <ProgramPanel state={state} act={act} />
        {game && <Onlooker {...game} />}
      </main>
    </div>
  );
}

function Onlooker({ view, names }: WatchedGame): JSX.Element {
  return (
    <>
      <Status
        view={view}
        heading={narrateForOnlooker(view, names)}
        lines={newsOf(view, 1, names)}
        isNeutral
      />
      <Battle view={view} names={names} />
    </>
  );
}

function Play(
  { state, act, refusal }: { state: HallState; act: Act; refusal: string },
): JSX.Element {
  const { isSeeking, challenged, challengers, hall, notice } = state;
  const [level, setLevel] = useState(USUAL_LEVEL);
  const isInRound = hall.round?.isOver === false;
  const [start, stop] = isInRound
    ? ["Join the round", "Sit out"]
    : ["Play whoever is free", "Stop looking"];
  const news = [
    refusal || notice,
    isSeeking && "Waiting for an opponent.",
    challenged && `Waiting for ${challenged} to accept.`,
    ...challengers.map((name) => `${name} challenges you.`),
  ];
  return (
    <Panel title="Play">
      <div class="controls">
        <button
          type="button"
          class={isSeeking ? "" : "primary"}
          onClick={() => act({ type: "seek", wants: !isSeeking })}
        >
          {isSeeking ? stop : start}
        </button>
        <select
          aria-label="The AI's level"
          value={level}
          onChange={(event) => setLevel(event.currentTarget.value)}
        >
          <LevelOptions levels={state.levels} />
        </select>
        <button type="button" onClick={() => act({ type: "play", level })}>Play the AI</button>
      </div>
      <p role="status">{news.filter(Boolean).join(" ")}</p>
      {challenged && (
        <button type="button" onClick={() => act({ type: "challenge" })}>
          Take back the challenge
        </button>
      )}
      {challengers.map((name) => (
        <div class="controls" key={name}>
          <button type="button" class="primary" onClick={() => act({ type: "challenge", name })}>
            Play <bdi>{name}</bdi>
          </button>
          <button
            type="button"
            aria-label={`Decline ${name}`}
            onClick={() => act({ type: "decline", name })}
          >
            Decline
          </button>
        </div>
      ))}
    </Panel>
  );
}
