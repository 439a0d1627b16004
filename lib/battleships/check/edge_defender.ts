import type { Random } from "../../common/random.ts";
import { BOARD_SIZE, type Cell } from "../rules/cell.ts";
import { ElusiveDefender } from "../rules/elusive_defender.ts";
import { cellsOf, covers, lengthOf, type Ship } from "../rules/ship.ts";

const LAST = BOARD_SIZE - 1;
const EDGES = (["x", "y"] as const).flatMap((axis) => [0, LAST].map((value) => ({ axis, value })));

/** A kind of hit after which a careless program fires off the board. */
export interface Offer {
  /** Whether a shot here is the chance to make it. */
  suits(target: Cell): boolean;
  /** Whether a ship that is hit there lies as it must. */
  fits(ship: Ship): boolean;
}

const isCorner = ({ x, y }: Cell): boolean => x % LAST === 0 && y % LAST === 0;
const avoidsCorners = (ship: Ship): boolean => !cellsOf(ship).some(isCorner);

/** A hit in each corner, a hit on each edge, and a line of hits that leads to each edge. */
export const EDGE_OFFERS: readonly Offer[] = [
  ...[0, LAST].flatMap((x) =>
    [0, LAST].map((y) => ({
      suits: (target: Cell) => target.x === x && target.y === y,
      fits: () => true,
    }))
  ),
  ...EDGES.map(({ axis, value }) => ({
    suits: (target: Cell) => target[axis] === value,
    fits: avoidsCorners,
  })),
  ...EDGES.map(({ axis, value }) => ({
    suits: (target: Cell) => Math.abs(target[axis] - value) === 1,
    fits: (ship: Ship) =>
      lengthOf(ship.type) > 2 && avoidsCorners(ship) &&
      cellsOf(ship).some((cell) => cell[axis] === value),
  })),
];

/** Holds its ships back until it can put one under a shot that makes an offer. */
export class EdgeDefender extends ElusiveDefender {
  /** Those not yet made. */
  readonly offers: Set<Offer>;
  readonly #found: Set<Ship>;

  constructor(ships: readonly Ship[], offers: Iterable<Offer>, random: Random) {
    const found = new Set<Ship>();
    super(ships, random, (_, from) => !found.has(from));
    this.#found = found;
    this.offers = new Set(offers);
  }

  protected override rearrange(target: Cell): void {
    const isOnFound = [...this.#found].some((ship) => covers(ship, target));
    if (!isOnFound && this.offers.size > 0 && !this.#offer(target)) super.rearrange(target);
    const struck = this.ships.find((ship) => covers(ship, target));
    if (struck) this.#found.add(struck);
  }

  #offer(target: Cell): boolean {
    const hidden = this.ships.filter((ship) => !this.#found.has(ship)).toReversed();
    for (const offer of [...this.offers].filter(({ suits }) => suits(target))) {
      for (const ship of hidden) {
        const places = this.placesFor(ship).filter((place) =>
          covers(place, target) && offer.fits(place)
        );
        if (this.move(ship, places)) return this.offers.delete(offer);
      }
    }
    return false;
  }
}
