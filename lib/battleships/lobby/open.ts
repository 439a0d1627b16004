import { Failure, InputError } from "../../common/errors.ts";
import type { LogSource } from "../../common/json_lines.ts";
import type { Log } from "../../common/log.ts";
import { infoOf } from "../../common/text_file.ts";
import type { Address } from "../../net/address.ts";
import { PROCESS_CAPACITY } from "../../net/capacity.ts";
import { type Listener, listenerOn } from "../../net/network.ts";
import { listen } from "../../net/sockets.ts";
import { keyOf, newSecret } from "../../web/secrets.ts";
import { WebServer } from "../../web/server.ts";
import type { Coach } from "./advice.ts";
import { serveGuests } from "./guests.ts";
import { Lobby, type LobbyOptions } from "./lobby.ts";
import { LOBBY_FORMAT, type LobbyEvent, parseLobbyLog } from "./log.ts";
import { LobbyPages } from "./pages.ts";
import { SavedGames } from "./saved_games.ts";

const TICK_MS = 200;
/** Short enough to type. Guessing it would still take centuries. */
const DOOR_SECRET_BYTES = 8;
/** The host's pages from this many earlier starts go on working. */
const HOST_KEYS_KEPT = 5;

export interface OpenLobbyOptions extends Pick<LobbyOptions, "bots" | "moveMs" | "random"> {
  readonly coach: Coach;
  /** Every interface by default. */
  readonly host?: string;
  /** By default the one that the log last had, or else a free one. */
  readonly webPort?: number;
  /** Where visitors reach the pages, if that is through a proxy. */
  readonly publicUrl?: string;
  /** For programs that have no visitor. */
  readonly port: number;
  /** Without one, nothing is kept. */
  readonly log?: Log<LobbyEvent>;
  readonly onOpen: (news: { url: string; hostUrl: string; programsAt: readonly Address[] }) => void;
  readonly warn: (message: string) => void;
  readonly signal: AbortSignal;
}

/** Runs a lobby until the signal aborts, and then rejects with its reason. */
export async function runLobby(options: OpenLobbyOptions): Promise<void> {
  const { log, host, publicUrl, coach, warn } = options;
  const openings = [];
  for (const event of eventsIn(log && { ...log, warn: undefined })) {
    if (event.type === "open") openings.push(event);
  }
  const webPort = options.webPort ?? openings.at(-1)?.webPort;
  const web = new WebServer({ host: host ?? "0.0.0.0", port: webPort, publicUrl });
  const saved = log && infoOf(log.name)?.isFile
    ? await SavedGames.beside(log.name, warn)
    : undefined;
  const failed = new AbortController();
  const onFailure = (error: unknown): void => failed.abort(error);

  let pages: LobbyPages;
  const lobby = new Lobby({
    ...options,
    onFailure,
    now: Date.now,
    listen: (port) => listenOrRefuse(host, port),
    write: (event) => log?.append(event.type === "open" ? { ...LOBBY_FORMAT, ...event } : event),
    save: (table, game) => saved?.save(table, game),
    openPage: (visitor, key) => pages.openFor(visitor, key),
  });

  function tick(): void {
    try {
      lobby.tick();
      pages.tick();
    } catch (error) {
      onFailure(error);
    }
  }

  let timer: ReturnType<typeof setInterval> | undefined;
  try {
    const secret = openings.at(-1)?.secret ?? newSecret(DOOR_SECRET_BYTES);
    const hostSecret = newSecret();
    const earlierHosts = openings.slice(-HOST_KEYS_KEPT).map(({ hostKey }) => ({ key: hostKey }));
    const hosts = [{ secret: hostSecret }, ...earlierHosts];
    pages = new LobbyPages(web, lobby, { coach, doorSecret: secret, hosts });
    lobby.restore(eventsIn(log), saved?.all ?? new Map(), warn);
    lobby.record({ type: "open", secret, hostKey: keyOf(hostSecret), webPort: web.port });
    await serveGuests(lobby, {
      host,
      port: options.port,
      signal: AbortSignal.any([options.signal, failed.signal]),
      onTrouble: warn,
      onListen(programsAt) {
        pages.port = programsAt[0]!.port;
        tick();
        timer = setInterval(tick, TICK_MS);
        options.onOpen({ url: pages.url, hostUrl: pages.hostUrl, programsAt });
      },
    });
  } finally {
    clearInterval(timer);
    // With a log the lobby can be restarted, so its pages are left trying to reconnect. They are
    // closed first, so that they are not shown their games being stopped.
    const closing = web.close({ mayReturn: log !== undefined });
    lobby.close();
    saved?.close();
    await closing;
  }
}

function* eventsIn(log: LogSource | undefined): Generator<LobbyEvent> {
  if (!log) return;
  for (const { event } of parseLobbyLog(log)) yield event;
}

function listenOrRefuse(host: string | undefined, port: number): Listener {
  if (!PROCESS_CAPACITY.hasRoomToListen) {
    throw new InputError("The host's limit on open files leaves no room for another port.");
  }
  try {
    return listenerOn(listen(host, port));
  } catch (error) {
    throw error instanceof Failure ? new InputError(error.message) : error;
  }
}
