// A program as a student might write it, from the protocol page alone. Subclasses make mistakes.
import type { Subject } from "../../../../lib/check/subject.ts";
import { Random } from "../../../../lib/common/random.ts";
import type { Role } from "../../../../lib/common/role.ts";
import { memoryTransports, type Transport } from "../../../../lib/net/transport.ts";
import type { Crash } from "../../../../lib/programs/crash.ts";

export const [FIRE, REPEAT, MISS, HIT, SUNK, DESTROYED] = [10, 11, 12, 13, 14, 15];
export const DOCKYARD = [[20, 5], [19, 4], [18, 4], [17, 3], [16, 2], [16, 2]] as const;

export class StudentBot {
  static role: Role = "client";
  ships: { code: number; cells: number[] }[] = [];
  shotAtUs = new Set<number>();
  untried: number[];
  buffer: number[] = [];

  constructor(readonly transport: Transport, readonly random: Random) {
    this.untried = random.shuffled([...Array(100).keys()]);
  }

  async readChunk() {
    const chunk = await this.transport.read();
    if (!chunk) throw new Error("EOF");
    return [...chunk];
  }

  async read(count: number) {
    while (this.buffer.length < count) this.buffer.push(...await this.readChunk());
    return this.buffer.splice(0, count);
  }

  async receive() {
    const [start, length] = await this.read(2);
    if (start !== 5) throw new Error("bad start");
    return (await this.read(length! + 1)).slice(0, -1);
  }

  frame(body: number[]) {
    return [5, body.length, ...body, 6];
  }

  send(body: number[]) {
    return this.transport.write(Uint8Array.from(this.frame(body)));
  }

  fits(cells: number[]) {
    return !this.ships.some((ship) => ship.cells.some((cell) => cells.includes(cell)));
  }

  place(dockyard: readonly (readonly [number, number])[] = DOCKYARD) {
    for (const [code, length] of dockyard) {
      let cells;
      do {
        const [line, start] = [this.random.below(10), this.random.below(11 - length)];
        const [along, aside] = this.random.pick([[1, 10], [10, 1]]);
        cells = Array.from({ length }, (_, n) => line * aside! + (start + n) * along!);
      } while (!this.fits(cells));
      this.ships.push({ code, cells });
    }
  }

  answer(x: number, y: number) {
    const cell = 10 * y + x;
    if (this.shotAtUs.has(cell)) return [REPEAT, x, y];
    this.shotAtUs.add(cell);
    const ship = this.ships.find(({ cells }) => cells.includes(cell));
    const isSunk = ({ cells }: { cells: number[] }) =>
      cells.every((cell) => this.shotAtUs.has(cell));
    if (!ship || !isSunk(ship)) return [ship ? HIT : MISS, x, y];
    const [first, last] = [ship.cells[0]!, ship.cells.at(-1)!];
    const extent = [first % 10, last % 10, Math.floor(first / 10), Math.floor(last / 10)];
    return [this.ships.every(isSunk) ? DESTROYED : SUNK, x, y, ship.code, ...extent];
  }

  async defend() {
    const [, x, y] = await this.receive();
    const answer = this.answer(x!, y!);
    await this.send(answer);
    return answer[0]!;
  }

  aim() {
    const cell = this.untried.pop();
    if (cell === undefined) throw new Error("nothing left to fire at");
    return [cell % 10, Math.floor(cell / 10)];
  }

  learn([result, x, y]: number[]) {
    const isBeside = (cell: number) =>
      Math.abs(cell % 10 - x!) + Math.abs(Math.floor(cell / 10) - y!) === 1;
    if (result === HIT) this.untried.sort((a, b) => Number(isBeside(a)) - Number(isBeside(b)));
  }

  async attack() {
    await this.send([FIRE, ...this.aim()]);
    const answer = await this.receive();
    this.learn(answer);
    return answer[0]!;
  }

  async starts() {
    return (await this.receive())[1] === 8;
  }

  keepsTurn(_result: number) {
    return false;
  }

  async play() {
    this.place();
    for (let isOurs = await this.starts();;) {
      const result = await (isOurs ? this.attack() : this.defend());
      if (result === DESTROYED) return;
      if (!this.keepsTurn(result)) isOurs = !isOurs;
    }
  }
}

/** The bot, started afresh in memory for each game. What it throws is its crash. */
export function subjectOf(Bot: typeof StudentBot, seed: number): Subject {
  let games = 0;
  return {
    role: Bot.role,
    isManual: false,
    visit(play) {
      const [transport, far] = memoryTransports(["bot", "checker"]);
      let crash: Crash | undefined;
      games++;
      new Bot(far, new Random(seed).fork(games)).play().catch(({ message }) => {
        crash = { type: "Error", message, place: message, summary: `Error: ${message}` };
      }).finally(() => far.close());
      return play({ transport, stateAtFault: () => Promise.resolve({ crash, output: [] }) });
    },
  };
}
