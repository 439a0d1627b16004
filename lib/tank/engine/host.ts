import { InputError } from "../../common/errors.ts";
import type { Random } from "../../common/random.ts";
import { plural } from "../../common/text.ts";
import { abortable, periodicYield, sleep } from "../../common/wait.ts";
import type { Participant } from "../rules/game_state.ts";
import type { LoggedEvent } from "../rules/record.ts";
import type { Rules } from "../rules/rules.ts";
import type { Forfeit, Scene } from "../rules/scene.ts";
import { generateSetup } from "../rules/setup.ts";
import { type NamedTankPlayer, TankGame } from "./game.ts";
import type { TankPlayer } from "./player.ts";
import type { TankServer } from "./server.ts";

/** The pause after a game, in which late commands hear that it has finished. */
export const INTERVAL_MS = 1500;
/** How much longer people see a result, unless clients start the next game sooner. */
const RESULT_MS = 6000;
/** The countdown to a game that has no lobby. */
const COUNTDOWN_MS = 3000;

/** Makes a player for each game. */
export interface PlayerSource {
  readonly name: string;
  readonly newPlayer: () => TankPlayer;
}

/** Someone's own program, which has a seat in one game. */
export interface SeatedProgram {
  readonly participant: Participant;
  /** Aborts if serving it fails. */
  readonly signal: AbortSignal;
  /** Ends it, and gives its forfeit if it crashed. */
  close(): Promise<Forfeit[]>;
}

export interface HostOptions {
  readonly random: Random;
  /** One by default. */
  readonly games?: number;
  /** Asked after the last of `games`, and after each game that it adds. */
  readonly playAgain?: () => Promise<boolean>;
  /** Takes the first seat. Without a server, the first game waits for `ready`. */
  readonly ownPlayer?: PlayerSource & { readonly ready?: Promise<void> };
  /** Takes the first seat in place of `ownPlayer`. */
  readonly seatProgram?: (game: TankGame) => Promise<SeatedProgram>;
  readonly lockstep?: boolean;
  /** By default there are none with a server, and without one they fill every free seat. */
  readonly bots?: PlayerSource & { readonly count?: number };
  /** Opens a server for other players to join. It is closed after the last game. */
  readonly listen?: () => TankServer;
  /** Starts a game's record, if one is kept. */
  readonly newRecord?: () => ((event: LoggedEvent) => void) | undefined;
  /** Called for each frame. With neither this nor a server, games do not wait on the clock. */
  readonly onScene?: (scene: Scene) => void;
  /** Called with each game's last scene. */
  readonly onResult: (scene: Scene) => void;
  readonly signal: AbortSignal;
  /** Called if serving a client fails. It should abort `signal`. */
  readonly onFailure: (error: unknown) => void;
}

/** Plays games one after another, each on a new map. */
export async function hostGames(rules: Rules, options: HostOptions): Promise<void> {
  const { random, games = 1, ownPlayer, seatProgram, bots, listen, onScene, signal } = options;
  const ownSeats = ownPlayer || seatProgram ? 1 : 0;
  const botCount = countBots(rules.players - ownSeats, options);
  const yieldToEvents = periodicYield(signal);
  if (!listen && ownPlayer?.ready) await abortable(ownPlayer.ready, signal);
  const server = listen?.();
  const isLive = server !== undefined || onScene !== undefined;
  const hasLobby = server !== undefined && botCount + ownSeats < rules.players;
  // Under quick rules the pauses for people are quick too.
  const pace = Math.min(1, rules.updateMs / 1000);

  async function play(game: TankGame, resultMs: number, program?: SeatedProgram): Promise<Scene> {
    const viewer = program?.participant ?? (ownPlayer && game.seat(playerFrom(ownPlayer)));
    const showLobbyAt = performance.now() + resultMs;
    const showFrame = (): void => {
      const scene = game.state.scene(viewer);
      if (scene.phase !== "lobby" || performance.now() >= showLobbyAt) onScene?.(scene);
    };
    if (onScene && !hasLobby) {
      await sleep(resultMs, signal);
      await countDown(game.state.scene(viewer), pace * COUNTDOWN_MS, onScene, signal);
    }
    if (server) server.open(game, options.onFailure);
    else game.state.startNow();
    if (isLive || program) await game.run(program?.signal ?? signal, onScene && showFrame);
    else game.simulate();
    return game.state.scene(viewer);
  }

  try {
    for (let number = 1; number <= games || await options.playAgain?.(); number++) {
      const game = new TankGame(generateSetup(rules, random.fork(`map ${number}`)), {
        random: random.fork(`turns ${number}`),
        bots: Array.from({ length: botCount }, () => playerFrom(bots!)),
        lockstep: options.lockstep,
        onEvent: options.newRecord?.(),
      });
      const program = await seatProgram?.(game);
      // Whoever asked to play again has finished with the result.
      const playing = play(game, number > 1 && number <= games ? pace * RESULT_MS : 0, program);
      const forfeits = await playing.catch(() => {}).then(() => program?.close());
      const result = { ...await playing, ...forfeits?.length ? { forfeits } : {} };
      if (result.forfeits) onScene?.(result);
      options.onResult(result);
      if (isLive) {
        await abortable(Promise.all([server?.flush(), sleep(INTERVAL_MS, signal)]), signal);
      } else await yieldToEvents();
    }
  } finally {
    await server?.close();
  }
}

async function countDown(
  lobby: Scene,
  milliseconds: number,
  show: (scene: Scene) => void,
  signal: AbortSignal,
): Promise<void> {
  for (let left = milliseconds; left > 0; left -= 1000) {
    show({ ...lobby, now: -left });
    await sleep(Math.min(left, 1000), signal);
  }
}

function countBots(freeSeats: number, { bots, listen }: HostOptions): number {
  const count = bots?.count ?? (listen || !bots ? 0 : freeSeats);
  if (count <= freeSeats) return count;
  throw new InputError(`There is room for ${plural(freeSeats, "bot")}, not ${count}.`);
}

function playerFrom({ name, newPlayer }: PlayerSource): NamedTankPlayer {
  return { name, player: newPlayer() };
}
