import { type Cell, Grid, sameCell, type Terrain } from "./grid.ts";
import { inferBullets } from "./inferred_bullets.ts";
import type { ServerMessage, Start } from "./message.ts";
import { MAX_PLAYERS, PRESETS, SMALLEST_MAP } from "./rules.ts";
import { freshTank, isAlive, type Scene, type TankState } from "./scene.ts";

const USUAL_MAP = 20;
/** Only this many items are kept, so that a faulty server cannot fill memory. */
const MAX_ITEMS = 1000;
const { documented, original } = PRESETS;

/** Pieces the arena together from what a server sends, which omits size, bullets and pickups. */
export class Tracker {
  #scene: Scene;
  #isSizeKnown: boolean;
  #startedAt: number | undefined;
  #firstUpdateAt = 0;
  #updates = 0;
  #bulletsSeen = 0;

  constructor(size?: number) {
    this.#isSizeKnown = size !== undefined;
    this.#scene = {
      phase: "lobby",
      now: 0,
      size: size ?? SMALLEST_MAP,
      updateMs: documented.updateMs,
      bulletSpeed: documented.bulletSpeed,
      bricks: [],
      stones: [],
      water: [],
      tanks: [],
      bullets: [],
      items: [],
      names: [],
    };
  }

  get scene(): Scene {
    return this.#scene;
  }

  /** How many updates have come. From two on, `scene.updateMs` is measured. */
  get updates(): number {
    return this.#updates;
  }

  /** `time` is on any clock. Messages may come slightly out of order. */
  hear(message: ServerMessage, time: number): void {
    if (this.#scene.phase === "over") return;
    if (message.type === "start" || message.type === "update") this.#startedAt ??= time;
    const now = time - (this.#startedAt ?? time);
    this.#set({
      now,
      phase: this.#startedAt === undefined ? "lobby" : "playing",
      items: this.#scene.items.filter(({ expiresAt }) => expiresAt > now),
    });
    if ("terrain" in message && message.terrain) this.#hearTerrain(message.terrain);

    if (message.type === "welcome") this.#hearWelcome(message);
    else if (message.type === "roster") this.#hearRoster(message);
    else if (message.type === "start") this.#hearStart(message.starts);
    else if (message.type === "update") this.#hearUpdate(message);
    else if (message.type === "item") {
      const { x, y, value, lifetimeMs } = message.item;
      const item = { x, y, value, appearedAt: now, expiresAt: now + lifetimeMs };
      this.#set({ items: [...this.#scene.items.slice(-MAX_ITEMS), item] });
      this.#makeRoomFor([item]);
    } else if (message.type === "finished" || message.refusal === "GAME_HAS_FINISHED") {
      this.#set({ phase: "over" });
    } else if (message.refusal === "OBSTACLE" && this.#scene.you !== undefined) {
      this.#set({ bumpedAt: { [this.#scene.you]: now } });
    }
  }

  #hearTerrain({ bricks, stones, water }: Terrain): void {
    this.#set({ stones, water });
    if (this.#updates === 0) this.#set({ bricks: bricks.map((cell) => ({ ...cell, damage: 0 })) });
    this.#makeRoomFor([...bricks, ...stones, ...water]);
  }

  #hearWelcome({ seat, pose }: Extract<ServerMessage, { type: "welcome" }>): void {
    this.#set({ you: seat });
    if (!pose || this.#scene.tanks.length > 0) return;
    this.#makeRoomFor([pose]);
    this.#set({ tanks: [freshTank({ ...pose, seat })] });
  }

  #hearRoster({ size, seated }: Extract<ServerMessage, { type: "roster" }>): void {
    const names = Array.from(
      { length: MAX_PLAYERS },
      (_, seat) => seated.find((tank) => tank.seat === seat)?.name ?? "",
    );
    this.#set({ names, ...!this.#isSizeKnown && { size } });
    this.#isSizeKnown = true;
    if (this.#scene.phase === "lobby") this.#set({ tanks: seated.map(freshTank) });
  }

  #hearStart(starts: readonly Start[]): void {
    if (this.#updates === 0) this.#set({ tanks: starts.map(freshTank) });
    // The second seat starts on the last row.
    const second = starts.find(({ seat }) => seat === 1);
    if (!second || this.#isSizeKnown || second.y + 1 < SMALLEST_MAP) return;
    this.#set({ size: second.y + 1 });
    this.#isSizeKnown = true;
  }

  #hearUpdate({ tanks, bricks }: Extract<ServerMessage, { type: "update" }>): void {
    this.#measurePace();
    this.#makeRoomFor(tanks);
    const scene = this.#scene;
    // Where updates are quick, a bullet does not enter a new cell at each.
    const flownBy = (updates: number): number =>
      Math.round(updates * scene.updateMs * scene.bulletSpeed / 1000);
    const bullets = inferBullets(scene.bullets, {
      grid: new Grid(scene.size, scene),
      before: scene.tanks,
      after: tanks,
      reach: Math.min(scene.size, flownBy(this.#updates) - flownBy(this.#updates - 1)),
      nextId: () => this.#nextBulletId(),
    });
    const visited = tanks.filter(isAlive).flatMap((tank) => cellsVisited(tank, scene.tanks));
    const items = scene.items.filter((item) => !visited.some((cell) => sameCell(cell, item)));
    this.#set({ tanks, bricks, bullets, items });
  }

  #nextBulletId(): number {
    this.#bulletsSeen++;
    return this.#bulletsSeen - 1;
  }

  /** The rules are never sent, but the period of the updates tells the two presets apart. */
  #measurePace(): void {
    const { now } = this.#scene;
    this.#updates++;
    if (this.#updates === 1) {
      this.#firstUpdateAt = now;
      return;
    }
    const updateMs = Math.max(1, (now - this.#firstUpdateAt) / (this.#updates - 1));
    const isOriginal = updateMs > (documented.updateMs + original.updateMs) / 2;
    const { bulletSpeed } = isOriginal ? original : documented;
    this.#set({ updateMs, bulletSpeed, firesFreely: isOriginal });
  }

  #makeRoomFor(cells: readonly Cell[]): void {
    if (this.#isSizeKnown) return;
    const needed = cells.reduce((most, { x, y }) => Math.max(most, x + 1, y + 1), 0);
    if (needed > this.#scene.size) this.#set({ size: Math.max(needed, USUAL_MAP) });
  }

  #set(changes: Partial<Scene>): void {
    this.#scene = { ...this.#scene, ...changes };
  }
}

/** A tank can step twice between two updates, taking what lay on the cell between. */
function cellsVisited(tank: TankState, before: readonly TankState[]): Cell[] {
  const old = before.find(({ seat }) => seat === tank.seat) ?? tank;
  const middle = { x: (old.x + tank.x) / 2, y: (old.y + tank.y) / 2 };
  return sameCell(middle, tank) ? [tank] : [middle, tank];
}
