/**
 * Write a Battleships {@link Player}, and {@link serve} it, {@link join} a game with it, or
 * {@link play} it against another in memory. `examples/own_player.ts` is a whole program.
 *
 * @module
 */

export { type Cell, formatCell, parseCell } from "./battleships/cell.ts";
export { untriedCells } from "./battleships/chart.ts";
export { Fleet } from "./battleships/fleet.ts";
export type { Answer } from "./battleships/message.ts";
export type { Ship, ShipType } from "./battleships/ship.ts";
export type { GameEvent, GameView, Outcome } from "./battleships/view.ts";
export { join, type JoinOptions } from "./engine/join.ts";
export { play } from "./engine/play.ts";
export type { NewPlayer, Player } from "./engine/player.ts";
export type { SeriesOptions, Tally } from "./engine/series.ts";
export { serve, type ServeOptions } from "./engine/serve.ts";
