import { type Brick, type Cell, type Pose, sameCell } from "./grid.ts";
import { FULL_HEALTH } from "./rules.ts";
import type { Tally } from "./tally.ts";

export interface TankState extends Pose {
  /** From 0, in the order of joining. */
  readonly seat: number;
  /** Whether it fired since the last update, and has not moved or turned since. */
  readonly shot: boolean;
  readonly health: number;
  readonly coins: number;
  readonly points: number;
}

export interface Bullet extends Pose {
  readonly id: number;
  readonly owner: number;
  /** For a bullet that is only inferred, how many cells further back it may be. */
  readonly doubt?: number;
}

export interface PlacedItem extends Cell {
  readonly appearedAt: number;
  readonly expiresAt: number;
  /** Undefined for a life pack. */
  readonly value?: number;
}

export interface Kill {
  readonly victim: number;
  readonly killer: number;
}

/** A tournament's ruling that a seat loses, whatever its points. */
export interface Forfeit {
  readonly seat: number;
  readonly reason: string;
}

/** The arena at one moment, as plain data: exact on a server, and pieced together on a client. */
export interface Scene {
  readonly phase: "lobby" | "playing" | "over";
  /** Milliseconds since the start. In the lobby it counts up to 0, once the timer is running. */
  readonly now: number;
  /** Only a server knows this. */
  readonly durationMs?: number;
  readonly updateMs: number;
  /** The time from one of a player's commands to its next, if that is known. At least an update. */
  readonly turnMs?: number;
  readonly bulletSpeed: number;
  /** Whether a shot leaves a tank ready for another command, as far as a client can tell. */
  readonly firesFreely?: boolean;
  readonly size: number;
  readonly bricks: readonly Brick[];
  readonly stones: readonly Cell[];
  readonly water: readonly Cell[];
  readonly tanks: readonly TankState[];
  readonly bullets: readonly Bullet[];
  readonly items: readonly PlacedItem[];
  /** Only a server knows whose bullet destroyed a tank. */
  readonly kills?: readonly Kill[];
  /** By seat, when a tank last drove into a wall. A client knows only its own. */
  readonly bumpedAt?: Readonly<Record<number, number>>;
  /** By seat, once the game is over. */
  readonly tallies?: readonly Readonly<Tally>[];
  readonly forfeits?: readonly Forfeit[];
  /** True if the server never said that the game was over, but fell silent. */
  readonly isEndInferred?: boolean;
  /** How the game before this one ended, in a series. */
  readonly lastResult?: string;
  /** By seat, where they are known. */
  readonly names: readonly string[];
  /** The seat of whoever is looking. */
  readonly you?: number;
}

export function freshTank({ seat, x, y, direction }: Pose & { seat: number }): TankState {
  return { seat, x, y, direction, shot: false, health: FULL_HEALTH, coins: 0, points: 0 };
}

export function isAlive({ health }: TankState): boolean {
  return health > 0;
}

/** How many cells a bullet flies in a turn, which is usually from one update to the next. */
export function bulletReach({ bulletSpeed, updateMs, turnMs = updateMs }: Scene): number {
  return Math.max(1, Math.round(bulletSpeed * turnMs / 1000));
}

export function seatLabel(seat: number): string {
  return `P${seat + 1}`;
}

/** `P2`, or `P2 ai:greedy` where the name is known. */
export function labelOf({ names }: Pick<Scene, "names">, seat: number): string {
  return `${seatLabel(seat)} ${names[seat] ?? ""}`.trimEnd();
}

/** The seats with the most points, dead or alive. */
export function winnersOf(tanks: readonly Pick<TankState, "seat" | "points">[]): number[] {
  const most = Math.max(...tanks.map(({ points }) => points));
  return tanks.filter(({ points }) => points === most).map(({ seat }) => seat);
}

export function hasForfeited({ forfeits = [] }: Scene, seat: number): boolean {
  return forfeits.some((forfeit) => forfeit.seat === seat);
}

/** The seats that win a game: those with the most points, of those that did not forfeit. */
export function winnersIn(scene: Scene): number[] {
  return winnersOf(scene.tanks.filter(({ seat }) => !hasForfeited(scene, seat)));
}

/** The tanks by points, with any that forfeited last. */
export function ranked(scene: Scene): TankState[] {
  const penalty = ({ seat }: TankState): number => Number(hasForfeited(scene, seat));
  return scene.tanks.toSorted((a, b) => penalty(a) - penalty(b) || b.points - a.points);
}

/** The tank of whoever is looking. */
export function ownTank({ tanks, you }: Scene): TankState | undefined {
  return tanks.find(({ seat }) => seat === you);
}

/** How a tank was lost, if it was. Only a server knows a `killer`. */
export function deathOf(
  { water, kills }: Scene,
  tank: TankState,
): { cause: "drowned" | "shot"; killer?: number } | undefined {
  if (isAlive(tank)) return undefined;
  if (water.some((cell) => sameCell(cell, tank))) return { cause: "drowned" };
  return { cause: "shot", killer: kills?.find(({ victim }) => victim === tank.seat)?.killer };
}
