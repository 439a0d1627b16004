import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Board, Square } from "../rules/board.ts";
import {
  BOARD_SIZE,
  type Cell,
  COLUMN_LETTERS,
  formatCell,
  indexOf,
  isOnBoard,
} from "../rules/cell.ts";
import { formatShip, nameOf, sameShip } from "../rules/ship.ts";
import { ShipArt, UNIT } from "./ship_art.tsx";

interface Props {
  readonly label: string;
  readonly board: Board;
  readonly hint?: readonly number[];
  readonly onChoose?: (cell: Cell) => void;
  /** The cell under the pointer or the keyboard's focus. */
  readonly onPoint?: (cell: Cell | undefined) => void;
  /** Takes the keyboard's focus when it appears. */
  readonly takesFocus?: boolean;
  /** Drawn over the ships. */
  readonly children?: ComponentChildren;
}

const LINES = [...Array(BOARD_SIZE).keys()];
const SIDE = BOARD_SIZE * UNIT;
const GRID_LINES = LINES.slice(1).map((n) => `M${n * UNIT} 0v${SIDE}M0 ${n * UNIT}h${SIDE}`).join(
  "",
);

/** One board: a picture, under a grid of buttons that a keyboard and a screen reader can use. */
export function Sea(props: Props): JSX.Element {
  const { board, hint } = props;
  return (
    <div class="sea">
      <div class="letters" aria-hidden="true">
        {LINES.map((x) => <span key={x}>{COLUMN_LETTERS[x]}</span>)}
      </div>
      <div class="numbers" aria-hidden="true">{LINES.map((y) => <span key={y}>{y + 1}</span>)}</div>
      <svg class="water" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
        <path class="grid-lines" d={GRID_LINES} />
        {hint && <Heat board={board} hint={hint} />}
        {board.ships.map((ship) => {
          const look = board.wrecks.some((wreck) => sameShip(wreck, ship)) ? "wreck" : "";
          return <ShipArt key={formatShip(ship)} ship={ship} look={look} />;
        })}
        {board.squares.filter(({ mark }) => mark !== "unknown").map((square) => (
          <Marker key={indexOf(square.cell)} square={square} />
        ))}
        {props.children}
      </svg>
      <Cells {...props} />
    </div>
  );
}

function centreOf({ x, y }: Cell): string {
  return `translate(${(x + 0.5) * UNIT} ${(y + 0.5) * UNIT})`;
}

/** A ring, a burst and a cross, so that shape tells them apart without colour. */
function Marker({ square: { cell, mark, isLastShot } }: { square: Square }): JSX.Element {
  return (
    <g transform={centreOf(cell)}>
      <g class={`marker ${mark}`}>
        {mark === "miss" && <circle r="6.5" />}
        {mark === "hit" && <path d="M0-15l4 8 9-3-4 8 7 6-9 2-1 9-6-6-8 5 1-9-9-4 9-4-2-9z" />}
        {mark === "hit" && <circle r="4" />}
        {mark === "wreck" && <path d="M-6-6l12 12M6-6l-12 12" />}
      </g>
      {isLastShot && <circle class="ripple" r="18" />}
      {isLastShot && <path class="last-shot" d="M-18-10v-8h8M10-18h8v8M18 10v8h-8M-10 18h-8v-8" />}
    </g>
  );
}

function Heat({ board, hint }: { board: Board; hint: readonly number[] }): JSX.Element {
  const best = Math.max(...hint);
  return (
    <g class="heat">
      {board.squares.map(({ cell, mark }, index) =>
        mark === "unknown" && (
          <g key={index} transform={centreOf(cell)}>
            <rect
              x="-19"
              y="-19"
              width="38"
              height="38"
              opacity={0.75 * (hint[index]! / best) ** 3}
            />
            <text>{Math.round(100 * hint[index]!)}</text>
          </g>
        )
      )}
    </g>
  );
}

function targetOf(key: string, { x, y }: Cell): Cell | undefined {
  const targets: Record<string, Cell> = {
    ArrowUp: { x, y: y - 1 },
    ArrowDown: { x, y: y + 1 },
    ArrowLeft: { x: x - 1, y },
    ArrowRight: { x: x + 1, y },
    Home: { x: 0, y },
    End: { x: BOARD_SIZE - 1, y },
  };
  return targets[key];
}

function Cells({ label, board, hint, onChoose, onPoint, takesFocus }: Props): JSX.Element {
  const grid = useRef<HTMLDivElement>(null);
  const [current, setCurrent] = useState(0);
  const focus = (index: number, preventScroll = false): void =>
    grid.current?.querySelectorAll("button")[index]?.focus({ preventScroll });
  useEffect(() => {
    if (takesFocus) focus(current, true);
  }, [takesFocus]);

  function move(event: KeyboardEvent, from: Cell): void {
    const to = targetOf(event.key, from);
    if (!to) return;
    event.preventDefault();
    if (isOnBoard(to)) focus(indexOf(to));
  }

  return (
    <div
      ref={grid}
      class={onChoose ? "cells live" : "cells"}
      role="grid"
      aria-label={label}
      onPointerLeave={() => onPoint?.(undefined)}
    >
      {LINES.map((y) => (
        <div role="row" key={y}>
          {board.squares.slice(y * BOARD_SIZE, (y + 1) * BOARD_SIZE).map((square) => {
            const { cell } = square;
            const index = indexOf(cell);
            return (
              <div role="gridcell" key={index}>
                <button
                  type="button"
                  tabIndex={index === current ? 0 : -1}
                  aria-label={describe(square, hint?.[index])}
                  onClick={() => onChoose?.(cell)}
                  onKeyDown={(event) => move(event, cell)}
                  onPointerMove={() => onPoint?.(cell)}
                  onFocus={() => {
                    setCurrent(index);
                    onPoint?.(cell);
                  }}
                />
              </div>
            );
          })}
        </div>
      ))}
    </div>
  );
}

function describe({ cell, mark, ship }: Square, chance: number | undefined): string {
  const parts = [
    formatCell(cell),
    ship && nameOf(ship.type),
    mark === "wreck" ? "sunk" : mark !== "unknown" && mark,
    mark === "unknown" && chance !== undefined && `${Math.round(100 * chance)}% chance`,
  ];
  return parts.filter(Boolean).join(", ");
}
