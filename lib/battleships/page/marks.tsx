import type { JSX } from "preact";
import type { Board, Square } from "../rules/board.ts";
import type { Cell } from "../rules/cell.ts";
import { UNIT } from "./ship_art.tsx";

function centreOf({ x, y }: Cell): string {
  return `translate(${(x + 0.5) * UNIT} ${(y + 0.5) * UNIT})`;
}

/** A ring, a burst and a cross, so that shape tells them apart without colour. */
export function Marker({ square: { cell, mark, isLastShot } }: { square: Square }): JSX.Element {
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

export function Heat({ board, hint }: { board: Board; hint: readonly number[] }): JSX.Element {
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

/** Cross-hairs on a shot that has not been answered yet. */
export function PendingShot({ cell }: { cell: Cell }): JSX.Element {
  return (
    <g class="pending-shot" transform={centreOf(cell)}>
      <circle r="11" />
      <path d="M0-17v11M0 17V6M-17 0h11M17 0H6" />
    </g>
  );
}
