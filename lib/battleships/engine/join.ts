import { DEFAULT_PORT } from "../rules/wire.ts";
import { parseAddress } from "../../net/address.ts";
import { abortable, within } from "../../common/wait.ts";
import { DECLINED, playGame } from "./game.ts";
import { type AnyFleet, type NewPlayer, withObserver } from "./player.ts";
import { optionsForGame, playSeries, type SeriesOptions, type Tally } from "./series.ts";
import { connect } from "../../net/sockets.ts";
import { tcpTransport, type Transport } from "../../net/transport.ts";

/** The least time allowed for a server to start listening again between games. */
const BETWEEN_GAMES_MS = 10_000;
/** How long to watch a new connection, in case a server that is shutting down closes it. */
const SETTLE_MS = 500;
const STALE_CONNECTIONS_ALLOWED = 2;

export interface JoinOptions extends SeriesOptions {
  /** How long to keep trying a refused connection. */
  readonly waitMs?: number;
  /** Called when a connection is refused and will be tried again. */
  readonly onRetry?: () => void;
  /** Called when a connection that was refused at first has been made. */
  readonly onConnect?: () => void;
}

/** Plays games against the server at `address`, which is `HOST` or `HOST:PORT`. */
export async function join(
  address: string,
  newPlayer: NewPlayer<AnyFleet>,
  options: JoinOptions = {},
): Promise<Tally> {
  const server = parseAddress(address, DEFAULT_PORT);

  async function dial(waitMs: number): Promise<Transport> {
    let wasRefused = false;
    const onRetry = (): void => {
      wasRefused = true;
      options.onRetry?.();
    };
    const connection = await connect(server, { ...options, waitMs, onRetry });
    if (wasRefused) options.onConnect?.();
    return tcpTransport(connection);
  }

  /** A server that stops after each game may accept our next connection and then drop it. */
  async function redial(): Promise<Transport> {
    for (let stale = 0;; stale++) {
      const transport = await dial(Math.max(options.waitMs ?? 0, BETWEEN_GAMES_MS));
      const opening = transport.read();
      const isOpen = within(SETTLE_MS, opening.then(Boolean), () => true);
      if (await abortable(isOpen, options.signal) || stale === STALE_CONNECTIONS_ALLOWED) {
        const reads = [opening];
        return { ...transport, read: () => reads.pop() ?? transport.read() };
      }
      transport.close();
    }
  }

  return await playSeries(async (game, counter, sequel) => {
    const transport = await (game === 1 ? dial(options.waitMs ?? 0) : redial()).catch((error) => {
      if (!sequel.isRematch || options.signal?.aborted) throw error;
    });
    // A host that has gone has simply declined the rematch.
    if (!transport) return DECLINED;
    const gameOptions = { ...optionsForGame(options, "client", game), ...sequel };
    return playGame(withObserver(newPlayer(transport.peer), counter), transport, gameOptions);
  }, options);
}
