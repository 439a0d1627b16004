import { parseCell } from "../../lib/battleships/rules/cell.ts";
import type { Draft } from "../../lib/battleships/rules/draft.ts";
import { dockyardLimit } from "../../lib/battleships/rules/fleet.ts";
import {
  covers,
  DOCKYARD,
  type Ship,
  shipIn,
  type ShipType,
  takeShipType,
} from "../../lib/battleships/rules/ship.ts";
import { InputError } from "../../lib/common/errors.ts";
import type { Random } from "../../lib/common/random.ts";
import { quote } from "../../lib/common/text.ts";

export const PLACEMENT_HELP = `Field any ships from the dockyard, as long as one is a Tug.
  tug A1 across    place a ship by its top-left cell, across or down
  random           place all six at random; again for another roll
  random tug sub   place just these ships at random
  remove A1        take back a ship, by cell or by name; also undo and clear
  done             start the game (Enter does too); q leaves`;

/** The draft after one typed command. Throws an {@link InputError} that says what to fix. */
export function editDraft(draft: Draft, words: readonly string[], random: Random): Draft {
  const [command, ...rest] = words;
  if (command === "random" || command === "r" || command === "reroll") {
    return draft.rolled(random, rest.length > 0 ? typesIn(rest) : DOCKYARD);
  }
  if (command === "undo" || command === "u") return draft.undone();
  if (command === "clear") return draft.cleared();
  if (command === "remove") return draft.without(shipNamed(draft, rest));
  return draft.with(shipIn(words));
}

function typesIn(words: readonly string[]): ShipType[] {
  const types: ShipType[] = [];
  while (words.length > 0) {
    const taken = takeShipType(words);
    if (!taken) throw new InputError(`${quote(words[0]!)} is not a ship.`);
    const [type, rest] = taken;
    const count = (list: readonly ShipType[]): number => list.filter((t) => t === type).length;
    if (count(types) === count(DOCKYARD)) throw new InputError(dockyardLimit(type));
    types.push(type);
    words = rest;
  }
  return types;
}

function shipNamed({ ships }: Draft, words: readonly string[]): Ship {
  const [type] = takeShipType(words) ?? [];
  const cell = type ? undefined : parseCell(words.join(" "));
  const ship = ships.findLast((ship) => cell ? covers(ship, cell) : ship.type === type);
  if (!ship) throw new InputError("No such ship has been placed.");
  return ship;
}
