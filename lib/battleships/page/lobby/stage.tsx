// The games and podiums on the projector.
import type { JSX } from "preact";
import { plural } from "../../../common/text.ts";
import { boardOf } from "../../rules/board.ts";
import { BOARD_SIZE, CELLS } from "../../rules/cell.ts";
import { isHit } from "../../rules/message.ts";
import { boardTitle, narrateForOnlooker } from "../../rules/narration.ts";
import { Sea } from "../sea.tsx";
import { Podium } from "./lists.tsx";
import { newsForOnlookers } from "./parts.tsx";
import type { ProjectorState, RoundState, WatchedGame } from "./state.ts";

export function FeaturedGame(game: WatchedGame): JSX.Element {
  const { view, names } = game;
  const sides = [
    { side: "you", target: "opponent", shots: view.shots, turn: "your-turn", win: "win" },
    { side: "opponent", target: "you", shots: view.opponentShots, turn: "their-turn", win: "loss" },
  ] as const;
  return (
    <section class="panel featured" aria-label="The featured game">
      <header>
        <h2 class={view.outcome && "result"}>
          {view.phase === "waiting" ? "Placing the fleets…" : narrateForOnlooker(view, names)}
        </h2>
        <p>{newsForOnlookers(game).join(" ")}</p>
      </header>
      {sides.map(({ side, target, shots, turn, win }) => {
        const board = boardOf(view, target);
        const look = view.outcome?.result === win ? "winner" : view.phase === turn ? "due" : "";
        return (
          <div key={side} class={`attack ${look}`}>
            <h3>
              <span>
                <bdi>{names[side]}</bdi>'s shots
              </span>
              <small>{plural(shots.filter(isHit).length, "hit")}, {board.wrecks.length} sunk</small>
            </h3>
            <Sea label={boardTitle(target, names)} board={board} />
          </div>
        );
      })}
    </section>
  );
}

export function FeaturedPodium({ number, standings }: RoundState): JSX.Element {
  return (
    <section class="panel featured-podium" aria-label={`Round ${number}`}>
      <h2>Round {number}</h2>
      <Podium standings={standings} />
    </section>
  );
}

export function SmallGames(
  { others, unshownGames, onPick }: ProjectorState & { onPick: (table: number) => void },
): JSX.Element | null {
  if (others.length === 0) return null;
  return (
    <section class="small-games" aria-label="Other games">
      {others.map(({ id, names, hits, seas, winner }) => (
        <button
          key={id}
          type="button"
          title="Show this game large"
          disabled={winner !== undefined}
          onClick={() => onPick(id)}
        >
          {[0, 1].map((seat) => (
            <span key={seat} class={seat === winner ? "winner" : undefined}>
              <bdi>{names[seat]}</bdi>
              <b>{seat === winner ? "wins" : hits[seat]}</b>
            </span>
          ))}
          {[0, 1].map((seat) => <SmallSea key={`sea ${seat}`} marks={seas[1 - seat]!} />)}
        </button>
      ))}
      {unshownGames > 0 && <p class="aside">and {unshownGames} more</p>}
    </section>
  );
}

function SmallSea({ marks }: { marks: string }): JSX.Element {
  return (
    <svg viewBox={`0 0 ${BOARD_SIZE} ${BOARD_SIZE}`} aria-hidden="true">
      {["miss", "hit", "wreck"].map((mark) => (
        <path
          key={mark}
          class={`small-${mark}`}
          d={CELLS.map(({ x, y }, n) => marks[n] === mark[0] ? `M${x + 0.5} ${y + 0.5}h0` : "")
            .join("")}
        />
      ))}
    </svg>
  );
}
