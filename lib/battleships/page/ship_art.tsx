import type { JSX } from "preact";
import { lengthOf, type Ship, type ShipType } from "../rules/ship.ts";

/** The side of a cell in every drawing. */
export const UNIT = 40;

function Turret({ x, facing }: { x: number; facing: 1 | -1 }): JSX.Element {
  return (
    <g transform={`translate(${x} 20) scale(${facing} 1)`}>
      <path class="gun" d="M0-2h15M0 2h15" />
      <circle class="works" r="6" />
    </g>
  );
}

/** Each ship from above, lying across with its bow to the right. */
const DRAWINGS: Record<ShipType, () => JSX.Element> = {
  tug: () => (
    <>
      <path class="hull" d="M17 7h33q20 1 26 13-6 12-26 13H17a13 13 0 0 1 0-26z" />
      <path class="deck" d="M17 11h33q15 1 21 9-6 8-21 9H17a9 9 0 0 1 0-18z" />
      <rect class="works" x="33" y="13" width="21" height="14" rx="4" />
      <circle class="funnel" cx="25" cy="20" r="4.5" />
      <path class="marking" d="M49 16v8" />
    </>
  ),
  submarine: () => (
    <>
      <path class="gun" d="M9 11v18M92 7v26" />
      <path class="hull" d="M4 20q16-10 40-10h56q16 1 16 10t-16 10H44Q20 30 4 20z" />
      <path class="seam" d="M20 20h86" />
      <rect class="works" x="60" y="14.5" width="24" height="11" rx="5.5" />
      <circle class="funnel" cx="77" cy="20" r="2" />
    </>
  ),
  cruiser: () => (
    <>
      <path class="hull" d="M18 7h92q30 1 47 13-17 12-47 13H18Q4 32 4 20T18 7z" />
      <path class="deck" d="M19 11h91q24 1 38 9-14 8-38 9H19Q8 28 8 20t11-9z" />
      <rect class="works" x="46" y="13" width="44" height="14" rx="3" />
      <circle class="funnel" cx="56" cy="20" r="3.5" />
      <circle class="funnel" cx="68" cy="20" r="3.5" />
      <Turret x={31} facing={-1} />
      <Turret x={102} facing={1} />
      <Turret x={124} facing={1} />
    </>
  ),
  destroyer: () => (
    <>
      <path class="hull" d="M5 11l24-2h76q28 2 52 11-24 9-52 11H29L5 29z" />
      <path class="deck" d="M9 14l20-1h76q20 2 38 7-18 5-38 7H29l-20-1z" />
      <circle class="marking" cx="22" cy="20" r="5" />
      <path class="works" d="M42 15h48l9 5-9 5H42z" />
      <rect class="funnel" x="52" y="17" width="9" height="6" />
      <rect class="funnel" x="68" y="17" width="9" height="6" />
      <Turret x={114} facing={1} />
    </>
  ),
  carrier: () => (
    <>
      <path class="hull" d="M5 9l22-5h126l43 9v14l-43 9H27L5 31z" />
      <path class="runway" d="M9 12l19-4h124l40 8v8l-40 8H28L9 28z" />
      <path class="marking" stroke-dasharray="10 7" d="M16 18h170" />
      <rect class="works" x="96" y="26" width="34" height="9" rx="2" />
      <path class="marking" d="M40 27h11m-6-3.5v7M62 27h11m-6-3.5v7" />
    </>
  ),
};

/** A ship on a board. `look` is a class: wreck, fits or blocked. */
export function ShipArt({ ship, look = "" }: { ship: Ship; look?: string }): JSX.Element {
  const turn = ship.direction === "down" ? ` rotate(90 ${UNIT / 2} ${UNIT / 2})` : "";
  return (
    <g class={`ship ${look}`} transform={`translate(${ship.x * UNIT} ${ship.y * UNIT})${turn}`}>
      {DRAWINGS[ship.type]()}
    </g>
  );
}

export function ShipIcon({ type, look }: { type: ShipType; look?: string }): JSX.Element {
  const length = lengthOf(type);
  return (
    <svg
      class="ship-icon"
      style={{ "--length": length }}
      viewBox={`0 0 ${length * UNIT} ${UNIT}`}
      aria-hidden="true"
    >
      <ShipArt ship={{ type, x: 0, y: 0, direction: "across" }} look={look} />
    </svg>
  );
}
