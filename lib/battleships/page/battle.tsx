import type { JSX } from "preact";
import { useRef } from "preact/hooks";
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
import { narrateReview, type Review } from "../rules/review.ts";
import { formatShip, nameOf } from "../rules/ship.ts";
import { type GameView, historyOf } from "../rules/view.ts";
import { PendingShot } from "./marks.tsx";
import { Sea } from "./sea.tsx";
import { ShipIcon } from "./ship_art.tsx";
import { ShotTable } from "./shot_table.tsx";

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

/** Both boards, and the log or the review. */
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
      {review
        ? <Reviewed view={view} review={review} names={names} />
        : <Log view={view} names={names} />}
    </>
  );
}

function Log({ view, names }: Pick<Props, "view" | "names">): JSX.Element {
  return (
    <section class="log panel" aria-label="Log" tabIndex={0}>
      <h2>Log</h2>
      <ol reversed>
        {historyOf(view).map(({ by, answer }, turn) => (
          <li key={turn} class={answer.type}>{narrateShot(by, answer, names)}</li>
        )).reverse()}
      </ol>
    </section>
  );
}

function Reviewed({ view, review, names }: Props & { review: Review }): JSX.Element {
  const shots = useRef<HTMLElement>(null);
  return (
    <>
      {view.phase === "over" && (
        <section class="log summary panel" aria-label="Review" tabIndex={0}>
          <h2>Review</h2>
          <p>{narrateReview(view, review, names)}</p>
          <button type="button" onClick={() => shots.current?.scrollIntoView()}>
            See every shot
          </button>
        </section>
      )}
      <ShotTable view={view} review={review} names={names} panel={shots} />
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
