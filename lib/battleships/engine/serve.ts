import { DEFAULT_PORT } from "../rules/wire.ts";
import { Acceptor } from "../../net/acceptor.ts";
import type { Address } from "../../net/address.ts";
import { Failure } from "../../common/errors.ts";
import { onAbort } from "../../common/wait.ts";
import { Door, type GuestNews } from "./door.ts";
import { DECLINED, playGame } from "./game.ts";
import { type AnyFleet, type NewPlayer, type Player, withChanges, withObserver } from "./player.ts";
import { optionsForGame, playSeries, type SeriesOptions, type Tally } from "./series.ts";
import { listen, reachableAt } from "../../net/sockets.ts";
import type { Transport } from "../../net/transport.ts";
import { WorkQueue } from "../../common/work_queue.ts";

/** With this many games open, shots are chosen through a queue, so that no client waits long. */
const CROWDED_GAMES = 128;

export interface ServeOptions extends SeriesOptions {
  /** The address to listen on. Every interface by default. */
  readonly host?: string;
  /** 3333 by default; 0 picks a free port. */
  readonly port?: number;
  /** Plays every connection at the same time until `signal` aborts, in place of `games`. */
  readonly forever?: boolean;
  /** Has the player place its fleet while the server waits for a connection, as suits a person. */
  readonly placeEarly?: boolean;
  /** Called once, with the addresses that a client can join. */
  readonly onListen?: (addresses: readonly Address[]) => void;
  /** With `placeEarly`, called as guests come and go. */
  readonly onGuest?: (news: GuestNews) => void;
  /** Told of a problem that does not stop the server, such as a failure to accept a client. */
  readonly onTrouble?: (message: string) => void;
}

/** Hosts games over TCP. Rejects with the signal's reason if that aborts. */
export async function serve(
  newPlayer: NewPlayer<AnyFleet>,
  options: ServeOptions = {},
): Promise<Tally> {
  const listener = listen(options.host, options.port ?? DEFAULT_PORT);
  const acceptor = new Acceptor(listener, options.onTrouble);
  const stopListening = (): void => acceptor.close();
  const forget = onAbort(options.signal, stopListening);
  const nextClient = (): Promise<Transport | undefined> => acceptor.nextTransport();
  try {
    options.onListen?.(reachableAt(listener.addr));
    if (options.forever) return await serveAll(newPlayer, nextClient, stopListening, options);
    const door = new Door(nextClient, (news) => options.onGuest?.(news));
    if (options.placeEarly && options.playAgain) door.turnAwayOthers();
    return await playSeries(
      async (game, counter, sequel) => {
        if (!await door.isGuestBack(sequel.isPromised, options.signal)) return DECLINED;
        // A latecomer is then refused, rather than left waiting for a game that will not come.
        const isLast = game === (options.games ?? 1) && !options.playAgain;
        const onArrival = (): void => isLast ? stopListening() : undefined;
        const client = options.placeEarly
          ? door.nextGuest(onArrival)
          : await nextClient().finally(onArrival);
        if (!client) throw options.signal?.reason;
        const player = withObserver(newPlayer(client.peer), (_, { phase, outcome }) => {
          if (phase === "over") door.endGame({ wasFinished: outcome?.result !== "aborted" });
        });
        const gameOptions = { ...optionsForGame(options, "server", game), ...sequel };
        return playGame(withObserver(player, counter), client, gameOptions);
      },
      options,
      { seatsNewcomers: true },
    );
  } finally {
    forget();
    stopListening();
  }
}

/** A client's fault, or a player that gives up, ends one game. A full disk or a bug ends them all. */
async function serveAll(
  newPlayer: NewPlayer<AnyFleet>,
  nextClient: () => Promise<Transport | undefined>,
  stopListening: () => void,
  options: ServeOptions,
): Promise<never> {
  const open = new Map<AbortController, Promise<void>>();
  const workQueue = new WorkQueue();
  let failure: { reason: unknown } | undefined;

  function stopAll(reason: unknown): void {
    if (failure) return;
    failure = { reason };
    stopListening();
    for (const controller of open.keys()) controller.abort(reason);
  }

  async function playClient(client: Transport, game: number, signal: AbortSignal): Promise<void> {
    const gameOptions = { ...optionsForGame(options, "server", game), signal };
    const player = newPlayer(client.peer);
    let givenUp: unknown;
    const think: Player["chooseShot"] = (view, signal) => {
      try {
        return player.chooseShot(view, signal);
      } catch (error) {
        if (error instanceof Failure) givenUp = error;
        throw error;
      }
    };
    const chooseShot: Player["chooseShot"] = (view, signal) =>
      open.size < CROWDED_GAMES ? think(view, signal) : workQueue.run(() => think(view, signal));
    await playGame(withChanges(player, { chooseShot }), client, gameOptions).catch((error) => {
      if (error !== givenUp) throw error;
      options.onTrouble?.(`The game with ${client.peer} was given up. ${error.message}`);
    });
  }

  const forget = onAbort(options.signal, stopAll);
  for (let game = 1;; game++) {
    const client = await nextClient();
    if (!client) break;
    const controller = new AbortController();
    if (failure) controller.abort(failure.reason);
    const finished = playClient(client, game, controller.signal).catch(stopAll).finally(() => {
      open.delete(controller);
      client.close();
    });
    open.set(controller, finished);
  }
  await Promise.all(open.values());
  forget();
  throw failure?.reason;
}
