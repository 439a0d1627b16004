import { ANSWER_WAIT_MS } from "../engine/lockstep.ts";
import type { Cell, Command } from "../rules/grid.ts";
import type { Refusal, ServerMessage } from "../rules/message.ts";
import type { Rules } from "../rules/rules.ts";
import type { TankState } from "../rules/scene.ts";
import { startingTanks, World } from "../rules/world.ts";
import type { ClientLink, Delivery, Heard } from "./client_link.ts";
import { type SetMap, setupOn } from "./maps.ts";

/** The wait for further commands after an answer. */
const SETTLE_MS = 10;
/** The original server's tick, which is the time from its start to its first update. */
const SPACING_MS = 250;
/** The time to take in the map. A client that is then not listening gets the rest of a real lobby. */
const LOBBY_MS = 2000;

export interface GamePlan {
  /** Their `players` are all seated. Only the client's tank moves. */
  readonly rules: Rules;
  readonly map: SetMap;
  readonly seat: number;
  readonly delivery: Delivery;
  /** Whether each update waits out its period, or only until the client has answered. */
  readonly isRealTime: boolean;
  /** Whether one message may follow another at once, as in lockstep. */
  readonly isHurried: boolean;
}

/** One game on a set map, which the checker takes forward an update at a time. */
export class TestGame {
  readonly link: ClientLink;
  readonly plan: GamePlan;
  /** Everything that it has sent since it joined. */
  readonly heard: Heard[] = [];
  readonly refusals: Refusal[] = [];
  /** Where its tank has been, from its start. */
  readonly visited: Cell[] = [];
  updates = 0;
  /** If set, the next command gets this answer and is not carried out. */
  nextRefusal: Refusal | undefined;
  /** Makes the updates say that its tank is dead. */
  isKilled = false;
  readonly #world: World;
  readonly #signal: AbortSignal;
  /** What the world has had to say since the last update. */
  readonly #pending: ServerMessage[] = [];
  #startedAt = 0;
  #isSilent = false;

  constructor(link: ClientLink, plan: GamePlan, signal: AbortSignal) {
    this.link = link;
    this.plan = plan;
    this.#signal = signal;
    this.#world = new World(setupOn(plan.map, plan.rules), plan.rules.players);
    this.visited.push(this.tank);
    link.spacingMs = plan.isHurried ? 0 : SPACING_MS;
  }

  get tank(): TankState {
    return this.#world.scene([]).tanks[this.plan.seat]!;
  }

  get commands(): Heard[] {
    return this.heard.filter(({ action }) => action !== undefined && action !== "join");
  }

  get hasFinished(): boolean {
    return this.nextRefusal === "GAME_HAS_FINISHED";
  }

  async start(): Promise<void> {
    const { link, plan: { map, rules, seat, delivery, isHurried } } = this;
    const starts = startingTanks(setupOn(map, rules), rules.players);
    const welcome = { type: "welcome", seat, pose: starts[seat], terrain: map.terrain } as const;
    const start = { type: "start", starts, terrain: map.terrain } as const;
    // A documented game starts as its last player joins. An original one never does.
    if (link.dialect === "documented" && (isHurried || delivery === "merged")) {
      await link.send([welcome, start], delivery);
    } else {
      await link.send([welcome], delivery);
      const endsAt = performance.now() + LOBBY_MS;
      // What it sends too early is not refused, since that has a case of its own.
      while (performance.now() < endsAt) await link.next(endsAt - performance.now(), this.#signal);
      await link.send([start], delivery, link.calls > 0 ? rules.startDelayMs - LOBBY_MS : 0);
    }
    this.#startedAt = performance.now();
  }

  /** Plays at most so many updates, and gives whether `isDone` came true. */
  async playUntil(isDone: () => boolean, most: number): Promise<boolean> {
    for (let left = most; left > 0 && !isDone() && !this.#world.isOver; left--) {
      await this.#playUpdate(isDone);
    }
    return isDone();
  }

  /** Gives whether it sends two more commands. One could have been on its way already. */
  playsOn(): Promise<boolean> {
    const wanted = this.commands.length + 2;
    return this.playUntil(() => this.commands.length >= wanted, 6);
  }

  /** Takes what it sends for a while, with no update. */
  async listen(milliseconds: number, isDone = (): boolean => false): Promise<void> {
    const deadline = performance.now() + milliseconds;
    while (!isDone() && performance.now() < deadline) {
      const heard = await this.link.next(deadline - performance.now(), this.#signal);
      if (heard) await this.#answer(heard);
    }
  }

  async finish(): Promise<void> {
    await this.link.send([{ type: "finished" }]);
    this.nextRefusal = "GAME_HAS_FINISHED";
  }

  async #playUpdate(isDone: () => boolean): Promise<void> {
    const { isRealTime, rules, delivery } = this.plan;
    const halfway = (): number => this.#world.nextUpdateAt - rules.updateMs / 2;
    // Piles come between updates, unless the case is about messages that come together.
    if (delivery !== "merged") await this.#sendNewsAt(halfway());
    await this.#sendNewsAt(this.#world.nextUpdateAt);
    this.updates++;
    if (isRealTime) return this.listen(this.#startedAt + halfway() - performance.now(), isDone);
    const before = this.heard.length;
    // A program's first answers are slow, and a silence is evidence only once it has lasted.
    const waitMs = this.heard.length < 3 || this.#isSilent ? rules.updateMs : ANSWER_WAIT_MS;
    await this.listen(waitMs, () => this.heard.length > before);
    this.#isSilent = this.heard.length === before;
    if (!this.#isSilent) await this.listen(SETTLE_MS);
  }

  async #sendNewsAt(time: number): Promise<void> {
    if (this.plan.isRealTime) await this.listen(this.#startedAt + time - performance.now());
    const news = [...this.#pending.splice(0), ...this.#world.advance(time)];
    await this.link.send(news.map((message) => this.#edited(message)), this.plan.delivery);
  }

  #edited(message: ServerMessage): ServerMessage {
    if (!this.isKilled || message.type !== "update") return message;
    const tanks = message.tanks.with(this.plan.seat, { ...this.tank, health: 0 });
    return { ...message, tanks };
  }

  async #answer(heard: Heard): Promise<void> {
    this.heard.push(heard);
    const refusal = heard.action === undefined
      ? "REQUEST_ERROR"
      : heard.action === "join"
      ? "GAME_ALREADY_STARTED"
      : this.#carryOut(heard.action, heard.at);
    if (!refusal) return;
    this.refusals.push(refusal);
    await this.link.refuse(refusal);
  }

  #carryOut(command: Command, at: number): Refusal | undefined {
    const { nextRefusal } = this;
    if (!this.hasFinished) this.nextRefusal = undefined;
    if (nextRefusal) return nextRefusal;
    if (this.isKilled) return "DEAD";
    const { seat, isRealTime } = this.plan;
    // The original does not count a shot against the limit, and nothing here needs shooting.
    if (command === "shoot" && this.link.dialect === "original") return undefined;
    const now = Math.min(Math.round(at - this.#startedAt), this.#world.nextUpdateAt - 1);
    if (isRealTime) this.#pending.push(...this.#world.advance(now));
    const refusal = this.#world.command(seat, command);
    this.visited.push(this.tank);
    return refusal;
  }
}
