import type { JSX } from "preact";
import { type Board, boardOf } from "../rules/board.ts";
import type { Cell } from "../rules/cell.ts";
import { narrateAbort, narrateAccuracy, narrateReveal, narrateShot } from "../rules/narration.ts";
import { formatShip, nameOf } from "../rules/ship.ts";
import { type GameView, historyOf } from "../rules/view.ts";
import { PendingShot } from "./marks.tsx";
import { Sea } from "./sea.tsx";
import { ShipIcon } from "./ship_art.tsx";

interface Props {
  readonly view: GameView;
  readonly hint?: readonly number[];
  readonly pendingShot?: Cell;
  readonly onFire?: (cell: Cell) => void;
}

/** The latest shots in words, or why the game was aborted. */
export function newsOf(view: GameView, shots: number): string[] {
  if (view.outcome?.result === "aborted") return [narrateAbort(view.outcome)];
  const latest = historyOf(view).slice(view.outcome ? -1 : -shots);

  return [...latest.map(({ by, answer }) => narrateShot(by, answer)), narrateReveal(view)];
}

/** Both boards and the log. */
export function Battle({ view, hint, pendingShot, onFire }: Props): JSX.Element {
  const [yours, theirs] = [boardOf(view, "you"), boardOf(view, "opponent")];
  return (
    <>
      <div class={`table ${view.phase}`}>
        <section class="side panel yours">
          <h2>
            Your fleet <small>They: {narrateAccuracy(view.opponentShots)}</small>
          </h2>
          <Sea label="Your fleet" board={yours} />
          <Wrecks board={yours} />
        </section>
        <section class="side panel theirs">
          <h2>
            Their waters <small>You: {narrateAccuracy(view.shots)}</small>
          </h2>
          <Sea
            label="Their waters"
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
        <h2>Log</h2>
        <ol reversed>
          {historyOf(view).map(({ by, answer }, turn) => (
            <li key={turn} class={answer.type}>{narrateShot(by, answer)}</li>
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
