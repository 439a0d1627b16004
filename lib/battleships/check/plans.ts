import { type Cell, CELLS, neighbours } from "../rules/cell.ts";
import { Chart, type Mark } from "../rules/chart.ts";
import { Defender } from "../rules/defender.ts";
import { type Answer, isHit } from "../rules/message.ts";
import { parseShip, type Ship } from "../rules/ship.ts";
import type { Random } from "../../common/random.ts";
import type { CaseId } from "./cases.ts";
import { ElusiveDefender } from "./elusive_defender.ts";
import type { Findings } from "../../check/findings.ts";

/** Picks the index of a cell at which a ship is likely. */
export type Aim = (chart: Chart, random: Random) => number;

export interface Move {
  readonly cell: Cell;
  /** The case that this shot tries, which is blamed if the program stumbles on it. */
  readonly probe?: CaseId;
  /** Whether more shots must follow before that case can pass. */
  readonly isPartial?: boolean;
}

/** How the checker plays one game. */
export interface Plan {
  readonly defender: { answer(cell: Cell): Answer };
  /** Undefined leaves the game there. */
  nextMove(answers: readonly Answer[]): Move | undefined;
  /** The case that passes if the program wins this game. */
  readonly caseIfWon?: CaseId;
}

const fleet = (ships: string): Ship[] => ships.split(",").map(parseShip);

export const SPACED = fleet(
  "carrier B1 a, destroyer J3 d, cruiser A6 d, sub D4 a, tug E9 a, tug H7 d",
);
export const TOUCHING = fleet(
  "carrier B2 a, destroyer B3 a, cruiser G1 d, sub B4 a, tug E4 a, tug F5 d",
);
export const LONE_TUG = fleet("tug C3 across");

const CORNERS = [{ x: 0, y: 0 }, { x: 9, y: 0 }, { x: 0, y: 9 }, { x: 9, y: 9 }];
const REPEATS: [CaseId, Mark][] = [
  ["defending.repeat-water", "miss"],
  ["defending.repeat-hit", "hit"],
  ["defending.repeat-wreck", "wreck"],
];

/** Tries each unsettled probe once plain shots have worked, and then sinks the whole fleet. */
export function sinkFleetPlan(
  findings: Findings<CaseId>,
  firstCoordinate: number,
  aim: Aim,
  random: Random,
): Plan {
  const onWire = (x: number, y: number): Cell => ({
    x: x - firstCoordinate,
    y: y - firstCoordinate,
  });
  const probes = (probe: CaseId, cells: Cell[]): Move[] =>
    findings.lacks(probe)
      ? cells.map((cell, n) => ({ cell, probe, isPartial: n < cells.length - 1 }))
      : [];
  const opening: Move[] = [
    { cell: onWire(2, 3) },
    { cell: onWire(7, 4) },
    ...probes("framing.marker-coordinates", [onWire(5, 6), onWire(6, 5)]),
    ...probes("defending.corners", CORNERS),
    ...probes("framing.joined", [onWire(3, 8), onWire(8, 7)]),
    ...probes("framing.split", [onWire(4, 2)]),
  ];
  return {
    defender: new ElusiveDefender(SPACED, random),
    nextMove(answers) {
      const chart = new Chart(answers);
      return opening[answers.length] ?? repeatOn(chart, findings) ??
        { cell: CELLS[aim(chart, random)]! };
    },
  };
}

/** The repeats go in order and stop at a failure, so that one fault is reported once. */
function repeatOn(chart: Chart, findings: Findings<CaseId>): Move | undefined {
  if (REPEATS.some(([id]) => findings.failed(id))) return undefined;
  const next = REPEATS.find(([id]) => findings.lacks(id));
  const cell = next && CELLS[chart.find(next[1])[0] ?? -1];
  return cell && { cell, probe: next[0] };
}

/** Lets the program win, by firing where no ship can sink, and then at the same water again. */
export function letItWinPlan(
  findings: Findings<CaseId>,
  ships: readonly Ship[],
  caseIfWon?: CaseId,
): Plan {
  return {
    defender: new Defender(ships),
    caseIfWon,
    nextMove(answers) {
      const chart = new Chart(answers);
      const untried = CELLS.filter((cell) => chart.at(cell) === "unknown");
      const isHarmless = (cell: Cell): boolean =>
        neighbours(cell).every((next) => chart.at(next) !== "hit");
      const canRepeat = !REPEATS.some(([id]) => findings.failed(id));
      const water = canRepeat ? CELLS[chart.find("miss")[0] ?? -1] : undefined;
      return { cell: untried.find(isHarmless) ?? water ?? untried[0]! };
    },
  };
}

/** Fires in a uniformly random order. Once the hits are plainly not being dodged, it saves the time. */
export function randomShotsPlan(random: Random): Plan {
  const order = random.shuffled(CELLS);
  return {
    defender: new ElusiveDefender(SPACED, random),
    nextMove(answers) {
      const hits = answers.filter(isHit).length;
      const isEnough = answers.length >= 30 && answers.length <= 50 && hits >= answers.length / 7;
      return isEnough ? undefined : { cell: order[answers.length]! };
    },
  };
}

/** Plays this many turns. */
export function shortGamePlan(turns: number): Plan {
  const cells = [{ x: 1, y: 2 }, { x: 7, y: 3 }].slice(0, turns);
  return {
    defender: new Defender(SPACED),
    nextMove: ({ length }) => cells[length] && { cell: cells[length] },
  };
}
