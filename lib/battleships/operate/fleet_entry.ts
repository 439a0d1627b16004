import { COORDINATE, coordinateText, type Point } from "../../programs/operate/actions.ts";
import { DOCKYARD, lengthOf, type ShipType } from "../rules/ship.ts";
import { type Berth, BERTHS } from "./layout.ts";

/** Tugs come first, so that a fleet which is cut short is still legal. */
const ORDER = DOCKYARD.toReversed();
const DIRECTION = /\{([^{}|]*)\|([^{}|]*)\}/;

/** How many of a ship's cells a program is told: its first, its first and last, or all. */
export type Manner = "start" | "ends" | "cells";

interface EnteredShip {
  berth?: Berth;
  length: number;
  /** How many of its cells have been given. */
  cells: number;
  hasDirection: boolean;
}

export interface EntryOptions {
  /** Asked only when a ship that has a cell may need another. */
  manner(): Manner;
  /** Asked only when the program has not said which ship is next. */
  isLongestFirst(): boolean;
  /** What to type for a ship's name. */
  wordFor(type: ShipType): string;
}

/** Fills in forms with the ships of the standard layout, a part at a time, as a program asks. */
export class FleetEntry {
  /** The length that the program has named for the next ship. */
  askedLength: number | undefined;
  #state = {
    ships: [] as EnteredShip[],
    /** The types that have been picked from a list, or typed. */
    picked: [] as ShipType[],
    /** The cell being given, and which of its axes have been. */
    point: { x: 0, y: 0 } as Point,
    axes: ["x", "y"],
    /** The one in which the ships so far were given. */
    manner: "start" as Manner,
  };

  /** How many ships have a place. */
  get count(): number {
    return this.#state.ships.filter(({ berth }) => berth).length;
  }

  /** The axis that is still to come of a cell given in two parts. */
  get dueAxis(): string | undefined {
    return ["x", "y"].find((axis) => !this.#state.axes.includes(axis));
  }

  get isBetweenShips(): boolean {
    const { ships, manner } = this.#state;
    const last = ships.at(-1);
    return !this.dueAxis && (!last || last.cells >= cellsFor(manner, last));
  }

  get isDone(): boolean {
    return this.count === BERTHS.length && this.isBetweenShips;
  }

  /** Whether a question now could be about which way a ship lies. */
  get mayNeedDirection(): boolean {
    const last = this.#state.ships.at(-1);
    return last !== undefined && !(this.isDone && (last.hasDirection || last.cells > 1));
  }

  /** Whether a ship has been given its direction, and still needs its place. */
  get awaitsCell(): boolean {
    const last = this.#state.ships.at(-1);
    return last !== undefined && last.hasDirection && last.cells === 0;
  }

  /** Whether the latest ship has been given its direction, so that one cell is enough for it. */
  get hasDirection(): boolean {
    return this.#state.ships.at(-1)?.hasDirection ?? false;
  }

  get picked(): readonly ShipType[] {
    return this.#state.picked;
  }

  /** The types that are still to be picked. */
  get unpicked(): ShipType[] {
    const left = [...ORDER];
    for (const type of this.picked) left.splice(left.indexOf(type), 1);
    return left;
  }

  pick(type: ShipType): void {
    this.#state.picked.push(type);
  }

  /** Gives a function that forgets all that is entered from now on. */
  bookmark(): () => void {
    const [state, askedLength] = [structuredClone(this.#state), this.askedLength];
    return () => {
      this.#state = state;
      this.askedLength = askedLength;
    };
  }

  /** Undefined if the program wants more ships than there is room for. */
  fill(form: string, options: EntryOptions): { answer: string; startsPoint: boolean } | undefined {
    const state = this.#state;
    if (form.includes("{ship}")) {
      const [type] = this.unpicked;
      if (!type) return undefined;
      this.pick(type);
      form = form.replace("{ship}", options.wordFor(type));
    }
    const cellCount = form.includes("…") ? Infinity : form.match(/\{x:/g)?.length ?? 0;
    const manner = (): Manner =>
      cellCount === 2 ? "ends" : cellCount > 2 ? "cells" : options.manner();
    const hasCell = /\{[xy]:/.test(form);
    const startsPoint = hasCell && !this.dueAxis;
    // A second direction for one ship shows that the first was not taken.
    if (!hasCell && DIRECTION.test(form) && this.awaitsCell) return undefined;
    let ship = state.ships.at(-1);
    const isFull = ship && startsPoint && ship.cells > 0 &&
      ship.cells >= cellsFor(manner(), ship);
    if (!ship || isFull || (!hasCell && DIRECTION.test(form) && ship.hasDirection)) {
      if (!hasCell && !DIRECTION.test(form)) return { answer: form, startsPoint };
      state.ships.push(ship = { length: 0, cells: 0, hasDirection: false });
    }
    if (hasCell && !ship.berth && !this.#moor(ship, options)) return undefined;

    const isAcross = state.ships.length % 2 === 1;
    ship.hasDirection ||= DIRECTION.test(form);
    const [, cell = "", gap = ""] = /(\{x:.\}.*\{y:.\})(.*)…/.exec(form) ?? [];
    const answer = form.replace(`${cell}${gap}…`, Array(ship.length).fill(cell).join(gap))
      .replace(DIRECTION, isAcross ? "$1" : "$2")
      .replace(COORDINATE, (_, axis: "x" | "y", first) => {
        if (!this.dueAxis) this.#nextCell(ship, ship.cells > 0 ? manner() : "start", isAcross);
        state.axes.push(axis);
        return coordinateText(state.point[axis], first);
      });
    return { answer, startsPoint };
  }

  /** Gives a ship the shortest free berth that it fits. */
  #moor(ship: EnteredShip, { isLongestFirst }: EntryOptions): boolean {
    const { ships, picked } = this.#state;
    const { count } = this;
    if (count === BERTHS.length) return false;
    const justPicked = picked.length === count + 1 && picked.at(-1);
    ship.length = justPicked
      ? lengthOf(justPicked)
      : this.askedLength ?? lengthOf((isLongestFirst() ? DOCKYARD : ORDER)[count]!);
    this.askedLength = undefined;
    ship.berth = BERTHS.find(({ x, y, length }) =>
      length >= ship.length && !ships.some(({ berth }) => berth?.x === x && berth.y === y)
    );
    return ship.berth !== undefined;
  }

  #nextCell(ship: EnteredShip, manner: Manner, isAcross: boolean): void {
    const { x, y } = ship.berth!;
    const along = manner === "ends" ? ship.length - 1 : ship.cells;
    this.#state.point = isAcross ? { x: x + along, y } : { x, y: y + along };
    this.#state.axes = [];
    if (ship.cells++ > 0) this.#state.manner = manner;
  }
}

function cellsFor(manner: Manner, { length }: EnteredShip): number {
  return { start: 1, ends: 2, cells: length }[manner];
}
