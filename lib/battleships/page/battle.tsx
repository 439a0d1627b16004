import type { JSX } from "preact";
import { type Board, boardOf } from "../rules/board.ts";
import type { Cell } from "../rules/cell.ts";
import {
  boardTitle,
  type Names,
  narrateAbort,
  narrateAccuracy,
  narrateReveal,
  narrateShot,
} from "../rules/narration.ts";
import { narrateReview, narrateShotReview, type Review, reviewedHistory } from "../rules/review.ts";
import { formatShip, nameOf } from "../rules/ship.ts";
import { type GameView, historyOf } from "../rules/view.ts";
import { PendingShot } from "./marks.tsx";
import { Sea } from "./sea.tsx";
import { ShipIcon } from "./ship_art.tsx";

interface Props {
  readonly view: GameView;
  readonly names?: Names;
  readonly hint?: readonly number[];
  readonly review?: Review;
  readonly pendingShot?: Cell;
  readonly onFire?: (cell: Cell) => void;
}

/** The latest shots in words, or why the game ended early. */
export function newsOf(view: GameView, shots: number, names?: Names): string[] {
  if (view.outcome?.result === "aborted") return [narrateAbort(view.outcome)];
  if (view.outcome?.forfeitedBy) return [view.outcome.error ?? ""];
  const latest = historyOf(view).slice(view.outcome ? -1 : -shots);
  return [
    ...latest.map(({ by, answer }) => narrateShot(by, answer, names)),
    narrateReveal(view, names),
  ];
}

/** Both boards and the log. */
export function Battle({ view, names, hint, review, pendingShot, onFire }: Props): JSX.Element {
  const [yours, theirs] = [boardOf(view, "you"), boardOf(view, "opponent")];
  return (
    <>
      <div class={`table ${view.phase}`}>
        <section class="side panel yours">
          <h2>
            {boardTitle("you", names)}{" "}
            <small>{names?.opponent ?? "They"}: {narrateAccuracy(view.opponentShots)}</small>
          </h2>
          <Sea label={boardTitle("you", names)} board={yours} />
          <Wrecks board={yours} />
        </section>
        <section class="side panel theirs">
          <h2>
            {boardTitle("opponent", names)}{" "}
            <small>{names?.you ?? "You"}: {narrateAccuracy(view.shots)}</small>
          </h2>
          <Sea
            label={boardTitle("opponent", names)}
            board={theirs}
            hint={hint}
            onChoose={onFire}
            takesFocus={!!onFire}
          >
            {pendingShot && <PendingShot cell={pendingShot} />}
          </Sea>
          {hint && <p class="aside">Each number is the % chance of a ship in that cell.</p>}
          <Wrecks board={theirs} />
        </section>
      </div>
      <section class="log panel" aria-label="Log" tabIndex={0}>
        <h2>{review ? "Review" : "Log"}</h2>
        {review && view.phase === "over" && <p>{narrateReview(view, review, names)}</p>}
        <ol reversed>
          {reviewedHistory(view, review).map(({ by, answer, verdict }, turn) => (
            <li key={turn} class={answer.type}>
              {narrateShot(by, answer, names)}
              {verdict && (
                <small class={verdict.waste && "wasted"}>{` ${narrateShotReview(verdict)}`}</small>
              )}
            </li>
          )).reverse()}
        </ol>
      </section>
    </>
  );
}

function Wrecks({ board: { wrecks } }: { board: Board }): JSX.Element {
  return (
    <p class="wrecks">
      <span>{wrecks.length === 0 ? "Nothing sunk yet" : "Sunk:"}</span>
      {wrecks.map((ship) => (
        <span
          key={formatShip(ship)}
          role="img"
          aria-label={nameOf(ship.type)}
          title={nameOf(ship.type)}
        >
          <ShipIcon type={ship.type} />
        </span>
      ))}
    </p>
  );
}
