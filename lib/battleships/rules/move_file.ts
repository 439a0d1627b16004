import { InputError } from "../../common/errors.ts";
import { at } from "../../common/text_file.ts";
import { readEachLine } from "../../common/words.ts";
import { type Cell, cellsIn } from "./cell.ts";
import { Fleet, hasTug, placementProblem, TUG_RULE } from "./fleet.ts";
import { type Ship, shipIn, takeShipType } from "./ship.ts";

export interface MoveFile {
  /** Undefined when the file places no ships. */
  readonly fleet: Fleet | undefined;
  readonly shots: readonly Cell[];
}

/** What a spreadsheet's header row or a section title would say. */
const HEADINGS = "ship ships fleet name type cell position direction orientation shot shots moves"
  .split(" ");

export function parseMoveFile(name: string, text: string): MoveFile {
  const ships: Ship[] = [];
  const shots: Cell[] = [];
  let firstShipLine = 0;

  readEachLine({ name, text, headings: HEADINGS }, (words, line) => {
    // A misspelt ship name should be reported as one, not as a strange cell.
    const isShip = takeShipType(words) || (words.length > 1 && /^\p{L}{3,}$/u.test(words[0]!));
    if (!isShip) {
      for (const cell of cellsIn(words)) shots.push(cell);
      return;
    }
    const ship = shipIn(words);
    const problem = placementProblem(ships, ship);
    if (problem) throw new InputError(problem);
    ships.push(ship);
    firstShipLine ||= line;
  });

  if (ships.length > 0 && !hasTug(ships)) {
    throw new InputError(`${at(name, firstShipLine)} This fleet has no Tug. ${TUG_RULE}`);
  }
  return { fleet: ships.length > 0 ? Fleet.of(ships) : undefined, shots };
}
