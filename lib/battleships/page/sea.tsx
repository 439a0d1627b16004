import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Board, Square } from "../rules/board.ts";
import {
  BOARD_SIZE,
  type Cell,
  COLUMN_LETTERS,
  formatCell,
  indexOf,
  isOnBoard,
} from "../rules/cell.ts";
import { formatShip, nameOf, sameShip, type Ship } from "../rules/ship.ts";
import { Heat, Marker } from "./marks.tsx";
import { ShipArt, UNIT } from "./ship_art.tsx";
import { useStored } from "./stored.ts";

interface Props {
  readonly label: string;
  readonly board: Board;
  readonly hint?: readonly number[];
  readonly selected?: Ship;
  readonly onChoose?: (cell: Cell) => void;
  /** A finger or a mouse button has gone down on a cell. */
  readonly onPress?: (event: PointerEvent, cell: Cell) => void;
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
  const { board, hint, selected } = props;
  return (
    <div class="sea-frame">
      <div class="sea">
        <div class="letters" aria-hidden="true">
          {LINES.map((x) => <span key={x}>{COLUMN_LETTERS[x]}</span>)}
        </div>
        <div class="numbers" aria-hidden="true">
          {LINES.map((y) => <span key={y}>{y + 1}</span>)}
        </div>
        <svg class="water" viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
          <path class="grid-lines" d={GRID_LINES} />
          {hint && <Heat board={board} hint={hint} />}
          {board.ships.map((ship) => {
            const look = board.wrecks.some((wreck) => sameShip(wreck, ship)) ? "wreck" : "";
            return (
              <ShipArt
                key={formatShip(ship)}
                ship={ship}
                look={ship === selected ? "selected" : look}
              />
            );
          })}
          {board.squares.filter(({ mark }) => mark !== "unknown").map((square) => (
            <Marker key={indexOf(square.cell)} square={square} />
          ))}
          {props.children}
        </svg>
        <Cells {...props} />
      </div>
    </div>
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

function Cells(props: Props): JSX.Element {
  const { label, board, hint, onChoose, onPress, onPoint, takesFocus } = props;
  const grid = useRef<HTMLDivElement>(null);
  const [current, setCurrent] = useStored(`aim ${label}`, 0);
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
                  class={square.ship && "occupied"}
                  onPointerDown={(event) => onPress?.(event, cell)}
                  onPointerMove={() => onPoint?.(cell)}
                  onFocus={({ currentTarget }) => {
                    setCurrent(index);
                    // A tap gives focus too, but only keyboard focus should show a preview.
                    if (currentTarget.matches(":focus-visible")) onPoint?.(cell);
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
