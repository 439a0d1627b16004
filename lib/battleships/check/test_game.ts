import type { Findings } from "../../check/findings.ts";
import { within } from "../../common/wait.ts";
import type { Transport } from "../../net/transport.ts";
import { Endpoint } from "../engine/endpoint.ts";
import { describeFrame, type LinkOptions } from "../engine/link.ts";
import { CELLS, indexOf } from "../rules/cell.ts";
import { Chart } from "../rules/chart.ts";
import type { Fault } from "../rules/fault.ts";
import { type Answer, isAnswer, type Message, type Role } from "../rules/message.ts";
import { PeerError } from "../rules/peer_error.ts";
import { type Dialect, encodeFrame, END_MESSAGE, START_MESSAGE } from "../rules/wire.ts";
import type { Allowances } from "./allowances.ts";
import type { CaseId } from "./cases.ts";
import { casesShownBy, endsTurn } from "./credit.ts";
import { PacedTransport } from "./paced_transport.ts";
import type { Move, Plan } from "./plans.ts";
import { inferStarter, playPast } from "./play_past.ts";
import type { Question } from "./repairs.ts";

/** How long a program is watched, once, to learn whether it takes a turn that is not its own. */
const EXTRA_TURN_MS = 1000;
/** This many repeated shots in a row, with a quarter of the board untried, are not bad luck. */
const STUCK_SHOTS = 100;

export interface TestGameOptions extends Dialect, Pick<LinkOptions, "trace"> {
  /** The checker's own role. */
  readonly role: Role;
  /** Who is to start, when the checker is the server. */
  readonly starts: Role;
  readonly timeoutMs: number | undefined;
  readonly findings: Findings<CaseId>;
  readonly allowances: Allowances;
  /** Told of a fault that may be played past, before anything changes. False ends the game. */
  readonly onFault: (fault: Fault, game: TestGame) => Promise<boolean>;
}

/**
 * One game against the program. It passes cases as the program earns them, and plays past the
 * faults that it can. Its state explains a failure.
 */
export class TestGame {
  readonly endpoint: Endpoint;
  readonly transport: PacedTransport;
  /** What we have sent since it last answered. */
  unanswered: Message[] = [];
  /** Our latest shot, until the program has answered it and fired back. */
  move: Move | undefined;
  /** Whether we have gone along with its idea of whose turn it is. */
  hasYielded = false;
  /** What has just happened, as a key for its habits. Undefined in the middle of a turn. */
  #lastEvent: string | undefined;

  constructor(inner: Transport, readonly plan: Plan, readonly options: TestGameOptions) {
    const { allowances } = options;
    const transport = new PacedTransport(inner, () => allowances.frameGapMs);
    this.transport = transport;
    this.endpoint = new Endpoint({
      peer: inner.peer,
      read: () => transport.read(),
      write: (frame) => transport.write(allowances.disguised(frame)),
      close: () => transport.close(),
    }, options);
  }

  /** What its answers so far say of its fleet. */
  get chart(): Chart {
    return new Chart(this.endpoint.protocol.shotsBy("you"));
  }

  /** Present while its answer is due. */
  get question(): Question | undefined {
    const { protocol: { expected }, dialect: { firstCoordinate } } = this.endpoint;
    return expected.due === "answer"
      ? { chart: this.chart, target: expected.cell, firstCoordinate }
      : undefined;
  }

  /** A marker's value in a body that we have sent since the program last spoke; 6 before 5. */
  get markerSent(): number | undefined {
    return this.#markerIn(this.unanswered);
  }

  get frames(): string[] {
    return this.endpoint.link.recent.map((frame) =>
      describeFrame(frame, frame.direction === "sent" ? "checker" : "program")
    );
  }

  /** Plays until the game ends or the plan does. Throws a {@link PeerError} that ends it sooner. */
  async play(): Promise<void> {
    const { protocol } = this.endpoint;
    if (this.options.allowances.hasOwnOpening) await inferStarter(this);
    while (true) {
      await this.#followTurnHabit();
      const { state } = protocol;
      if ("winner" in state) return;
      if (state.from === "opponent") await this.#receive();
      else if (state.due === "player") {
        await this.#send({ type: "player", starts: this.options.starts });
      } else if (state.due === "answer") await this.#answer(this.plan.defender.answer(state.cell));
      else if (!await this.#fire()) return;
    }
  }

  /** The next shot is chosen first, since the cases about framing send both frames their way. */
  async #answer(answer: Answer): Promise<void> {
    this.move = answer.type === "destroyed" ? undefined : this.#nextMove(answer);
    if (this.move?.probe === "framing.joined") this.transport.manner = "joined";
    if (this.move?.probe === "framing.split") this.transport.manner = "split";
    await this.#send(answer);
    if (this.#isStuck()) {
      throw new PeerError({
        kind: "endless",
        shots: this.endpoint.protocol.shotsBy("opponent").length,
      });
    }
  }

  async #fire(): Promise<boolean> {
    if (!this.unanswered.some(isAnswer)) this.move = this.#nextMove();
    if (this.move) await this.#send({ type: "fire", cell: this.move.cell });
    this.transport.manner = "apart";
    return this.move !== undefined;
  }

  /** A probe goes only with an answer that is known to be harmless, so that a failure has one cause. */
  #nextMove(answer?: Answer): Move | undefined {
    const isMarkerRisk = answer && this.#markerIn([answer]) &&
      !this.options.findings.passed("framing.marker-coordinates");
    const mayProbe = answer?.type === "miss" || answer?.type === "repeat";
    return this.plan.nextMove(this.endpoint.protocol.shotsBy("you"), mayProbe && !isMarkerRisk);
  }

  #markerIn(messages: readonly Message[]): number | undefined {
    const { allowances } = this.options;
    const frames = messages.map((message) => encodeFrame(message, this.endpoint.dialect));
    const bytes = frames.flatMap((frame) => [...allowances.disguised(frame).subarray(3, -1)]);
    return [END_MESSAGE, START_MESSAGE].find((marker) => bytes.includes(marker));
  }

  #isStuck(): boolean {
    const shots = this.endpoint.protocol.shotsBy("opponent");
    return shots.length > STUCK_SHOTS &&
      shots.slice(-STUCK_SHOTS).every(({ type }) => type === "repeat") &&
      new Set(shots.map(({ cell }) => indexOf(cell))).size < 0.75 * CELLS.length;
  }

  async #send(message: Message): Promise<void> {
    this.unanswered.push(message);
    await this.endpoint.send(message);
    this.#noteEvent("checker", message);
  }

  async #receive(): Promise<void> {
    let message: Message | undefined;
    try {
      ({ message } = await this.endpoint.receive(this.options.timeoutMs));
    } catch (error) {
      if (!(error instanceof PeerError)) throw error;
      message = await playPast(error, this, (fault) => this.options.onFault(fault, this));
    }
    if (!message) return;
    this.options.allowances.hear(message);
    this.#noteEvent("program", message);
    this.options.findings.pass(...casesShownBy(message, this));
    this.unanswered = [];
    if (endsTurn(message)) this.move = undefined;
  }

  #noteEvent(sender: string, message: Message): void {
    if (message.type === "player") this.#lastEvent = this.endpoint.protocol.first;
    else if (message.type === "fire" || message.type === "miss") this.#lastEvent = undefined;
    else this.#lastEvent = `${sender} ${message.type}`;
  }

  /** Once it has failed a case about turns, we learn when it takes or leaves one, and go along. */
  async #followTurnHabit(): Promise<void> {
    const { allowances: { hasTurnHabits, turnHabits }, findings, timeoutMs } = this.options;
    const { protocol, link } = this.endpoint;
    const { state } = protocol;
    const event = this.#lastEvent;
    this.#lastEvent = undefined;
    if (!hasTurnHabits || event === undefined || state.due !== "fire") return;
    if (!turnHabits.has(event)) {
      const isItsTurn = state.from === "opponent";
      const speaking = link.peek().then(() => true, () => true);
      const speaks = await within(isItsTurn ? timeoutMs : EXTRA_TURN_MS, speaking, () => false);
      turnHabits.set(event, speaks !== isItsTurn);
    }
    if (!turnHabits.get(event)) return;
    this.hasYielded = true;
    const hasFired = event.startsWith("program");
    const { probe, isPartial } = this.move ?? {};
    if (probe && event === "program repeat") findings.block([probe], "It keeps the turn here too.");
    else if (probe && hasFired && !isPartial) findings.pass(probe);
    protocol.passTurn();
  }
}
