/**
 * Write a Battle Tank {@link TankPlayer}, and {@link play} it against bots in memory, {@link serve}
 * it, or {@link join} a game with it.
 *
 * ```ts
 * import { bot, play, routeTo, type TankPlayer } from "./tank.ts";
 *
 * const collector: TankPlayer = {
 *   nextCommand(scene, me) {
 *     const pile = scene.items.find(({ value }) => value !== undefined);
 *     return pile && routeTo(scene, me, pile)?.[0];
 *   },
 * };
 * const { tanks } = play([collector, bot("ai:greedy")], { seed: 1, rules: { durationMs: 60_000 } });
 * console.log(tanks.map(({ points }) => points));
 * ```
 *
 * @module
 */
import { openTankBot } from "../players/tank/bots.ts";
import { Random } from "./common/random.ts";
import { parseAddress } from "./net/address.ts";
import { listenerOn } from "./net/network.ts";
import { listen } from "./net/sockets.ts";
import { TankGame } from "./tank/engine/game.ts";
import { hostGames } from "./tank/engine/host.ts";
import { joinTankGame } from "./tank/engine/join.ts";
import type { TankPlayer } from "./tank/engine/player.ts";
import { TankServer } from "./tank/engine/server.ts";
import { checkedRules, PRESETS, type Rules } from "./tank/rules/rules.ts";
import type { Scene } from "./tank/rules/scene.ts";
import { generateSetup } from "./tank/rules/setup.ts";
import { SERVER_PORT } from "./tank/rules/wire.ts";

export { routeTo } from "../players/tank/ai/route_to.ts";
export type { Cell, Command } from "./tank/rules/grid.ts";
export type { PlacedItem, Scene, TankState } from "./tank/rules/scene.ts";
export { PRESETS, type Rules, type TankPlayer };

/** How a game is set up. */
export interface GameOptions {
  /** Changes to the documented rules. `PRESETS.original` gives the original's. */
  readonly rules?: Partial<Rules>;
  /** Fixes the map, the items and the order of play. */
  readonly seed?: number;
}

/** Where and how {@link serve} hosts a game. */
export interface ServeOptions extends GameOptions {
  /** Every interface by default. */
  readonly host?: string;
  /** 6000 by default, and 0 picks a free one. */
  readonly port?: number;
  /** Moves on as soon as each client has answered the update. */
  readonly lockstep?: boolean;
  /** Told the port once others can join. */
  readonly onListen?: (port: number) => void;
  readonly signal?: AbortSignal;
}

/** How {@link join} joins a game. */
export interface JoinOptions {
  /** What the host's screens call you. */
  readonly name?: string;
  /** Where a server of the original dialect calls back. 7000 by default, and 0 picks a free one. */
  readonly callbackPort?: number;
  readonly signal?: AbortSignal;
}

/** A built-in player, for one game. */
export function bot(
  name: "ai" | "ai:hunter" | "ai:greedy" | "ai:random",
  seed?: number,
): TankPlayer {
  return openTankBot(name, new Random(seed))();
}

/** Plays a whole game at once, with the players seated in order, and gives its last scene. */
export function play(players: readonly TankPlayer[], options: GameOptions = {}): Scene {
  const random = new Random(options.seed);
  const rules = checkedRules({ ...PRESETS.documented, ...options.rules, players: players.length });
  const bots = players.map((player) => ({ name: "", player }));
  return new TankGame(generateSetup(rules, random.fork("map")), { random, bots }).simulate();
}

/** Hosts one game with `player` in the first seat, and gives its last scene. */
export async function serve(player: TankPlayer, options: ServeOptions = {}): Promise<Scene> {
  const failed = new AbortController();
  let last: Scene | undefined;
  await hostGames(checkedRules({ ...PRESETS.documented, ...options.rules }), {
    random: new Random(options.seed),
    ownPlayer: { name: "host", newPlayer: () => player },
    lockstep: options.lockstep,
    listen() {
      const listener = listenerOn(listen(options.host, options.port ?? SERVER_PORT));
      options.onListen?.(listener.port);
      return new TankServer({ listener, onLeave() {} });
    },
    onResult: (scene) => last = scene,
    signal: AbortSignal.any([failed.signal, ...options.signal ? [options.signal] : []]),
    onFailure: (error) => failed.abort(error),
  });
  return last!;
}

/** Plays one game on the server at `HOST` or `HOST:PORT`, and gives the last scene that it saw. */
export function join(
  address: string,
  player: TankPlayer,
  options: JoinOptions = {},
): Promise<Scene> {
  const { signal = new AbortController().signal } = options;
  return joinTankGame(parseAddress(address, SERVER_PORT), player, { ...options, signal });
}
