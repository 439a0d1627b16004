// The ways in which the checker plays a game.
import type { Findings } from "../../check/findings.ts";
import type { Random } from "../../common/random.ts";
import { Auditor } from "../referee/auditor.ts";
import { type Cell, CELLS, isOnEdge, neighbours } from "../rules/cell.ts";
import { Chart, type Mark } from "../rules/chart.ts";
import { type Answerer, ElusiveDefender } from "../rules/elusive_defender.ts";
import { huntAndFollowUp } from "../rules/hunting.ts";
import type { Answer } from "../rules/message.ts";
import { cellsOf, parseShip, type Ship } from "../rules/ship.ts";
import type { Allowances } from "./allowances.ts";
import { type CaseId, REPEAT_CASES, TAKES_HITS } from "./cases.ts";

export interface Move {
  readonly cell: Cell;
  /** The case that this shot tries, which is blamed if the program fails on it. */
  readonly probe?: CaseId;
  /** Whether more shots must follow before that case can pass. */
  readonly isPartial?: boolean;
}

export interface Plan {
  readonly defender: Answerer;
  /** Undefined leaves the game there. */
  nextMove(answers: readonly Answer[], mayProbe: boolean): Move | undefined;
  /** The case that this game's fleet tries. It passes if the program wins. */
  readonly focus?: CaseId;
  /** Whether its shots are evidence of honesty. */
  readonly isAudit?: boolean;
  /** Where we aim first, if the program has no AI. */
  readonly targets?: readonly Cell[];
}

export interface PlanContext {
  readonly findings: Findings<CaseId>;
  readonly allowances: Allowances;
  readonly firstCoordinate: number;
  readonly random: Random;
  /** Where its ships are looked for first. */
  readonly likelyCells: readonly Cell[];
}

const fleet = (ships: string): Ship[] => ships.split(",").map(parseShip);

// All three keep off the edges, which have a case of their own.
export const SPACED = fleet(
  "carrier B2 a, destroyer I2 d, cruiser B4 d, sub D4 a, tug D9 a, tug G7 d",
);
export const TOUCHING = fleet(
  "carrier B2 a, destroyer B3 a, cruiser G2 d, sub B4 a, tug E4 a, tug F5 d",
);
export const LONE_TUG = fleet("tug C3 across");

const CORNERS = [{ x: 0, y: 0 }, { x: 9, y: 0 }, { x: 0, y: 9 }, { x: 9, y: 9 }];
const MARKER_CELLS = [{ x: 6, y: 3 }, { x: 3, y: 5 }, { x: 5, y: 6 }];
/** Plain shots come first, so that a probe is not blamed for what never worked. */
const PLAIN_SHOTS = 2;
const REPEATED_MARKS: readonly Mark[] = ["miss", "hit", "wreck"];

/** A ship's last cell lies beside one that has been hit. */
export function couldSink(chart: Chart, cell: Cell): boolean {
  return neighbours(cell).some((next) => chart.at(next) === "hit");
}

/** A program that cannot take a hit or a sinking is given neither for as long as possible. */
function lastingDefender({ findings, random }: PlanContext): Answerer {
  const needsMisses = findings.failed("attacking.answers", "attacking.sunk", "attacking.on-board");
  // A hit on an edge waits until a plain one has worked, so that the two can be told apart.
  const mayGo = (place: Ship): boolean =>
    needsMisses || findings.passed("attacking.answers") || !cellsOf(place).some(isOnEdge);
  return new ElusiveDefender(needsMisses ? LONE_TUG : SPACED, random, mayGo);
}

/** Sinks the whole fleet, with `probeFor` free to choose any shot on the way. */
function sinkingPlan(
  context: PlanContext,
  probeFor: (chart: Chart, plain: Cell | undefined) => Move | undefined,
  isReserved = (_: Cell): boolean => false,
): Plan {
  // Every ship covers a cell of either colour of a chessboard.
  const colourOf = ({ x, y }: Cell): number => (x + y) % 2;
  const hunt = context.random.shuffled(CELLS).sort((a, b) => colourOf(a) - colourOf(b));
  const order = [...context.likelyCells, ...hunt];
  return {
    defender: lastingDefender(context),
    nextMove(answers, mayProbe) {
      const chart = new Chart(answers);
      const allowed = order.filter((cell) =>
        context.allowances.mayFireAt(cell) && !isReserved(cell)
      );
      // It may fail when we first sink a ship, so that is not tried along with a risky answer.
      const maySink = mayProbe || context.findings.passed("defending.sinking");
      const cell = huntAndFollowUp(
        chart,
        allowed.filter((cell) => maySink || !couldSink(chart, cell)),
      );
      const probe = mayProbe && answers.length >= PLAIN_SHOTS ? probeFor(chart, cell) : undefined;
      return probe ?? (cell && { cell });
    },
  };
}

/** Tries each awkward frame and cell that has no verdict yet, and sinks the fleet. */
export function sinkFleetPlan(context: PlanContext, { repeats = false } = {}): Plan {
  const { findings, allowances, firstCoordinate } = context;
  const markerCells = MARKER_CELLS.map(({ x, y }) => (
    { x: x - firstCoordinate, y: y - firstCoordinate }
  ));
  const isMarker = (value: number): boolean => [5, 6].includes(value + firstCoordinate);
  /** Plain shots leave alone what a case has yet to try. */
  const isReserved = (cell: Cell): boolean =>
    (findings.isOpen("defending.corners") && isOnEdge(cell)) ||
    (findings.isOpen("framing.marker-coordinates") && [cell.x, cell.y].some(isMarker));
  return sinkingPlan(context, (chart, plain) => {
    function among(probe: CaseId, cells: readonly (Cell | undefined)[]): Move | undefined {
      const [cell, next] = cells.filter((cell) => cell && chart.at(cell) === "unknown");
      return cell && findings.isOpen(probe) ? { cell, probe, isPartial: Boolean(next) } : undefined;
    }
    const harmless = plain && !couldSink(chart, plain) ? plain : undefined;
    return among("framing.marker-coordinates", markerCells) ??
      among("defending.corners", allowances.knowsOrigin ? CORNERS : []) ??
      among("framing.joined", [harmless]) ?? among("framing.split", [harmless]) ??
      (repeats ? repeatedShot(findings, chart) : undefined);
  }, isReserved);
}

function repeatedShot(findings: Findings<CaseId>, chart: Chart): Move | undefined {
  const probe = REPEAT_CASES.find((id) => findings.isOpen(id));
  const [index] = probe ? chart.find(REPEATED_MARKS[REPEAT_CASES.indexOf(probe)]!) : [];
  return index === undefined ? undefined : { cell: CELLS[index]!, probe };
}

/** Fires again at water, then at a hit, then at a wreck. A wrong answer may spoil the rest. */
export function repeatsPlan(context: PlanContext): Plan {
  const { findings } = context;
  const open = REPEAT_CASES.filter((id) => findings.isOpen(id));
  const plan = sinkingPlan(context, (chart) => repeatedShot(findings, chart));
  const isOver = (): boolean =>
    !findings.isOpen(...open) || open.some((id) => findings.get(id) && !findings.passed(id));
  return { ...plan, nextMove: (...args) => isOver() ? undefined : plan.nextMove(...args) };
}

/** Lets the program win, by firing where no ship can sink, and then at the same water again. */
export function letItWinPlan({ allowances }: PlanContext, defender: Answerer, focus: CaseId): Plan {
  return {
    defender,
    focus,
    nextMove(answers) {
      const chart = new Chart(answers);
      const allowed = CELLS.filter((cell) => allowances.mayFireAt(cell));
      const untried = allowed.filter((cell) => chart.at(cell) === "unknown");
      const harmless = untried.find((cell) => !couldSink(chart, cell));
      const water = allowed.find((cell) => chart.at(cell) === "miss");
      if (!harmless && water && !allowances.cannotRepeat) {
        return { cell: water, probe: "defending.repeat-water", isPartial: true };
      }
      const cell = harmless ?? untried[0];
      return cell && { cell };
    },
  };
}

/** Fires as the auditor does, so that its answers can be weighed for honesty. */
export function auditPlan(context: PlanContext): Plan {
  const auditor = new Auditor(context.random);
  const needsMisses = context.findings.failed(...TAKES_HITS, "attacking.on-board");
  return {
    defender: needsMisses ? lastingDefender(context) : auditor.defender,
    nextMove: (shots) => ({ cell: auditor.chooseShot({ shots }) }),
    isAudit: true,
  };
}

/** Plays this many turns. */
export function shortGamePlan(context: PlanContext, turns: number): Plan {
  const cells = [{ x: 1, y: 2 }, { x: 7, y: 3 }].slice(0, turns);
  return {
    defender: lastingDefender(context),
    nextMove: ({ length }) => cells[length] && { cell: cells[length] },
  };
}
