import {
  ahead,
  type Cell,
  type Command,
  type Direction,
  Grid,
  MOVES,
  type Pose,
} from "../../../lib/tank/rules/grid.ts";
import { isAlive, type Scene, type TankState } from "../../../lib/tank/rules/scene.ts";
import { clearAhead } from "./senses.ts";

const UNREACHED = 0xffff;
/** Shared by all searches, since there are several for each decision. */
let queue = new Uint16Array(0);

/** Where a tank may drive, in a form that is quick to search. A closed border surrounds the map. */
export class Roads {
  readonly grid: Grid;
  readonly width: number;
  readonly isOpen: Uint8Array;
  /** Whether bullets pass. */
  readonly isClear: Uint8Array;
  /** What a step in each direction adds to a cell's index. */
  readonly offsets: readonly number[];

  /** Any tank but `driver` is an obstacle; with no driver, none is. */
  constructor(scene: Scene, driver?: TankState) {
    this.grid = new Grid(scene.size, scene);
    this.width = scene.size + 2;
    this.offsets = [-this.width, 1, this.width, -1];
    this.isOpen = new Uint8Array(this.width ** 2);
    for (let y = 0; y < scene.size; y++) {
      const first = this.indexOf({ x: 0, y });
      this.isOpen.fill(1, first, first + scene.size);
    }
    for (const cell of [...scene.stones, ...scene.bricks]) {
      if (this.grid.at(cell) !== "open") this.isOpen[this.indexOf(cell)] = 0;
    }
    this.isClear = this.isOpen.slice();
    for (const cell of scene.water) this.isOpen[this.indexOf(cell)] = 0;
    for (const tank of driver ? scene.tanks : []) {
      if (tank.seat !== driver!.seat && isAlive(tank)) this.isOpen[this.indexOf(tank)] = 0;
    }
  }

  indexOf({ x, y }: Cell): number {
    return (y + 1) * this.width + x + 1;
  }

  /** Keeps routes off the cells in front of a pose. */
  close(pose: Pose, cells: number): void {
    for (let step = 1; step <= Math.min(cells, clearAhead(this.grid, pose)); step++) {
      this.isOpen[this.indexOf(ahead(pose, pose.direction, step))] = 0;
    }
  }

  /** A pose as one number: its cell's index × 4 + its direction. */
  stateOf(pose: Pose): number {
    return this.indexOf(pose) * 4 + pose.direction;
  }

  /** The pose after a move, or undefined if it would be a step into something. */
  after(pose: Pose, direction: Direction): Pose | undefined {
    if (direction !== pose.direction) return { x: pose.x, y: pose.y, direction };
    const cell = ahead(pose, direction);
    return this.isOpen[this.indexOf(cell)] ? { ...cell, direction } : undefined;
  }
}

/** The quickest way from one pose to every other, where a turn takes as long as a step. */
export class Routes {
  /** By state. */
  readonly #steps: Uint16Array;
  readonly #previous: Uint16Array;

  constructor(private readonly roads: Roads, from: Pose) {
    const { isOpen, offsets } = roads;
    const steps = new Uint16Array(isOpen.length * 4).fill(UNREACHED);
    const previous = new Uint16Array(steps.length);
    this.#steps = steps;
    this.#previous = previous;
    if (queue.length < steps.length) queue = new Uint16Array(steps.length);
    queue[0] = roads.stateOf(from);
    steps[queue[0]] = 0;
    // Turning is worthwhile only from the first pose to reach a cell.
    const hasTurned = new Uint8Array(isOpen.length);
    for (let head = 0, tail = 1; head < tail; head++) {
      const state = queue[head]!;
      const cell = state >> 2;
      const turns = hasTurned[cell] ? 1 : 4;
      hasTurned[cell] = 1;
      for (let turn = 0; turn < turns; turn++) {
        const direction = (state + turn) & 3;
        const next = (turn === 0 ? cell + offsets[direction]! : cell) * 4 + direction;
        if (steps[next] !== UNREACHED || (turn === 0 && !isOpen[next >> 2])) continue;
        steps[next] = steps[state]! + 1;
        previous[next] = state;
        queue[tail++] = next;
      }
    }
  }

  /** The commands needed to get there, facing its way if it is a pose. Infinity if none will. */
  stepsTo(target: Cell | Pose): number {
    const steps = this.#steps[this.#stateAt(target)] ?? UNREACHED;
    return steps === UNREACHED ? Infinity : steps;
  }

  /** How a tank stands when it arrives. */
  arrivalAt(target: Cell): Pose {
    return { x: target.x, y: target.y, direction: (this.#stateAt(target) & 3) as Direction };
  }

  firstMoveTo(target: Cell | Pose): Command | undefined {
    return this.movesTo(target)?.[0];
  }

  movesTo(target: Cell | Pose): Command[] | undefined {
    if (this.stepsTo(target) === Infinity) return undefined;
    const moves: Command[] = [];
    for (
      let state = this.#stateAt(target);
      this.#steps[state]! > 0;
      state = this.#previous[state]!
    ) {
      moves.push(MOVES[state & 3]!);
    }
    return moves.reverse();
  }

  #stateAt(target: Cell | Pose): number {
    const first = this.roads.indexOf(target) * 4;
    if ("direction" in target) return first + target.direction;
    let best = first;
    for (let state = first + 1; state < first + 4; state++) {
      if (this.#steps[state]! < this.#steps[best]!) best = state;
    }
    return best;
  }
}
