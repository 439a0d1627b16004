import { InputError } from "../../common/errors.ts";
import { RateLimit } from "../../common/rate_limit.ts";
import { qrRows } from "../../terminal/qr_code.ts";
import { shared } from "../../web/events.ts";
import { keyOf } from "../../web/secrets.ts";
import type { Page, PageOptions, WebServer } from "../../web/server.ts";
import { LOBBY_PAGES } from "../page/app.ts";
import type { DoorMessage, HostMessage } from "../page/lobby/messages.ts";
import type { DoorState, Hall, HostState } from "../page/lobby/state.ts";
import { actAtDoor, actFor, actForHost } from "./actions.ts";
import { Adviser, type Coach } from "./advice.ts";
import { DOOR_RATE, MAX_VISITORS } from "./limits.ts";
import type { Lobby } from "./lobby.ts";
import { throttledPage } from "./throttled_page.ts";
import { hallOf, projectorState, statusOf, visitorState } from "./views.ts";
import type { Visitor, VisitorPage } from "./visitor.ts";

/** The hall is sent to every visitor, so each visitor adds this much to the time between sends. */
const HALL_MS_A_VISITOR = 4;
/** Someone watching a game is sent the hall with each move, so those sends are spaced out too. */
const GAP_MS_A_VISITOR = 2;
/** Hits and clocks change without setting `hasChanged`, so the hall is also sent this often. */
const HALL_MS_IN_PLAY = 1000;

export interface LobbyPagesOptions {
  readonly coach: Coach;
  readonly doorSecret: string;
  /** The first is the one whose address is printed. */
  readonly hosts: readonly PageOptions[];
}

/** The door, the host's page and each visitor's: what they send goes in, and changes come out. */
export class LobbyPages {
  /** The open port for programs, once it is known. */
  port = 0;
  readonly #door: Page<DoorState>;
  readonly #hosts: readonly Page<HostState>[];
  readonly #qr: readonly string[];
  readonly #adviser: Adviser;
  readonly #doorRates = new Map<string, RateLimit>();
  readonly #statuses = new WeakMap<Visitor, string>();
  #hall: Hall;
  #hallSentAt = -Infinity;

  constructor(
    private readonly web: WebServer,
    private readonly lobby: Lobby,
    { coach, doorSecret, hosts }: LobbyPagesOptions,
  ) {
    this.#door = web.addPage(
      LOBBY_PAGES.door,
      this.#guarded((message, from) => this.#knock(message, from)),
      // The bound on connections is enough. A count of its own could be used up by one program.
      { secret: doorSecret, viewers: Infinity },
    );
    const act = this.#guarded<HostMessage>((it) => actForHost(it, lobby));
    this.#hosts = hosts.map((identity) => web.addPage(LOBBY_PAGES.host, act, identity));
    this.#qr = qrRows(this.#door.url);
    this.#adviser = new Adviser(coach, lobby.options.onFailure);
    this.#hall = hallOf(lobby);
  }

  get url(): string {
    return this.#door.url;
  }

  get hostUrl(): string {
    return this.#hosts[0]!.url;
  }

  openFor(visitor: Visitor, key: string): VisitorPage {
    const { lobby } = this;
    const act = this.#guarded(actFor.bind(null, visitor, lobby));
    return throttledPage(
      this.web.addPage(LOBBY_PAGES.visitor, act, { key }),
      () => visitorState(visitor, lobby, this.#hall, this.#adviser),
      () => visitor.game?.human ? 0 : lobby.visitors.size * GAP_MS_A_VISITOR,
    );
  }

  /** Shows what has changed with time alone. It must be called a few times a second. */
  tick(): void {
    const { lobby } = this;
    const now = lobby.options.now();
    const round = lobby.round?.number;
    for (const visitor of lobby.visitors.values()) {
      const status = `${statusOf(visitor, lobby)} ${visitor.isAway(now)} ${round}`;
      if (this.#statuses.get(visitor) === status) continue;
      this.#statuses.set(visitor, status);
      // Their own board and their opponent's tell of these.
      lobby.opponentOf(visitor)?.refresh();
      visitor.challenged?.refresh();
      if (visitor.game?.human) visitor.refresh();
      lobby.hasChanged = true;
    }
    const sinceMs = performance.now() - this.#hallSentAt;
    const isInPlay = lobby.games.tables.size > 0 || this.#hall.round?.isOver === false;
    const isDue = lobby.hasChanged || (isInPlay && sinceMs > HALL_MS_IN_PLAY);
    if (isDue && sinceMs >= HALL_MS_A_VISITOR * lobby.visitors.size) this.#sendHall();
    for (const page of this.#hosts) page.publish(() => this.#hostState());
  }

  #sendHall(): void {
    const { lobby } = this;
    lobby.hasChanged = false;
    this.#hallSentAt = performance.now();
    this.#hall = shared(hallOf(lobby));
    const codes = lobby.claims.waiting.map(({ code }) => code);
    this.#door.publish({ page: "lobby-door", isDoorOpen: lobby.isDoorOpen, codes });
    for (const visitor of lobby.visitors.values()) {
      if (!visitor.game?.human || !visitor.isPlaying) visitor.refresh();
    }
  }

  #hostState(): HostState {
    const { lobby } = this;
    const now = lobby.options.now();
    return {
      page: "lobby-host",
      now,
      url: this.url,
      qr: this.#qr,
      port: this.port,
      isDoorOpen: lobby.isDoorOpen,
      hall: this.#hall,
      claims: lobby.claims.waiting.map(({ name, code }) => ({
        name,
        code,
        isConnected: !lobby.find(name)!.isAway(now),
      })),
      projector: projectorState(lobby),
    };
  }

  #knock(message: DoorMessage, from: string): void {
    const rates = this.#doorRates;
    if (rates.size > MAX_VISITORS) rates.clear();
    if (!rates.has(from)) rates.set(from, new RateLimit(DOOR_RATE));
    if (!rates.get(from)!.allows()) throw new InputError("Too many tries. Wait a moment.");
    const key = keyOf(message.secret);
    if (this.web.has(key) || this.lobby.claims.waiting.some((claim) => claim.key === key)) {
      throw new InputError("Reload the page, and try again.");
    }
    actAtDoor(message, this.lobby);
  }

  /** An `InputError` only refuses the message. Any other error is our own, and stops the lobby. */
  #guarded<M>(act: (message: M, from: string) => void): typeof act {
    return (message, from) => {
      try {
        act(message, from);
      } catch (error) {
        if (!(error instanceof InputError)) this.lobby.options.onFailure(error);
        throw error;
      }
    };
  }
}
