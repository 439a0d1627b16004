import { InputError } from "../../common/errors.ts";
import type { Random } from "../../common/random.ts";
import { Fleet, placementProblem, randomLayout } from "./fleet.ts";
import { DOCKYARD, remainingTypes, type Ship, type ShipType } from "./ship.ts";

/** A fleet that a person is still arranging. It never changes; each edit gives a new draft. */
export class Draft {
  constructor(readonly ships: readonly Ship[] = [], readonly previous?: Draft) {}

  /** The ships still in the dockyard, longest first. */
  get unplaced(): ShipType[] {
    return remainingTypes(this.ships);
  }

  /** Throws an {@link InputError} if the ship does not fit. */
  with(ship: Ship): Draft {
    const problem = placementProblem(this.ships, ship);
    if (problem) throw new InputError(problem);
    return new Draft([...this.ships, ship], this);
  }

  without(ship: Ship): Draft {
    return new Draft(this.ships.filter((other) => other !== ship), this);
  }

  /** One edit, so that one undo takes it back. Throws as {@link Draft.with} does. */
  moved(from: Ship, to: Ship): Draft {
    return new Draft(this.without(from).with(to).ships, this);
  }

  cleared(): Draft {
    return new Draft([], this);
  }

  /** A fresh random layout of these types. */
  rolled(random: Random, types: readonly ShipType[] = DOCKYARD): Draft {
    return new Draft(randomLayout(random, types), this);
  }

  undone(): Draft {
    return this.previous ?? this;
  }

  /** Throws an {@link InputError} if there is no Tug yet. */
  toFleet(): Fleet {
    return Fleet.of(this.ships);
  }
}
