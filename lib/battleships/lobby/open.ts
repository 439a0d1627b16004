import { Failure, InputError } from "../../common/errors.ts";
import type { LogSource } from "../../common/json_lines.ts";
import type { Log } from "../../common/log.ts";
import type { Random } from "../../common/random.ts";
import { RateLimit } from "../../common/rate_limit.ts";
import type { Address } from "../../net/address.ts";
import { PROCESS_CAPACITY } from "../../net/capacity.ts";
import { listenerOn } from "../../net/network.ts";
import { listen } from "../../net/sockets.ts";
import { qrRows } from "../../terminal/qr_code.ts";
import { keyOf, newSecret } from "../../web/secrets.ts";
import { WebServer } from "../../web/server.ts";
import { withObserver } from "../engine/player.ts";
import { serve } from "../engine/serve.ts";
import { LOBBY_PAGES } from "../page/app.ts";
import type { Hall, VisitorState } from "../page/lobby/state.ts";
import { resultOfGame } from "../referee/moves.ts";
import { historyOf } from "../rules/view.ts";
import { actFor, actForHost } from "./actions.ts";
import { DOOR_RATE, MAX_VISITORS } from "./limits.ts";
import { Lobby, type LobbyOptions } from "./lobby.ts";
import { LOBBY_FORMAT, type LobbyEvent, parseLobbyLog } from "./log.ts";
import { guestName } from "./names.ts";
import { throttledPage } from "./throttled_page.ts";
import { type Coach, hallOf, statusOf, visitorState } from "./views.ts";
import type { Visitor } from "./visitor.ts";

const TICK_MS = 200;
/** The hall is sent to every visitor, so each visitor adds this much to the time between sends. */
const HALL_MS_A_VISITOR = 4;
/** Someone watching a game is sent the hall with each move, so those sends are spaced out too. */
const GAP_MS_A_VISITOR = 2;
/** Short enough to type. Guessing it would still take centuries. */
const DOOR_SECRET_BYTES = 8;
/** The host's pages from this many earlier starts go on working. */
const HOST_KEYS_KEPT = 5;
/** Without a limit, silent clients would in time fill the open port. */
const GUEST_TIMEOUT_MS = 600_000;

export interface OpenLobbyOptions extends Pick<LobbyOptions, "bots" | "moveMs"> {
  readonly coach: Coach;
  readonly random: Random;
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
  const { log, host, publicUrl, warn } = options;
  const openings = [];
  for (const event of eventsIn(log && { ...log, warn: undefined })) {
    if (event.type === "open") openings.push(event);
  }
  const webPort = options.webPort ?? openings.at(-1)?.webPort;
  const web = new WebServer({ host: host ?? "0.0.0.0", port: webPort, publicUrl });
  const failed = new AbortController();
  const onFailure = (error: unknown): void => failed.abort(error);
  let hall: Hall;

  /** An `InputError` only refuses the message. Any other error is our own, and stops the lobby. */
  const guarded =
    <M>(act: (message: M, from: string) => void) => (message: M, from: string): void => {
      try {
        act(message, from);
      } catch (error) {
        if (!(error instanceof InputError)) onFailure(error);
        throw error;
      }
    };

  const lobby: Lobby = new Lobby({
    ...options,
    onFailure,
    now: Date.now,
    listen: (port) => listenOrRefuse(host, port),
    write: (event) => log?.append(event.type === "open" ? { ...LOBBY_FORMAT, ...event } : event),
    openPage(visitor, key) {
      const act = guarded(actFor.bind(null, visitor, lobby));
      const page = web.addPage(LOBBY_PAGES.visitor, act, { key });
      const state = (): VisitorState => visitorState(visitor, lobby, hall, options.coach);
      return throttledPage(
        page,
        state,
        () => visitor.game?.human ? 0 : lobby.visitors.size * GAP_MS_A_VISITOR,
      );
    },
  });

  const doorRates = new Map<string, RateLimit>();
  const secret = openings.at(-1)?.secret ?? newSecret(DOOR_SECRET_BYTES);
  const hostSecret = newSecret();
  let timer: ReturnType<typeof setInterval> | undefined;
  try {
    const door = web.addPage(
      LOBBY_PAGES.door,
      guarded(({ name, secret }, from) => {
        if (doorRates.size > MAX_VISITORS) doorRates.clear();
        if (!doorRates.has(from)) doorRates.set(from, new RateLimit(DOOR_RATE));
        if (!doorRates.get(from)!.allows()) throw new InputError("Too many tries. Wait a moment.");
        if (web.has(keyOf(secret))) throw new InputError("Reload the page, and try again.");
        lobby.enter(name, keyOf(secret));
      }),
      // The bound on connections is enough. A count of its own could be used up by one program.
      { secret, viewers: Infinity },
    );
    const hostKeys = openings.slice(-HOST_KEYS_KEPT).map(({ hostKey }) => ({ key: hostKey }));
    const hostPages = [{ secret: hostSecret }, ...hostKeys].map((identity) =>
      web.addPage(LOBBY_PAGES.host, guarded((message) => actForHost(message, lobby)), identity)
    );
    lobby.restore(eventsIn(log), warn);
    hall = hallOf(lobby);
    lobby.record({ type: "open", secret, hostKey: keyOf(hostSecret), webPort: web.port });

    const qr = qrRows(door.url);
    let port = options.port;
    const publish = (): void => {
      hall = hallOf(lobby);
      const { isDoorOpen } = lobby;
      door.publish({ page: "lobby-door", isDoorOpen });
      for (const page of hostPages) {
        page.publish(() => ({
          page: "lobby-host",
          now: Date.now(),
          url: door.url,
          qr,
          port,
          isDoorOpen,
          hall,
        }));
      }
      for (const { page, game } of lobby.visitors.values()) if (!game?.human) page.refresh();
    };
    timer = setInterval(ticker(lobby, publish, onFailure), TICK_MS);
    await serveGuests(lobby, {
      ...options,
      signal: AbortSignal.any([options.signal, failed.signal]),
      onListen(programsAt) {
        port = programsAt[0]!.port;
        publish();
        options.onOpen({ url: door.url, hostUrl: hostPages[0]!.url, programsAt });
      },
    });
  } finally {
    clearInterval(timer);
    lobby.close();
    // With a log the lobby can be restarted, so its pages are left trying to reconnect.
    await web.close({ mayReturn: log !== undefined });
  }
}

function* eventsIn(log: LogSource | undefined): Generator<LobbyEvent> {
  if (!log) return;
  for (const { event } of parseLobbyLog(log)) yield event;
}

function listenOrRefuse(host: string | undefined, port: number): ReturnType<typeof listenerOn> {
  if (!PROCESS_CAPACITY.hasRoomToListen) {
    throw new InputError("The host's limit on open files leaves no room for another port.");
  }
  try {
    return listenerOn(listen(host, port));
  } catch (error) {
    throw error instanceof Failure ? new InputError(error.message) : error;
  }
}

/** Runs the lobby's clocks, and shows what has changed with time alone. */
function ticker(
  lobby: Lobby,
  publish: () => void,
  onFailure: (error: unknown) => void,
): () => void {
  const statuses = new WeakMap<Visitor, string>();
  let publishedAt = 0;
  return () => {
    try {
      lobby.tick();
      for (const visitor of lobby.visitors.values()) {
        const status = [statusOf(visitor, lobby), visitor.isAway(Date.now()), lobby.isInRound]
          .join();
        if (statuses.get(visitor) === status) continue;
        statuses.set(visitor, status);
        visitor.game?.table.refresh();
        lobby.hasChanged = true;
      }
      const sinceMs = performance.now() - publishedAt;
      // Hits and clocks change without setting `hasChanged`.
      const isDue = lobby.hasChanged || (sinceMs > 1000 && (lobby.tables.size > 0 || lobby.round));
      if (!isDue || sinceMs < HALL_MS_A_VISITOR * lobby.visitors.size) return;
      lobby.hasChanged = false;
      publishedAt = performance.now();
      publish();
    } catch (error) {
      onFailure(error);
    }
  };
}

/** A program on the open port plays `ai`, unrated. */
async function serveGuests(
  lobby: Lobby,
  options: OpenLobbyOptions & { onListen: (addresses: readonly Address[]) => void },
): Promise<void> {
  const { host, port, signal, onListen, warn } = options;
  await serve(
    (address) =>
      withObserver(options.bots.get("ai")!.newPlayer(guestName(address)), (event, view) => {
        if (event.type !== "end" || event.outcome.result === "aborted") return;
        const names = view.first === "you"
          ? ["ai", guestName(address)]
          : [guestName(address), "ai"];
        const result = resultOfGame(historyOf(view).map(({ answer }) => answer), []);
        lobby.recordGame({ ...result, names, isRated: false });
      }),
    {
      host,
      port,
      signal,
      onListen,
      onTrouble: warn,
      forever: true,
      timeoutMs: GUEST_TIMEOUT_MS,
    },
  );
}
