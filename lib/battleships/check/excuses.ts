// Whether a fault may be of our own making, since we or a person operated the program.
import type { Subject } from "../../check/subject.ts";
import type { ProgramState } from "../../programs/evidence.ts";
import { entersMoves } from "../../programs/operate/recipe.ts";
import { fitsLayout } from "../operate/layout.ts";
import { CELLS, sameCell } from "../rules/cell.ts";
import type { Fault } from "../rules/fault.ts";
import { type CaseId, FLEET_CASES } from "./cases.ts";
import type { TestGame } from "./test_game.ts";

/** An exception from within Java's own painting, whose threads can clash when a game is fast. */
const PAINTING_CRASH = /Exception.*\n\s+at \S*(RepaintManager|sun\.(awt|java2d))\./;

interface Incident {
  readonly id: CaseId;
  readonly fault: Fault;
  readonly state: ProgramState;
  readonly game: TestGame;
}

/** A sentence that says how, or undefined if the fault is the program's own. */
export function excuseFor(
  { id, fault, state, game }: Incident,
  { recipe, person }: Subject,
): string | undefined {
  const { hands, chart } = game;
  if (person) {
    const mayBeSlip = ["closed", "timeout"].includes(fault.kind) ||
      [...FLEET_CASES, "attacking.on-board"].includes(id);
    return mayBeSlip ? "It may have been a slip." : undefined;
  }
  if (fault.kind === "closed" || fault.kind === "timeout") {
    if (state.stuck) return state.stuck;
    if (hands?.isSettingUp) return "It did not take all of the answers that set it up before.";
    if (state.crash && PAINTING_CRASH.test(state.output.join("\n"))) {
      return "Java failed to paint its window, perhaps because we play faster than a person.";
    }
  }
  if (entersMoves(recipe)) {
    const isOurShot = fault.kind === "endless" ||
      (id === "attacking.on-board" && "bytes" in fault) ||
      (fault.kind === "out-of-turn" && fault.message.type === "fire" && hands?.hasRetried);
    if (isOurShot) return "The shots that we entered did not come out as we meant them.";
  }
  if (!FLEET_CASES.includes(id) || misreportsWreck({ id, fault, state, game })) return undefined;
  const hasNoShips = entersMoves(recipe) &&
    chart.marks.every((mark) => mark === "miss" || mark === "unknown") &&
    fault.kind === "impossible";
  const isMislaid = recipe?.hasStandardLayout && (fault.kind === "no-tug" || !fitsLayout(chart));
  if (hasNoShips || isMislaid) return "Its ships are not where we meant to put them.";
}

/** Wherever we put a ship, its code and the cells that it covers are the program's to report. */
function misreportsWreck({ id, fault, game: { question } }: Incident): boolean {
  if (id === "defending.wreck-type") return true;
  if (id !== "defending.wreck-extent" || !("bytes" in fault) || !question) return false;
  const { chart, target, firstCoordinate } = question;
  const [minX = 0, maxX = 0, minY = 0, maxY = 0] = Array.from(
    fault.bytes.subarray(-5, -1),
    (value) => value - firstCoordinate,
  );
  const claimed = CELLS.filter(({ x, y }) => x >= minX && x <= maxX && y >= minY && y <= maxY);
  return !claimed.some((cell) => sameCell(cell, target)) ||
    claimed.some((cell) => chart.at(cell) !== "hit" && !sameCell(cell, target));
}
