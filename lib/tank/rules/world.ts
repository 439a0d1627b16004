import {
  ahead,
  type Brick,
  BRICK_STRENGTH,
  type Cell,
  type Command,
  type Direction,
  Grid,
  MOVES,
  sameCell,
} from "./grid.ts";
import type { Refusal, ServerMessage } from "./message.ts";
import {
  BRICK_POINTS,
  BULLET_DAMAGE,
  KILL_SHARE,
  OBSTACLE_PENALTY,
  SPOILS_LIFETIME_MS,
} from "./rules.ts";
import {
  type Bullet,
  freshTank,
  isAlive,
  type Kill,
  type PlacedItem,
  type Scene,
  type TankState,
} from "./scene.ts";
import { type Item, type ScheduledItem, type Setup, startingCells } from "./setup.ts";
import { newTally, type Tally } from "./tally.ts";

/** An item that is due on an occupied cell is put off by this long. */
const POSTPONEMENT_MS = 2000;

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

export function startingTanks({ rules }: Setup, count: number): TankState[] {
  return startingCells(rules).slice(0, count).map((cell, seat) =>
    freshTank({ seat, ...cell, direction: 0 })
  );
}

/** One game from its start, with no clock and no randomness of its own. Times are milliseconds. */
export class World {
  readonly #grid: Grid;
  readonly #tanks: Mutable<TankState>[];
  readonly #bricks: Mutable<Brick>[];
  /** By seat, the time from which a command is accepted. */
  readonly #readyAt: number[];
  /** The items still to appear, soonest first. */
  readonly #schedule: ScheduledItem[];
  readonly #tallies: Tally[];
  #bullets: Bullet[] = [];
  #kills: readonly Kill[] = [];
  #bumpedAt: Scene["bumpedAt"];
  #items: PlacedItem[] = [];
  #pendingMessages: ServerMessage[] = [];
  #now = 0;
  #bulletsFired = 0;
  #ticks = 0;
  #updateAt: number;
  #isOver = false;

  constructor(private readonly setup: Setup, players: number) {
    const { rules, terrain } = setup;
    this.#grid = new Grid(rules.size, terrain);
    this.#tanks = startingTanks(setup, players);
    this.#bricks = terrain.bricks.map(({ x, y }) => ({ x, y, damage: 0 }));
    this.#readyAt = this.#tanks.map(() => rules.rateLimit === "original" ? rules.commandGapMs : 0);
    this.#tallies = this.#tanks.map(newTally);
    this.#schedule = [...setup.items];
    this.#updateAt = this.#tickAt;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /** The next time at which something happens by itself. */
  get nextAt(): number {
    const itemAt = this.#schedule[0]?.at ?? Infinity;
    return Math.min(this.#tickAt, this.#updateAt, itemAt, this.setup.rules.durationMs);
  }

  get nextUpdateAt(): number {
    return this.#updateAt;
  }

  /** Runs the world up to `time`, and gives what every player must be told. */
  advance(time: number): ServerMessage[] {
    while (!this.#isOver && this.nextAt <= time) {
      this.#now = this.nextAt;
      this.#expireItems();
      this.#moveBullets();
      this.#dropItems();
      this.#sendUpdate();
      this.#checkEnd();
    }
    if (!this.#isOver) this.#now = Math.max(this.#now, time);
    this.#expireItems();
    return this.#pendingMessages.splice(0);
  }

  /** Carries out a command at the time last advanced to, or says why not. */
  command(seat: number, command: Command): Refusal | undefined {
    if (this.#isOver) return "GAME_HAS_FINISHED";
    const refusal = this.#carryOut(seat, command);
    if (refusal) this.countRefusal(seat, refusal);
    return refusal;
  }

  countRefusal(seat: number, refusal: Refusal, count = 1): void {
    const { refusals } = this.#tallies[seat]!;
    refusals[refusal] = (refusals[refusal] ?? 0) + count;
  }

  #carryOut(seat: number, command: Command): Refusal | undefined {
    const tank = this.#tanks[seat]!;
    if (!isAlive(tank)) return "DEAD";
    if (!this.#passesRateLimit(seat, command)) return "TOO_QUICK";
    tank.shot = command === "shoot";
    if (command === "shoot") {
      const { x, y, direction } = tank;
      this.#bullets.push({ id: this.#bulletsFired, owner: seat, x, y, direction });
      this.#bulletsFired++;
      this.#tallies[seat]!.shots++;
      return undefined;
    }
    const direction = MOVES.indexOf(command) as Direction;
    if (direction === tank.direction) return this.#step(tank);
    tank.direction = direction;
  }

  scene(names: readonly string[]): Scene {
    const { rules: { size, durationMs, updateMs, bulletSpeed }, terrain } = this.setup;
    return {
      phase: this.#isOver ? "over" : "playing",
      now: this.#now,
      size,
      durationMs,
      updateMs,
      bulletSpeed,
      names,
      ...terrain,
      ...this.#snapshot(),
      bullets: [...this.#bullets],
      items: [...this.#items],
      kills: this.#kills,
      bumpedAt: this.#bumpedAt,
      ...this.#isOver && { tallies: this.#tallies },
    };
  }

  get #tickAt(): number {
    return Math.round((this.#ticks + 1) * 1000 / this.setup.rules.bulletSpeed);
  }

  #expireItems(): void {
    this.#items = this.#items.filter(({ expiresAt }) => expiresAt > this.#now);
  }

  #moveBullets(): void {
    if (this.#now < this.#tickAt) return;
    this.#ticks++;
    this.#bullets = this.#bullets
      .map((bullet) => ({ ...bullet, ...ahead(bullet, bullet.direction) }))
      .filter((bullet) => !this.#strike(bullet));
  }

  #dropItems(): void {
    while (this.#schedule[0] && this.#schedule[0].at <= this.#now) {
      const item = this.#schedule.shift()!;
      const isAlike = (other: PlacedItem): boolean =>
        sameCell(other, item) && (other.value === undefined) === (item.value === undefined);
      if (!this.#tanks.some((tank) => sameCell(tank, item)) && !this.#items.some(isAlike)) {
        this.#place(item);
        continue;
      }
      const at = item.at + POSTPONEMENT_MS;
      const place = this.#schedule.findIndex((other) => other.at > at);
      this.#schedule.splice(place < 0 ? this.#schedule.length : place, 0, { ...item, at });
    }
  }

  #sendUpdate(): void {
    if (this.#now < this.#updateAt) return;
    this.#updateAt += this.setup.rules.updateMs;
    this.#pendingMessages.push({ type: "update", ...this.#snapshot() });
    for (const tank of this.#tanks) tank.shot = false;
  }

  #checkEnd(): void {
    const isPile = ({ value }: Item | PlacedItem): boolean => value !== undefined;
    const hasPiles = this.#items.some(isPile) || this.#schedule.some(isPile);
    if (hasPiles && this.#tanks.some(isAlive) && this.#now < this.setup.rules.durationMs) return;
    this.#isOver = true;
    // A last update, so that clients know the final scores.
    this.#pendingMessages.push({ type: "update", ...this.#snapshot() }, { type: "finished" });
  }

  #passesRateLimit(seat: number, command: Command): boolean {
    const { rateLimit, commandGapMs } = this.setup.rules;
    const isReady = this.#now >= this.#readyAt[seat]!;
    const restarts = rateLimit === "simple" ? isReady : !isReady || command !== "shoot";
    if (restarts) this.#readyAt[seat] = this.#now + commandGapMs;
    return isReady;
  }

  #step(tank: Mutable<TankState>): Refusal | undefined {
    const cell = ahead(tank, tank.direction);
    const ground = this.#grid.at(cell);
    if (ground === "outside") return "INVALID_CELL";
    if (ground === "stone" || ground === "brick") {
      tank.points -= OBSTACLE_PENALTY;
      this.#bumpedAt = { ...this.#bumpedAt, [tank.seat]: this.#now };
      return "OBSTACLE";
    }
    if (this.#livingTankAt(cell)) return "CELL_OCCUPIED";
    Object.assign(tank, cell);
    if (ground === "water") {
      tank.health = 0;
      return "PITFALL";
    }
    for (const { value } of this.#items.filter((item) => sameCell(item, cell))) {
      tank.health += value === undefined ? this.setup.rules.lifePackHealth : 0;
      tank.coins += value ?? 0;
      tank.points += value ?? 0;
      if (value !== undefined) this.#tallies[tank.seat]!.piles++;
    }
    this.#items = this.#items.filter((item) => !sameCell(item, cell));
  }

  /** Applies a bullet to the cell that it has just entered. Gives whether that stopped it. */
  #strike(bullet: Bullet): boolean {
    const shooter = this.#tanks[bullet.owner]!;
    if (this.#grid.at(bullet) === "brick") {
      const brick = this.#bricks.find((brick) => sameCell(brick, bullet))!;
      shooter.points += BRICK_POINTS;
      brick.damage++;
      if (brick.damage === BRICK_STRENGTH) this.#grid.set(brick, "open");
      return true;
    }
    const victim = this.#livingTankAt(bullet);
    if (!victim) return this.#grid.stopsBullets(bullet);
    victim.health = Math.max(0, victim.health - BULLET_DAMAGE);
    this.#tallies[shooter.seat]!.hits++;
    if (isAlive(victim)) return true;
    this.#tallies[shooter.seat]!.kills++;
    this.#kills = [...this.#kills, { victim: victim.seat, killer: shooter.seat }];
    shooter.points += Math.trunc(victim.points * KILL_SHARE);
    this.#place({ x: victim.x, y: victim.y, lifetimeMs: SPOILS_LIFETIME_MS, value: victim.coins });
    return true;
  }

  #place(item: Item): void {
    const { x, y, value, lifetimeMs } = item;
    this.#items.push({ x, y, value, appearedAt: this.#now, expiresAt: this.#now + lifetimeMs });
    this.#pendingMessages.push({ type: "item", item });
  }

  #livingTankAt(cell: Cell): Mutable<TankState> | undefined {
    return this.#tanks.find((tank) => isAlive(tank) && sameCell(tank, cell));
  }

  #snapshot(): { tanks: TankState[]; bricks: Brick[] } {
    return {
      tanks: this.#tanks.map((tank) => ({ ...tank })),
      bricks: this.#bricks.map((brick) => ({ ...brick })),
    };
  }
}
