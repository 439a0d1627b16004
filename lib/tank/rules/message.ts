import type { Brick, Pose, Terrain } from "./grid.ts";
import type { TankState } from "./scene.ts";
import type { Item } from "./setup.ts";

/** How a client connects and what it is sent. It is independent of the rules. */
export type Dialect = "documented" | "original";

export const REFUSALS = [
  "PLAYERS_FULL",
  "ALREADY_ADDED",
  "GAME_ALREADY_STARTED",
  "OBSTACLE",
  "CELL_OCCUPIED",
  "DEAD",
  "PITFALL",
  "TOO_QUICK",
  "INVALID_CELL",
  "GAME_HAS_FINISHED",
  "GAME_NOT_STARTED_YET",
  "NOT_A_VALID_CONTESTANT",
  "REQUEST_ERROR",
  "SERVER_ERROR",
] as const;

export type Refusal = typeof REFUSALS[number];

export interface Start extends Pose {
  readonly seat: number;
}

export interface Seated extends Start {
  readonly name: string;
}

/**
 * What a server says, in either dialect. The original sends the terrain with its welcome and the
 * documented with the start, so a server fills in every field and a client gets only some.
 */
export type ServerMessage =
  | {
    readonly type: "welcome";
    readonly seat: number;
    readonly pose?: Pose;
    readonly terrain?: Terrain;
  }
  | { readonly type: "start"; readonly starts: readonly Start[]; readonly terrain?: Terrain }
  | {
    readonly type: "update";
    readonly tanks: readonly TankState[];
    readonly bricks: readonly Brick[];
  }
  | { readonly type: "item"; readonly item: Item }
  | { readonly type: "roster"; readonly size: number; readonly seated: readonly Seated[] }
  | { readonly type: "finished" }
  | { readonly type: "refusal"; readonly refusal: Refusal };
