/**
 * Write a Battleships {@link Player}, and {@link serve} it, {@link join} a game with it, or
 * {@link play} it against another in memory. `examples/own_player.ts` is a whole program.
 *
 * @module
 */

export { type Cell, formatCell, parseCell } from "./battleships/rules/cell.ts";
export { untriedCells } from "./battleships/rules/chart.ts";
export { Fleet } from "./battleships/rules/fleet.ts";
export type { Answer } from "./battleships/rules/message.ts";
export { cellsOf, lengthOf, type Ship, type ShipType } from "./battleships/rules/ship.ts";
export type { GameEvent, GameView, Outcome } from "./battleships/rules/view.ts";
export { join, type JoinOptions } from "./battleships/engine/join.ts";
export { play } from "./battleships/engine/play.ts";
export type { NewPlayer, Player } from "./battleships/engine/player.ts";
export type { SeriesOptions, Tally } from "./battleships/engine/series.ts";
export { serve, type ServeOptions } from "./battleships/engine/serve.ts";
export { PeerError } from "./battleships/rules/peer_error.ts";
export { Failure, InputError } from "./common/errors.ts";
export { Random } from "./common/random.ts";
export { bot } from "../players/battleships/bots.ts";
export { hitChances } from "../players/battleships/hint.ts";
