import type { Random } from "../../common/random.ts";
import { type Cell, CELLS, indexOf } from "./cell.ts";
import { Defender } from "./defender.ts";
import type { Answer } from "./message.ts";
import { cellsAround, cellsOf, covers, placementsOf, type Ship, shipAt } from "./ship.ts";

const EARLY_SHOTS = 12;
const MOST_SHUFFLES = 8;

/** Whatever answers shots. */
export interface Answerer {
  answer(cell: Cell): Answer;
}

/**
 * Moves a ship out of the way whenever that contradicts nothing, so its answers are always those of
 * some fixed fleet. A test needs this to outlast a strong attacker. No rated game uses it.
 */
export class ElusiveDefender implements Answerer {
  protected readonly ships: Ship[];
  readonly #shot = new Set<number>();

  /** `mayGo` limits which ships dodge, and where to. */
  constructor(
    ships: readonly Ship[],
    protected readonly random: Random,
    private readonly mayGo = (_place: Ship, _from: Ship): boolean => true,
  ) {
    this.ships = [...ships];
  }

  answer(cell: Cell): Answer {
    this.rearrange(cell);
    const answer = new Defender(this.ships, this.#shot).answer(cell);
    this.#shot.add(indexOf(cell));
    return answer;
  }

  /** Moves ships before a shot is answered. */
  protected rearrange(target: Cell): void {
    const struck = this.ships.find((ship) => covers(ship, target));
    if (!struck || this.#dodge(struck, target) || this.#shot.size >= EARLY_SHOTS) return;
    // Early on there is room enough, if the other ships make way.
    for (let tries = 0; tries < MOST_SHUFFLES; tries++) {
      for (const other of this.ships) if (other !== struck) this.#dodge(other, target);
      if (this.#dodge(struck, target)) return;
    }
  }

  #dodge(ship: Ship, target: Cell): boolean {
    const places = this.placesFor(ship).filter((place) =>
      !covers(place, target) && this.mayGo(place, ship)
    );
    return this.move(ship, places);
  }

  /** Gives false if there is nowhere to go. */
  protected move(ship: Ship, places: readonly Ship[]): boolean {
    if (places.length > 0) this.ships[this.ships.indexOf(ship)] = this.random.pick(places);
    return places.length > 0;
  }

  /** Where a ship could be: with the same hits, clear of the misses, and touching no other. */
  protected placesFor(ship: Ship): Ship[] {
    const hits = cellsOf(ship).map(indexOf).filter((cell) => this.#shot.has(cell));
    const isFree = CELLS.map((_, cell) => !this.#shot.has(cell));
    for (const other of this.ships) {
      if (other !== ship) { for (const cell of cellsAround(other)) isFree[indexOf(cell)] = false; }
    }
    return placementsOf(ship.type).filter(({ cells }) =>
      hits.every((cell) => cells.includes(cell)) &&
      cells.every((cell) => isFree[cell] || hits.includes(cell))
    ).map((placement) => shipAt(ship.type, placement));
  }
}
